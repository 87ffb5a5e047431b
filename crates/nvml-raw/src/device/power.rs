//! Power in milliwatts, and energy.

device_values! {
    /// What the board draws.
    #[doc(alias = "nvmlDeviceGetPowerUsage")]
    fn get_power_usage() -> (milliwatts: u32) = nvmlDeviceGetPowerUsage;
    /// The limit that was set.
    #[doc(alias = "nvmlDeviceGetPowerManagementLimit")]
    fn get_power_management_limit() -> (milliwatts: u32) = nvmlDeviceGetPowerManagementLimit;
    /// The limit in force.
    #[doc(alias = "nvmlDeviceGetEnforcedPowerLimit")]
    fn get_enforced_power_limit() -> (milliwatts: u32) = nvmlDeviceGetEnforcedPowerLimit;
    /// The range that the limit can be set to.
    #[doc(alias = "nvmlDeviceGetPowerManagementLimitConstraints")]
    fn get_power_management_limit_constraints() -> (min: u32, max: u32) = nvmlDeviceGetPowerManagementLimitConstraints;
    /// The limit that the board starts with.
    #[doc(alias = "nvmlDeviceGetPowerManagementDefaultLimit")]
    fn get_power_management_default_limit() -> (milliwatts: u32) = nvmlDeviceGetPowerManagementDefaultLimit;
    /// Millijoules used since the driver was loaded.
    #[doc(alias = "nvmlDeviceGetTotalEnergyConsumption")]
    fn get_total_energy_consumption() -> (millijoules: u64) = nvmlDeviceGetTotalEnergyConsumption;
}
