//! Event sets: of devices, and of the system.

use std::ptr::without_provenance_mut;
use std::time::{Duration, Instant};

use nvml_raw::sys;

use super::device::{DeviceCall, Place, SystemCall};
use super::out::{Argument, Out};
use super::{Reply, topology};
use crate::{Event, Status};

/// What a GPU supports unless it has an answer: every kind that today's drivers have.
const EVERY_KIND: u64 = 0xff9f;

device_functions! {
    fn nvmlDeviceGetSupportedEventTypes(call, types: *mut u64) { types.set(supported(&call)?) }

    fn nvmlDeviceRegisterEvents(mut call, types: u64, set: sys::nvmlEventSet_t) {
        if types & !supported(&call)? != 0 {
            return Err(Status::NOT_SUPPORTED);
        }
        let (gpu, state) = (call.place.gpu, &mut *call.state);
        state.objects.set(set.address(), false)?.register(gpu, types, &state.scenario.gpus[gpu].events);
        Ok(())
    }
}

system_functions! {
    fn nvmlEventSetCreate(call, set: *mut sys::nvmlEventSet_t) {
        set.set(without_provenance_mut(call.enter()?.objects.new_set(false)))
    }

    fn nvmlEventSetFree(call, set: sys::nvmlEventSet_t) { free(call, set.address()) }

    fn nvmlEventSetWait_v2(call, set: sys::nvmlEventSet_t, out: *mut sys::nvmlEventData_t, timeout_ms: u32) {
        out.set(device_event(call, set.address(), timeout_ms)?)
    }

    fn nvmlEventSetWait(call, set: sys::nvmlEventSet_t, out: *mut sys::nvmlEventData_t, timeout_ms: u32) {
        let event = device_event(call, set.address(), timeout_ms)?;
        // SAFETY: the older struct is these three words.
        unsafe { out.copy_from(&[event.device.addr() as u64, event.eventType, event.eventData]) }
    }

    fn nvmlSystemEventSetCreate(call, request: *mut sys::nvmlSystemEventSetCreateRequest_t) {
        let mut state = call.enter()?;
        request.update_versioned(1, |asked| {
            let set = without_provenance_mut(state.objects.new_set(true));
            Ok(sys::nvmlSystemEventSetCreateRequest_t { set, ..asked })
        })
    }

    fn nvmlSystemEventSetFree(call, request: *mut sys::nvmlSystemEventSetFreeRequest_t) {
        request.update_versioned(1, |asked| free(call, asked.set.addr()).map(|()| asked))
    }

    fn nvmlSystemRegisterEvents(call, request: *mut sys::nvmlSystemRegisterEventRequest_t) {
        let state = &mut *call.enter()?;
        request.update_versioned(1, |asked| {
            // Driver 580 takes one registration between its start and its shutdown.
            if std::mem::replace(&mut state.watches_driver, true) {
                return Err(Status::UNKNOWN);
            }
            let set = state.objects.set(asked.set.addr(), true)?;
            for (index, gpu) in state.scenario.gpus.iter().enumerate() {
                set.register(index, asked.eventTypes, &gpu.events);
            }
            Ok(asked)
        })
    }

    fn nvmlSystemEventSetWait(call, request: *mut sys::nvmlSystemEventSetWaitRequest_t) {
        request.update_versioned(1, |asked| {
            if asked.dataSize == 0 {
                return Err(Status::INVALID_ARGUMENT);
            }
            let (gpu, event) = wait(call, asked.set.addr(), true, asked.timeoutms)?;
            let pci = topology::address(&call.machine.state.lock().scenario.gpus[gpu].bus_id_at(gpu), 0, 0);
            let gpuId = pci.domain << 16 | pci.bus << 8 | pci.device;
            // SAFETY: the header has `data` hold `dataSize` entries.
            let first: Out<_> = unsafe { asked.data.receive() };
            first.set(sys::nvmlSystemEventData_v1_t { eventType: event.class().1, gpuId })?;
            Ok(sys::nvmlSystemEventSetWaitRequest_t { numEvent: 1, ..asked })
        })
    }
}

fn supported(call: &DeviceCall<'_>) -> Result<u64, Status> {
    let usual = if call.slice().is_ok() { Err(Status::NOT_SUPPORTED) } else { Ok(EVERY_KIND) };
    call.given("nvmlDeviceGetSupportedEventTypes", &[]).unwrap_or(usual)
}

fn free(call: SystemCall<'_>, set: usize) -> Reply {
    call.enter()?.objects.sets.remove(&set).map(drop).ok_or(Status::INVALID_ARGUMENT)
}

fn device_event(
    call: SystemCall<'_>,
    set: usize,
    timeout_ms: u32,
) -> Result<sys::nvmlEventData_t, Status> {
    let (gpu, event) = wait(call, set, false, timeout_ms)?;
    let (gpuInstanceId, computeInstanceId) = event.mig_instance.unwrap_or((u32::MAX, u32::MAX));
    let device = Place { slot: call.machine.slot, gpu, slice: None }.handle();
    Ok(sys::nvmlEventData_t {
        device,
        eventType: event.class().1,
        eventData: event.data,
        gpuInstanceId,
        computeInstanceId,
    })
}

fn wait(
    call: SystemCall<'_>,
    set: usize,
    is_system: bool,
    timeout_ms: u32,
) -> Result<(usize, Event), Status> {
    let end = Instant::now() + Duration::from_millis(timeout_ms.into());
    let mut state = call.enter()?;
    loop {
        match state.objects.set(set, is_system)?.take() {
            Ok(event) => return Ok(event),
            Err(_) if Instant::now() >= end => return Err(Status::TIMEOUT),
            Err(due) => {
                call.machine.changed.wait_until(&mut state, due.map_or(end, |due| due.min(end)))
            }
        };
    }
}
