//! What a device is.

device_strings! {
    /// The product name.
    #[doc(alias = "nvmlDeviceGetName")]
    fn get_name() = nvmlDeviceGetName;
    /// The UUID, with its `GPU-` or `MIG-` prefix.
    #[doc(alias = "nvmlDeviceGetUUID")]
    fn get_uuid() = nvmlDeviceGetUUID;
    /// The board's serial number.
    #[doc(alias = "nvmlDeviceGetSerial")]
    fn get_serial() = nvmlDeviceGetSerial;
}

device_values! {
    /// The device's place in NVML's order.
    #[doc(alias = "nvmlDeviceGetIndex")]
    fn get_index() -> (index: u32) = nvmlDeviceGetIndex;
    /// The product line, as an `nvmlBrandType_t`.
    #[doc(alias = "nvmlDeviceGetBrand")]
    fn get_brand() -> (brand: u32) = nvmlDeviceGetBrand;
    /// The chip's generation, as an `nvmlDeviceArchitecture_t`.
    #[doc(alias = "nvmlDeviceGetArchitecture")]
    fn get_architecture() -> (architecture: u32) = nvmlDeviceGetArchitecture;
    /// The GPU's position on its baseboard.
    #[doc(alias = "nvmlDeviceGetModuleId")]
    fn get_module_id() -> (id: u32) = nvmlDeviceGetModuleId;
    /// The `N` of `/dev/nvidiaN`.
    #[doc(alias = "nvmlDeviceGetMinorNumber")]
    fn get_minor_number() -> (minor: u32) = nvmlDeviceGetMinorNumber;
    /// The compute capability's two numbers.
    #[doc(alias = "nvmlDeviceGetCudaComputeCapability")]
    fn get_cuda_compute_capability() -> (major: i32, minor: i32) = nvmlDeviceGetCudaComputeCapability;
}
