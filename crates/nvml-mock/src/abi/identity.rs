//! What a device is.

use std::ffi::c_char;

use crate::{Status, wsl};

device_functions! {
    fn nvmlDeviceGetName(call, buffer: *mut c_char, length: u32) {
        let name = &call.slice().map_or(&call.gpu().name, |slice| &slice.name).0;
        let name = if call.state.scenario.driver.scrambles_gpu_names { wsl::scramble(name) } else { name.clone() };
        // SAFETY: the header has `buffer` hold `length` bytes.
        unsafe { buffer.set_string(length, name) }
    }

    fn nvmlDeviceGetUUID(call, buffer: *mut c_char, length: u32) {
        // SAFETY: the header has `buffer` hold `length` bytes.
        unsafe { buffer.set_string(length, call.gpu().uuid_at(call.place.gpu, call.place.slice)) }
    }

    // Only Windows has driver models. Clients ask on every system, and some need the symbol.
    fn nvmlDeviceGetDriverModel(_call, _current: *mut u32, _pending: *mut u32) {
        Err(Status::NOT_SUPPORTED)
    }

    fn nvmlDeviceGetIndex(call, index: *mut u32) {
        index.set(u32::try_from(call.place.slice.unwrap_or(call.place.gpu)).map_err(|_| Status::UNKNOWN)?)
    }
}
