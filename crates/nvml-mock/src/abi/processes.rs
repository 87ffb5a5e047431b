//! Process lists, names and utilisation.

use std::ffi::c_char;
use std::time::SystemTime;

use nvml_raw::ListVersion as Version;
use nvml_raw::sys::{self, nvmlProcessInfo_v1_t as Record1, nvmlProcessInfo_v2_t as Record2};

use super::Reply;
use super::device::DeviceCall;
use super::out::Out;
use crate::{List, ProcessState, Status, locale, slots, wsl};

/// The record of drivers 535.43 to 535.86.
#[derive(Clone, Copy)]
#[repr(C)]
struct LongRecord {
    start: Record2,
    protected_memory: u64,
}

system_functions! {
    fn nvmlSystemGetProcessName(call, pid: u32, buffer: *mut c_char, length: u32) {
        let state = call.enter_about(None, Some(pid))?;
        let driver = &state.scenario.driver;
        let room = (length as usize).checked_sub(1).ok_or(Status::INVALID_ARGUMENT)?;
        let name = if driver.name_cache {
            state.name_cache.get(&pid).ok_or(Status::NOT_FOUND)?
        } else {
            match &state.visible.get(&pid).ok_or(Status::NOT_FOUND)?.process {
                zombie if zombie.state == ProcessState::Zombie => return Err(Status::NO_DATA),
                process => &process.name.0,
            }
        };
        // Like the real driver, crop without a word.
        if driver.omits_nul {
            // SAFETY: the header has `buffer` hold `length` bytes, and no more are written.
            unsafe { buffer.copy_from(&name[..name.len().min(room + 1)]) }
        } else {
            // SAFETY: the header has `buffer` hold `length` bytes.
            unsafe { buffer.set_string(length, &name[..name.len().min(room)]) }
        }
    }
}

device_functions! {
    fn nvmlDeviceGetComputeRunningProcesses(call, count: *mut u32, out: *mut Record1) {
        list(call, List::Compute, Version::V1, &count, &out)
    }
    fn nvmlDeviceGetComputeRunningProcesses_v2(call, count: *mut u32, out: *mut Record2) {
        list(call, List::Compute, Version::V2, &count, &out)
    }
    fn nvmlDeviceGetComputeRunningProcesses_v3(call, count: *mut u32, out: *mut Record2) {
        list(call, List::Compute, Version::V3, &count, &out)
    }
    fn nvmlDeviceGetGraphicsRunningProcesses(call, count: *mut u32, out: *mut Record1) {
        list(call, List::Graphics, Version::V1, &count, &out)
    }
    fn nvmlDeviceGetGraphicsRunningProcesses_v2(call, count: *mut u32, out: *mut Record2) {
        list(call, List::Graphics, Version::V2, &count, &out)
    }
    fn nvmlDeviceGetGraphicsRunningProcesses_v3(call, count: *mut u32, out: *mut Record2) {
        list(call, List::Graphics, Version::V3, &count, &out)
    }
    fn nvmlDeviceGetMPSComputeRunningProcesses(call, count: *mut u32, out: *mut Record1) {
        list(call, List::Mps, Version::V1, &count, &out)
    }
    fn nvmlDeviceGetMPSComputeRunningProcesses_v2(call, count: *mut u32, out: *mut Record2) {
        list(call, List::Mps, Version::V2, &count, &out)
    }
    fn nvmlDeviceGetMPSComputeRunningProcesses_v3(call, count: *mut u32, out: *mut Record2) {
        list(call, List::Mps, Version::V3, &count, &out)
    }

    // Clients look for this symbol to tell the size of a process record.
    fn nvmlDeviceGetRunningProcessDetailList(_call, _list: *mut sys::nvmlProcessDetailList_t) {
        Err(Status::NOT_SUPPORTED)
    }

    fn nvmlDeviceGetProcessUtilization(
        call, out: *mut sys::nvmlProcessUtilizationSample_t, count: *mut u32, since: u64,
    ) {
        if !call.gpu().mig_slices.is_empty() {
            return Err(Status::NOT_SUPPORTED);
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        // From time 0 the real driver averages over its whole buffer, most of it before the work began.
        let dilution = if since == 0 { 5 } else { 1 };
        let sample = |(_, process): (_, &crate::Process)| Some(sys::nvmlProcessUtilizationSample_t {
            pid: process.listed_pid(),
            timeStamp: now,
            smUtil: process.utilization_percent? / dilution,
            memUtil: 0,
            encUtil: 0,
            decUtil: 0,
        });
        let samples: Vec<_> = call.processes()?.filter_map(sample).collect();
        if samples.is_empty() {
            return Err(Status::NOT_FOUND);
        }
        // SAFETY: the header has `out` hold `count` samples.
        unsafe { out.set_list(&count, &samples) }
    }
}

fn list<T: Copy>(
    mut call: DeviceCall<'_>,
    list: List,
    version: Version,
    count: &Out<u32>,
    out: &Out<T>,
) -> Reply {
    let mut length = usize::MAX;
    if list == List::Compute && !call.gpu().list_lengths.is_empty() {
        let turn =
            *call.state.listings.entry(call.place.gpu).and_modify(|turn| *turn += 1).or_default();
        let lengths = &call.gpu().list_lengths;
        length = lengths[turn.min(lengths.len() - 1)];
    }

    let locale = call.state.scenario.driver.name_cache.then(locale::current);
    let (mut records, mut names) = (Vec::new(), Vec::new());
    for (slice, process) in
        call.processes()?.filter(|(_, process)| process.is_on(list)).take(length)
    {
        records.push(Record2 {
            pid: process.listed_pid(),
            usedGpuMemory: process.used_memory_bytes.unwrap_or(u64::MAX),
            gpuInstanceId: slice.map_or(u32::MAX, |slice| slice.gpu_instance_id),
            computeInstanceId: slice.map_or(u32::MAX, |slice| slice.compute_instance_id),
        });
        if let (Some(locale), ProcessState::Running | ProcessState::Hidden) =
            (&locale, process.state)
        {
            names.push((process.listed_pid(), wsl::cache_entry(process.executable_path(), locale)));
        }
    }
    call.state.name_cache.extend(names);

    // A shared library has every symbol, and its records must agree with that.
    let long = call.state.scenario.driver.has_long_records() && call.place.slot != slots::SHARED;
    match version {
        Version::V1 => {
            let short =
                records.iter().map(|r| Record1 { pid: r.pid, usedGpuMemory: r.usedGpuMemory });
            // SAFETY: the header has `out` hold `count` records.
            unsafe { out.set_list(count, &short.collect::<Vec<_>>()) }
        }
        Version::V3 if long => {
            let long = records.iter().map(|&start| LongRecord { start, protected_memory: 0 });
            // SAFETY: that driver's own header has `out` hold `count` long records. A client built
            // for short ones is overrun here as it is by the real driver.
            unsafe { out.set_list(count, &long.collect::<Vec<_>>()) }
        }
        // SAFETY: the header has `out` hold `count` records.
        _ => unsafe { out.set_list(count, &records) },
    }
}
