//! Fans and coolers.

use crate::sys;

plain!(sys::nvmlFanSpeedInfo_t, sys::nvmlCoolerInfo_t);

device_values! {
    /// How many fans the board has.
    #[doc(alias = "nvmlDeviceGetNumFans")]
    fn get_num_fans() -> (count: u32) = nvmlDeviceGetNumFans;
    /// The first fan's speed.
    #[doc(alias = "nvmlDeviceGetFanSpeed")]
    fn get_fan_speed() -> (percent: u32) = nvmlDeviceGetFanSpeed;
    /// A fan's speed.
    #[doc(alias = "nvmlDeviceGetFanSpeed_v2")]
    fn get_fan_speed_v2(fan: u32) -> (percent: u32) = nvmlDeviceGetFanSpeed_v2;
    /// The speed that the driver wants of a fan.
    #[doc(alias = "nvmlDeviceGetTargetFanSpeed")]
    fn get_target_fan_speed(fan: u32) -> (percent: u32) = nvmlDeviceGetTargetFanSpeed;
    /// The range that fans can be set to, in percent.
    #[doc(alias = "nvmlDeviceGetMinMaxFanSpeed")]
    fn get_min_max_fan_speed() -> (min: u32, max: u32) = nvmlDeviceGetMinMaxFanSpeed;
    /// What steers a fan.
    #[doc(alias = "nvmlDeviceGetFanControlPolicy_v2")]
    fn get_fan_control_policy_v2(fan: u32) -> (policy: u32) = nvmlDeviceGetFanControlPolicy_v2;
}

device_structs! {
    /// A fan's speed in revolutions a minute.
    #[doc(alias = "nvmlDeviceGetFanSpeedRPM")]
    fn get_fan_speed_rpm(fan: u32) -> sys::nvmlFanSpeedInfo_t { version: 1, fan: fan }
        = nvmlDeviceGetFanSpeedRPM();
    /// How a cooler is driven, and what it cools.
    #[doc(alias = "nvmlDeviceGetCoolerInfo")]
    fn get_cooler_info(cooler: u32) -> sys::nvmlCoolerInfo_t { version: 1, index: cooler }
        = nvmlDeviceGetCoolerInfo();
}
