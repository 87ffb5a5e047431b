//! A device's memory.

use crate::sys;

plain!(sys::nvmlBAR1Memory_t, sys::nvmlMemory_t, sys::nvmlMemory_v2_t);

device_values! {
    /// Memory in bytes, counting what the driver reserves as used.
    #[doc(alias = "nvmlDeviceGetMemoryInfo")]
    fn get_memory_info() -> (memory: sys::nvmlMemory_t) = nvmlDeviceGetMemoryInfo;
    /// The window through which the host maps GPU memory, in bytes.
    #[doc(alias = "nvmlDeviceGetBAR1MemoryInfo")]
    fn get_bar1_memory_info() -> (memory: sys::nvmlBAR1Memory_t) = nvmlDeviceGetBAR1MemoryInfo;
}

device_structs! {
    /// Memory in bytes, with what the driver reserves apart.
    #[doc(alias = "nvmlDeviceGetMemoryInfo_v2")]
    fn get_memory_info_v2() -> sys::nvmlMemory_v2_t { version: 2 } = nvmlDeviceGetMemoryInfo_v2();
}
