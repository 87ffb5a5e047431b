//! Settings that an administrator chooses, and the display.

use crate::sys;

plain!(sys::nvmlC2cModeInfo_v1_t, sys::nvmlDeviceAddressingMode_t);

device_values! {
    /// Whether the driver stays loaded with no client.
    #[doc(alias = "nvmlDeviceGetPersistenceMode")]
    fn get_persistence_mode() -> (on: u32) = nvmlDeviceGetPersistenceMode;
    /// Who may make compute contexts, as an `nvmlComputeMode_t`.
    #[doc(alias = "nvmlDeviceGetComputeMode")]
    fn get_compute_mode() -> (mode: u32) = nvmlDeviceGetComputeMode;
    /// Whether the chip-to-chip link to the CPU is on.
    #[doc(alias = "nvmlDeviceGetC2cModeInfoV")]
    fn get_c2c_mode_info_v() -> (info: sys::nvmlC2cModeInfo_v1_t) = nvmlDeviceGetC2cModeInfoV;
    /// Whether a display is plugged in.
    #[doc(alias = "nvmlDeviceGetDisplayMode")]
    fn get_display_mode() -> (connected: u32) = nvmlDeviceGetDisplayMode;
    /// Whether the GPU has set up a display.
    #[doc(alias = "nvmlDeviceGetDisplayActive")]
    fn get_display_active() -> (active: u32) = nvmlDeviceGetDisplayActive;
}

device_structs! {
    /// How the GPU reaches ordinary host memory.
    #[doc(alias = "nvmlDeviceGetAddressingMode")]
    fn get_addressing_mode() -> sys::nvmlDeviceAddressingMode_t { version: 1 }
        = nvmlDeviceGetAddressingMode();
}
