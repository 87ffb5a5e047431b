//! Which functions a driver of a given age has.

use crate::Driver;
use crate::scenario::Function;

/// The first driver branch with each function; those not listed are in every driver. The process
/// lists and memory follow users' reports, and the rest are estimates.
const SINCE: &[(&str, u32)] = &[
    ("nvmlDeviceGetAddressingMode", 580),
    ("nvmlDeviceGetArchitecture", 450),
    ("nvmlDeviceGetAttributes_v2", 450),
    ("nvmlDeviceGetC2cModeInfoV", 545),
    ("nvmlDeviceGetClockOffsets", 555),
    ("nvmlDeviceGetComputeInstanceId", 450),
    ("nvmlDeviceGetComputeRunningProcesses_v2", 450),
    ("nvmlDeviceGetComputeRunningProcesses_v3", 510),
    ("nvmlDeviceGetCoolerInfo", 565),
    ("nvmlDeviceGetCpuAffinityWithinScope", 450),
    ("nvmlDeviceGetCurrentClocksEventReasons", 535),
    ("nvmlDeviceGetDeviceHandleFromMigDeviceHandle", 450),
    ("nvmlDeviceGetDynamicPstatesInfo", 515),
    ("nvmlDeviceGetFanControlPolicy_v2", 525),
    ("nvmlDeviceGetFanSpeedRPM", 570),
    ("nvmlDeviceGetGpuFabricInfo", 525),
    ("nvmlDeviceGetGpuFabricInfoV", 550),
    ("nvmlDeviceGetGpuInstanceId", 450),
    ("nvmlDeviceGetGpuInstanceProfileInfo", 450),
    ("nvmlDeviceGetGpuInstanceProfileInfoV", 510),
    ("nvmlDeviceGetGpuInstanceRemainingCapacity", 450),
    ("nvmlDeviceGetGpuMaxPcieLinkGeneration", 525),
    ("nvmlDeviceGetGraphicsRunningProcesses_v2", 450),
    ("nvmlDeviceGetGraphicsRunningProcesses_v3", 510),
    ("nvmlDeviceGetGspFirmwareVersion", 515),
    ("nvmlDeviceGetJpgUtilization", 535),
    ("nvmlDeviceGetLastBBXFlushTime", 545),
    ("nvmlDeviceGetMPSComputeRunningProcesses_v2", 450),
    ("nvmlDeviceGetMPSComputeRunningProcesses_v3", 510),
    ("nvmlDeviceGetMarginTemperature", 570),
    ("nvmlDeviceGetMaxMigDeviceCount", 450),
    ("nvmlDeviceGetMemoryAffinity", 450),
    ("nvmlDeviceGetMemoryBusWidth", 510),
    ("nvmlDeviceGetMemoryInfo_v2", 510),
    ("nvmlDeviceGetMigDeviceHandleByIndex", 450),
    ("nvmlDeviceGetMigMode", 450),
    ("nvmlDeviceGetMinMaxClockOfPState", 515),
    ("nvmlDeviceGetMinMaxFanSpeed", 520),
    ("nvmlDeviceGetModuleId", 535),
    ("nvmlDeviceGetNumFans", 510),
    ("nvmlDeviceGetNumGpuCores", 510),
    ("nvmlDeviceGetNumaNodeId", 550),
    ("nvmlDeviceGetNvLinkRemoteDeviceType", 470),
    ("nvmlDeviceGetOfaUtilization", 535),
    ("nvmlDeviceGetPciInfoExt", 550),
    ("nvmlDeviceGetRemappedRows", 450),
    ("nvmlDeviceGetRepairStatus", 580),
    ("nvmlDeviceGetSupportedClocksEventReasons", 535),
    ("nvmlDeviceGetSupportedPerformanceStates", 515),
    ("nvmlDeviceGetTargetFanSpeed", 515),
    ("nvmlDeviceGetTemperatureV", 565),
    ("nvmlDeviceGetThermalSettings", 515),
    ("nvmlDeviceIsMigDeviceHandle", 450),
    ("nvmlEventSetWait_v2", 450),
    ("nvmlGpmMetricsGet", 520),
    ("nvmlGpmQueryDeviceSupport", 520),
    ("nvmlGpmSampleAlloc", 520),
    ("nvmlGpmSampleFree", 520),
    ("nvmlGpmSampleGet", 520),
    ("nvmlSystemEventSetCreate", 575),
    ("nvmlSystemEventSetFree", 575),
    ("nvmlSystemEventSetWait", 575),
    ("nvmlSystemGetDriverBranch", 560),
    ("nvmlSystemRegisterEvents", 575),
];

impl Driver {
    /// The first two numbers of the version.
    pub(crate) fn release(&self) -> (u32, u32) {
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
        let is_in = |list: &[Function]| list.iter().any(|name| name.0 == function);
        (by_age || is_in(&self.extra_symbols)) && !is_in(&self.missing_symbols)
    }

    /// Whether the `_v3` lists write 32-byte records. Clients can only tell by the symbols, so
    /// the records follow those.
    pub(crate) fn has_long_records(&self) -> bool {
        self.has_symbol("nvmlDeviceGetConfComputeMemSizeInfo")
            && !self.has_symbol("nvmlDeviceGetRunningProcessDetailList")
    }
}
