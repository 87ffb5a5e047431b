//! Memory errors and repairs.

use crate::sys;

plain!(sys::nvmlRepairStatus_t);

device_values! {
    /// Whether ECC is on now, and whether it will be after a reboot.
    #[doc(alias = "nvmlDeviceGetEccMode")]
    fn get_ecc_mode() -> (current: u32, pending: u32) = nvmlDeviceGetEccMode;
    /// Corrected (0) or uncorrected (1) errors, since the driver was loaded (0) or ever (1).
    #[doc(alias = "nvmlDeviceGetTotalEccErrors")]
    fn get_total_ecc_errors(error_type: u32, counter_type: u32) -> (count: u64) = nvmlDeviceGetTotalEccErrors;
    /// Rows replaced after each kind of error, and whether a remapping waits or has failed.
    #[doc(alias = "nvmlDeviceGetRemappedRows")]
    fn get_remapped_rows() -> (corrected: u32, uncorrected: u32, pending: u32, failed: u32) = nvmlDeviceGetRemappedRows;
    /// Whether pages wait to be retired.
    #[doc(alias = "nvmlDeviceGetRetiredPagesPendingStatus")]
    fn get_retired_pages_pending_status() -> (pending: u32) = nvmlDeviceGetRetiredPagesPendingStatus;
}

device_structs! {
    /// Whether a memory channel or a TPC waits for repair.
    #[doc(alias = "nvmlDeviceGetRepairStatus")]
    fn get_repair_status() -> sys::nvmlRepairStatus_t { version: 1 }
        = nvmlDeviceGetRepairStatus();
}
