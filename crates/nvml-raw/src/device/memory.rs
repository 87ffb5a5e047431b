//! A device's memory.
#![allow(unsafe_code)]

use crate::call::{Plain, struct_version};
use crate::{Device, Result, sys};

plain!(sys::nvmlMemory_t, sys::nvmlMemory_v2_t);

device_values! {
    /// Memory in bytes, counting what the driver reserves as used.
    #[doc(alias = "nvmlDeviceGetMemoryInfo")]
    fn get_memory_info() -> (memory: sys::nvmlMemory_t) = nvmlDeviceGetMemoryInfo;
}

impl Device {
    /// Memory in bytes, with what the driver reserves apart.
    ///
    /// # Errors
    /// The status of `nvmlDeviceGetMemoryInfo_v2`, or its absence.
    #[doc(alias = "nvmlDeviceGetMemoryInfo_v2")]
    pub fn get_memory_info_v2(&self) -> Result<sys::nvmlMemory_v2_t> {
        let mut memory = sys::nvmlMemory_v2_t::zeroed();
        memory.version = struct_version::<sys::nvmlMemory_v2_t>(2);
        // SAFETY: the handle is live, and `memory` has the size that its version states.
        unsafe {
            call!(self.library(), nvmlDeviceGetMemoryInfo_v2(self.handle(), &raw mut memory))
        }?;
        Ok(memory)
    }
}
