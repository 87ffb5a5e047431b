//! Settings that an administrator chooses, and the display.

codes! {
    /// Who may make CUDA contexts on a GPU.
    enum ComputeMode {
        /// Anyone.
        Default = 0 "default",
        /// One thread. Drivers no longer offer it.
        ExclusiveThread = 1 "exclusive_thread",
        /// No one.
        Prohibited = 2 "prohibited",
        /// One process at a time.
        ExclusiveProcess = 3 "exclusive_process",
    }

    /// How a GPU reaches memory from plain `malloc`.
    enum AddressingMode {
        /// It cannot.
        None = 0 "none",
        /// The kernel mirrors page tables for it.
        Hmm = 1 "hmm",
        /// It shares the CPU's page tables.
        Ats = 2 "ats",
    }
}

readings! {
    /// Who may make CUDA contexts on the GPU.
    fn compute_mode() -> ComputeMode = "nvmlDeviceGetComputeMode", |gpu| gpu.get_compute_mode();
    /// Whether the driver keeps the GPU set up while nothing uses it. Linux only.
    fn is_persistence_mode_on() -> bool = "nvmlDeviceGetPersistenceMode", |gpu| gpu.get_persistence_mode();
    /// Whether the GPU has a working chip-to-chip link to the CPU, as on Grace Hopper.
    fn is_c2c_on() -> bool = "nvmlDeviceGetC2cModeInfoV", |gpu| gpu.get_c2c_mode_info_v().map(|info| info.isC2cEnabled);
    /// How the GPU reaches memory from plain `malloc`.
    fn addressing_mode() -> AddressingMode
        = "nvmlDeviceGetAddressingMode", |gpu| gpu.get_addressing_mode().map(|mode| mode.value);
    /// Whether the driver reports a display as plugged in. It takes about 0.1 ms.
    fn is_display_connected() -> bool = "nvmlDeviceGetDisplayMode", |gpu| gpu.get_display_mode();
    /// Whether the GPU has set up a display, plugged in or not. It takes about 0.1 ms.
    fn is_display_active() -> bool = "nvmlDeviceGetDisplayActive", |gpu| gpu.get_display_active();
}
