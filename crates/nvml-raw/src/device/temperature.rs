//! Temperatures, in degrees Celsius.

use crate::sys;

plain!(sys::nvmlTemperature_t, sys::nvmlMarginTemperature_t, sys::nvmlGpuThermalSettings_t);

device_values! {
    /// A sensor's reading; sensor 0 is the die.
    #[doc(alias = "nvmlDeviceGetTemperature")]
    fn get_temperature(sensor: u32) -> (celsius: u32) = nvmlDeviceGetTemperature;
    /// One of the `nvmlTemperatureThresholds_t` limits.
    #[doc(alias = "nvmlDeviceGetTemperatureThreshold")]
    fn get_temperature_threshold(threshold: u32) -> (celsius: u32) = nvmlDeviceGetTemperatureThreshold;
    /// Up to three thermal sensors; 15 asks for all.
    #[doc(alias = "nvmlDeviceGetThermalSettings")]
    fn get_thermal_settings(sensor: u32) -> (settings: sys::nvmlGpuThermalSettings_t) = nvmlDeviceGetThermalSettings;
}

device_structs! {
    /// A sensor's signed reading; sensor 0 is the die.
    #[doc(alias = "nvmlDeviceGetTemperatureV")]
    fn get_temperature_v(sensor: u32) -> sys::nvmlTemperature_t { version: 1, sensorType: sensor }
        = nvmlDeviceGetTemperatureV();
    /// How far the GPU is from slowing down.
    #[doc(alias = "nvmlDeviceGetMarginTemperature")]
    fn get_margin_temperature() -> sys::nvmlMarginTemperature_t { version: 1 }
        = nvmlDeviceGetMarginTemperature();
}
