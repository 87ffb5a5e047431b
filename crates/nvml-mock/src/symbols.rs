//! Which functions a driver of a given age has.

use crate::Driver;

/// The first driver branch with each function. Those not listed are in every driver.
const SINCE: &[(&str, u32)] = &[
    ("nvmlDeviceGetComputeInstanceId", 450),
    ("nvmlDeviceGetComputeRunningProcesses_v2", 450),
    ("nvmlDeviceGetComputeRunningProcesses_v3", 510),
    ("nvmlDeviceGetDeviceHandleFromMigDeviceHandle", 450),
    ("nvmlDeviceGetGpuInstanceId", 450),
    ("nvmlDeviceGetGraphicsRunningProcesses_v2", 450),
    ("nvmlDeviceGetGraphicsRunningProcesses_v3", 510),
    ("nvmlDeviceGetMPSComputeRunningProcesses_v2", 450),
    ("nvmlDeviceGetMPSComputeRunningProcesses_v3", 510),
    ("nvmlDeviceGetMaxMigDeviceCount", 450),
    ("nvmlDeviceGetMemoryInfo_v2", 510),
    ("nvmlDeviceGetMigDeviceHandleByIndex", 450),
    ("nvmlDeviceGetMigMode", 450),
    ("nvmlDeviceIsMigDeviceHandle", 450),
    ("nvmlSystemGetDriverBranch", 560),
];

impl Driver {
    /// The first two numbers of the version.
    fn release(&self) -> (u32, u32) {
        let mut numbers = self.version.split('.').map(|number| number.parse().unwrap_or(0));
        (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
    }

    pub(crate) fn has_symbol(&self, function: &str) -> bool {
        let release = self.release();
        let by_age = match function {
            "nvmlDeviceGetConfComputeMemSizeInfo" => release >= (535, 43),
            "nvmlDeviceGetRunningProcessDetailList" => release > (535, 98),
            _ if release == (535, 98) && function.ends_with("RunningProcesses_v3") => false,
            _ => SINCE.iter().all(|&(name, since)| name != function || release.0 >= since),
        };
        by_age && !self.missing_symbols.iter().any(|missing| missing == function)
    }

    /// Whether the `_v3` lists write 32-byte records. Clients can only tell by the symbols, so
    /// the records follow those.
    pub(crate) fn has_long_records(&self) -> bool {
        self.has_symbol("nvmlDeviceGetConfComputeMemSizeInfo")
            && !self.has_symbol("nvmlDeviceGetRunningProcessDetailList")
    }
}
