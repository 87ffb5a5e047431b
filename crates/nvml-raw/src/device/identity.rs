//! What a device is.

device_strings! {
    /// The product name.
    #[doc(alias = "nvmlDeviceGetName")]
    fn get_name() = nvmlDeviceGetName;
    /// The UUID, with its `GPU-` or `MIG-` prefix.
    #[doc(alias = "nvmlDeviceGetUUID")]
    fn get_uuid() = nvmlDeviceGetUUID;
}

device_values! {
    /// The device's place in NVML's order.
    #[doc(alias = "nvmlDeviceGetIndex")]
    fn get_index() -> (index: u32) = nvmlDeviceGetIndex;
}
