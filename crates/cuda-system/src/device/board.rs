//! The board and its firmware.

codes! {
    /// A GPU's role in virtualisation.
    enum VirtualizationMode {
        /// Bare metal.
        None = 0 "none",
        /// A virtual machine has the whole GPU.
        Passthrough = 1 "passthrough",
        /// A virtual machine has a share of it.
        Vgpu = 2 "vgpu",
        /// This is the host that shares it out as vGPUs.
        HostVgpu = 3 "host_vgpu",
        /// This is the host that shares it out through vSGA.
        HostVsga = 4 "host_vsga",
    }
}

readings! {
    /// The video BIOS's version, such as `96.00.99.00.0D`.
    fn vbios_version() -> String = once "nvmlDeviceGetVbiosVersion", |gpu| gpu.get_vbios_version();
    /// The board's part number.
    fn board_part_number() -> String = once "nvmlDeviceGetBoardPartNumber", |gpu| gpu.get_board_part_number();
    /// The version of the firmware on the GPU's system processor.
    fn gsp_firmware_version() -> String = "nvmlDeviceGetGspFirmwareVersion", |gpu| gpu.get_gsp_firmware_version();
    /// How many CUDA cores the GPU has.
    fn gpu_core_count() -> u32 = once "nvmlDeviceGetNumGpuCores", |gpu| gpu.get_num_gpu_cores();
    /// The width of the memory bus.
    fn memory_bus_width_bits() -> u32 = once "nvmlDeviceGetMemoryBusWidth", |gpu| gpu.get_memory_bus_width();
    /// The GPU's role in virtualisation.
    fn virtualization_mode() -> VirtualizationMode = "nvmlDeviceGetVirtualizationMode", |gpu| gpu.get_virtualization_mode();
}
