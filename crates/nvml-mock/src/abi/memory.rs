//! A device's memory.

use nvml_raw::sys;

use super::device::DeviceCall;
use crate::Status;

device_functions! {
    fn nvmlDeviceGetMemoryInfo(call, out: *mut sys::nvmlMemory_t) {
        let sys::nvmlMemory_v2_t { total, reserved, free, used, .. } = memory(&call)?;
        out.set(sys::nvmlMemory_t { total, free, used: used.saturating_add(reserved) })
    }

    fn nvmlDeviceGetMemoryInfo_v2(call, out: *mut sys::nvmlMemory_v2_t) {
        let memory = memory(&call)?;
        out.set_versioned(2, |version| sys::nvmlMemory_v2_t { version, ..memory })
    }

    // Clients look for this symbol to tell the size of a process record.
    fn nvmlDeviceGetConfComputeMemSizeInfo(call, out: *mut sys::nvmlConfComputeMemSizeInfo_t) {
        let memory = memory(&call)?;
        let unprotectedMemSizeKib = memory.total.saturating_sub(memory.reserved) >> 10;
        out.set(sys::nvmlConfComputeMemSizeInfo_t { protectedMemSizeKib: 0, unprotectedMemSizeKib })
    }
}

fn memory(call: &DeviceCall<'_>) -> Result<sys::nvmlMemory_v2_t, Status> {
    let given = call.slice().map_or(call.gpu().memory, |slice| slice.memory);
    let held = call
        .processes()?
        .filter_map(|(_, process)| process.used_memory_bytes)
        .fold(0, u64::saturating_add);
    let (total, reserved, used) =
        (given.total_bytes, given.reserved_bytes, given.used_bytes.unwrap_or(held));
    let free = total.saturating_sub(reserved).saturating_sub(used);
    Ok(sys::nvmlMemory_v2_t { version: 0, total, reserved, free, used })
}
