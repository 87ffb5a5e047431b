//! Starting and stopping, versions, and finding devices.

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use nvml_raw::sys;

use super::device::{Place, SystemCall};
use super::out::{Out, char_array};
use super::{Reply, Symbol};
use crate::{Gpu, Status, shared};

system_functions! {
    fn nvmlInit_v2(call) { start(call) }
    fn nvmlInitWithFlags(call, _flags: u32) { start(call) }

    fn nvmlShutdown(call) {
        let mut state = call.enter()?;
        let starts = state.starts() - 1;
        state.set_starts(starts);
        if starts == 0 {
            state.name_cache.clear();
            state.watches_driver = false;
        }
        Ok(())
    }

    fn nvmlSystemGetDriverVersion(call, buffer: *mut c_char, length: u32) {
        let state = call.enter()?;
        // SAFETY: the header has `buffer` hold `length` bytes.
        unsafe { buffer.set_string(length, &state.scenario.driver.version) }
    }

    fn nvmlSystemGetNVMLVersion(call, buffer: *mut c_char, length: u32) {
        let driver = &call.enter()?.scenario.driver;
        let usual = || format!("{}.{}", driver.cuda_version / 1000, driver.version);
        // SAFETY: the header has `buffer` hold `length` bytes.
        unsafe { buffer.set_string(length, driver.nvml_version.clone().unwrap_or_else(usual)) }
    }

    fn nvmlSystemGetCudaDriverVersion(call, version: *mut i32) {
        version.set(call.enter()?.scenario.driver.cuda_version)
    }

    fn nvmlSystemGetCudaDriverVersion_v2(call, version: *mut i32) {
        version.set(call.enter()?.scenario.driver.cuda_version)
    }

    fn nvmlSystemGetDriverBranch(call, info: *mut sys::nvmlSystemDriverBranchInfo_t, _length: u32) {
        let branch = call.enter()?.scenario.driver.branch.clone().ok_or(Status::NOT_SUPPORTED)?;
        info.set_versioned(1, |version| sys::nvmlSystemDriverBranchInfo_t { version, branch: char_array(branch) })
    }

    fn nvmlDeviceGetCount_v2(call, count: *mut u32) {
        count.set(call.enter()?.scenario.gpus.len() as u32)
    }

    fn nvmlDeviceGetHandleByIndex_v2(call, index: u32, handle: *mut sys::nvmlDevice_t) {
        if index as usize >= call.enter_about(Some(index), None)?.scenario.gpus.len() {
            return Err(Status::INVALID_ARGUMENT);
        }
        handle.set_handle(Place { slot: call.machine.slot, gpu: index as usize, slice: None })
    }

    fn nvmlDeviceGetHandleByUUID(call, uuid: *const c_char, handle: *mut sys::nvmlDevice_t) {
        let uuid = uuid?;
        look_up(call, &handle, |index, gpu, slice| gpu.uuid_at(index, slice) == uuid)
    }

    fn nvmlDeviceGetHandleByPciBusId_v2(call, bus_id: *const c_char, handle: *mut sys::nvmlDevice_t) {
        let numbers = |id: &str| id.split([':', '.']).map(|n| u32::from_str_radix(n, 16).ok()).collect::<Vec<_>>();
        let wanted = numbers(&bus_id?);
        look_up(call, &handle, |index, gpu, _| numbers(&gpu.bus_id_at(index)) == wanted)
    }
}

fn start(call: SystemCall<'_>) -> Reply {
    let mut state = call.enter()?;
    let driver = &state.scenario.driver;
    if driver.kernel_module_version.as_ref().is_some_and(|module| *module != driver.version) {
        return Err(Status::LIB_RM_VERSION_MISMATCH);
    }
    let starts = state.starts() + 1;
    state.set_starts(starts);
    Ok(())
}

/// Finds the device first, so that the faults of its GPU strike the lookup.
fn look_up(
    call: SystemCall<'_>,
    handle: &Out<sys::nvmlDevice_t>,
    is_wanted: impl Fn(usize, &Gpu, Option<usize>) -> bool,
) -> Reply {
    let found =
        call.machine.state.lock().scenario.gpus.iter().enumerate().find_map(|(index, gpu)| {
            let mut parts = std::iter::once(None).chain((0..gpu.mig_slices.len()).map(Some));
            let slice = parts.find(|&slice| is_wanted(index, gpu, slice))?;
            Some(Place { slot: call.machine.slot, gpu: index, slice })
        });
    drop(call.enter_about(found.map(|place| place.gpu as u32), None)?);
    handle.set_handle(found.ok_or(Status::NOT_FOUND)?)
}

#[cfg_attr(feature = "export", unsafe(no_mangle))]
extern "C" fn nvmlErrorString(code: sys::nvmlReturn_t) -> *const c_char {
    static MEANINGS: LazyLock<Vec<CString>> = LazyLock::new(|| {
        (0..).map_while(|code| CString::new(Status::from_code(code).meaning()?).ok()).collect()
    });
    let no_scenario = shared::failure().filter(|_| code == Status::DRIVER_NOT_LOADED.code());
    no_scenario
        .or(MEANINGS.get(code as usize).map(CString::as_c_str))
        .unwrap_or(c"unknown error")
        .as_ptr()
}

pub(super) static ERROR_STRING: &[Symbol] = &[Symbol {
    name: "nvmlErrorString",
    install: |table, _| table.nvmlErrorString = Ok(nvmlErrorString),
    is_in: |table| table.nvmlErrorString.is_ok(),
}];
