//! How busy a device and its video engines are.

use crate::sys;

plain!(sys::nvmlUtilization_t);

device_values! {
    /// Percent of the last sample period that the GPU and its memory were busy.
    #[doc(alias = "nvmlDeviceGetUtilizationRates")]
    fn get_utilization_rates() -> (rates: sys::nvmlUtilization_t) = nvmlDeviceGetUtilizationRates;
    /// The video encoder's load, and the period in microseconds.
    #[doc(alias = "nvmlDeviceGetEncoderUtilization")]
    fn get_encoder_utilization() -> (percent: u32, period_us: u32) = nvmlDeviceGetEncoderUtilization;
    /// The video decoder's load, and the period in microseconds.
    #[doc(alias = "nvmlDeviceGetDecoderUtilization")]
    fn get_decoder_utilization() -> (percent: u32, period_us: u32) = nvmlDeviceGetDecoderUtilization;
    /// The JPEG decoder's load, and the period in microseconds.
    #[doc(alias = "nvmlDeviceGetJpgUtilization")]
    fn get_jpg_utilization() -> (percent: u32, period_us: u32) = nvmlDeviceGetJpgUtilization;
    /// The optical flow engine's load, and the period in microseconds.
    #[doc(alias = "nvmlDeviceGetOfaUtilization")]
    fn get_ofa_utilization() -> (percent: u32, period_us: u32) = nvmlDeviceGetOfaUtilization;
}
