//! MIG: a GPU cut into slices.
#![allow(unsafe_code)]

use crate::{Device, Result};

device_values! {
    /// Whether MIG is on now, and whether it will be after the next reset.
    #[doc(alias = "nvmlDeviceGetMigMode")]
    fn get_mig_mode() -> (current: u32, pending: u32) = nvmlDeviceGetMigMode;
    /// How many slices the GPU can hold.
    #[doc(alias = "nvmlDeviceGetMaxMigDeviceCount")]
    fn get_max_mig_device_count() -> (count: u32) = nvmlDeviceGetMaxMigDeviceCount;
    /// A slice's GPU instance.
    #[doc(alias = "nvmlDeviceGetGpuInstanceId")]
    fn get_gpu_instance_id() -> (id: u32) = nvmlDeviceGetGpuInstanceId;
    /// A slice's compute instance.
    #[doc(alias = "nvmlDeviceGetComputeInstanceId")]
    fn get_compute_instance_id() -> (id: u32) = nvmlDeviceGetComputeInstanceId;
    /// 1 for a slice, 0 for a whole GPU.
    #[doc(alias = "nvmlDeviceIsMigDeviceHandle")]
    fn is_mig_device_handle() -> (is_slice: u32) = nvmlDeviceIsMigDeviceHandle;
}

impl Device {
    /// The slice at `index`.
    ///
    /// # Errors
    /// The status of `nvmlDeviceGetMigDeviceHandleByIndex`: `NOT_FOUND` for an empty place.
    #[doc(alias = "nvmlDeviceGetMigDeviceHandleByIndex")]
    pub fn get_mig_device_handle_by_index(&self, index: u32) -> Result<Device> {
        Device::obtain(self.library(), |slice| {
            // SAFETY: the handle is live, and `slice` outlives the call.
            unsafe {
                call!(
                    self.library(),
                    nvmlDeviceGetMigDeviceHandleByIndex(self.handle(), index, slice)
                )
            }
        })
    }

    /// The GPU that this slice is part of.
    ///
    /// # Errors
    /// The status of `nvmlDeviceGetDeviceHandleFromMigDeviceHandle`, or its absence.
    #[doc(alias = "nvmlDeviceGetDeviceHandleFromMigDeviceHandle")]
    pub fn get_device_handle_from_mig_device_handle(&self) -> Result<Device> {
        Device::obtain(self.library(), |gpu| {
            // SAFETY: the handle is live, and `gpu` outlives the call.
            unsafe {
                call!(
                    self.library(),
                    nvmlDeviceGetDeviceHandleFromMigDeviceHandle(self.handle(), gpu)
                )
            }
        })
    }
}
