"""What each query of cuda-system should give, worked out through nvidia-ml-py alone.

Run as a program, it answers the calls that stdin lists, as `probe-queries all` does.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

import pynvml as nv
import readings
from asking import Answer, either, filled, flag, get, named, pick, unless

SAME = """
    name:Name uuid:UUID serial:Serial module_id:ModuleId minor_number:MinorNumber architecture:Architecture
    brand:Brand temperature_margin_celsius:MarginTemperature temperature_threshold_celsius:TemperatureThreshold
    clock_mhz:ClockInfo max_clock_mhz:MaxClockInfo max_boost_clock_mhz:MaxCustomerBoostClock
    performance_state:PerformanceState supported_performance_states:SupportedPerformanceStates fan_count:NumFans
    fan_speed_percent:FanSpeed_v2 fan_target_percent:TargetFanSpeed fan_policy:FanControlPolicy_v2
    fan_speed_rpm:FanSpeedRPM cooler:CoolerInfo pcie_generation:CurrPcieLinkGeneration pcie_width:CurrPcieLinkWidth
    max_pcie_generation:MaxPcieLinkGeneration gpu_max_pcie_generation:GpuMaxPcieLinkGeneration
    max_pcie_width:MaxPcieLinkWidth pcie_replay_count:PcieReplayCounter nvlink_version:NvLinkVersion
    nvlink_peer:NvLinkRemoteDeviceType numa_node:NumaNodeId max_mig_slice_count:MaxMigDeviceCount
    addressing_mode:AddressingMode compute_mode:ComputeMode inforom_version:InforomVersion
    inforom_image_version:InforomImageVersion inforom_checksum:InforomConfigurationChecksum
    board_part_number:BoardPartNumber power_milliwatts:PowerUsage power_limit_milliwatts:EnforcedPowerLimit
    configured_power_limit_milliwatts:PowerManagementLimit default_power_limit_milliwatts:PowerManagementDefaultLimit
    energy_millijoules:TotalEnergyConsumption vbios_version:VbiosVersion gpu_core_count:NumGpuCores
    memory_bus_width_bits:MemoryBusWidth gsp_firmware_version:GspFirmwareVersion
    virtualization_mode:VirtualizationMode accounting_pids:AccountingPids supported_events:SupportedEventTypes
    accounting_capacity:AccountingBufferSize
"""
FLAGS = """
    is_nvlink_active:NvLinkState is_persistence_mode_on:PersistenceMode is_display_connected:DisplayMode
    is_display_active:DisplayActive has_pages_pending_retirement:RetiredPagesPendingStatus
    is_accounting_on:AccountingMode
"""
ENGINES = "encoder:Encoder decoder:Decoder jpeg:Jpg optical_flow:Ofa"


def pairs(text: str) -> list[list[str]]:
    return [pair.split(":") for pair in text.split()]


QUERIES: dict[str, Callable[..., Any]] = {
    **{ours: get(theirs) for ours, theirs in pairs(SAME)},
    **{ours: flag(theirs) for ours, theirs in pairs(FLAGS)},
    **{
        f"{ours}_utilization": named(f"{theirs}Utilization", "percent period_microseconds")
        for ours, theirs in pairs(ENGINES)
    },
    **{
        ask.__name__: ask
        for ask in (
            readings.memory,
            readings.thermal_sensors,
            readings.performance_loads,
            readings.mig_attributes,
            readings.mig_profiles,
            readings.fabric,
            readings.accounting_stats,
            readings.activity,
            readings.listed_processes,
            readings.events,
            readings.driver_events,
            readings.nearest_gpus,
        )
    },
    "driver_version": lambda _: nv.nvmlSystemGetDriverVersion(),
    "nvml_version": lambda _: nv.nvmlSystemGetNVMLVersion(),
    "driver_branch": lambda _: nv.nvmlSystemGetDriverBranch().branch,
    "cuda_version": lambda _: dict(
        zip(["major", "minor"], divmod(nv.nvmlSystemGetCudaDriverVersion() // 10, 100))
    ),
    "device_count": lambda _: nv.nvmlDeviceGetCount(),
    "device_by_uuid": lambda h: readings.index(nv.nvmlDeviceGetHandleByUUID(get("UUID")(h))),
    "device_by_bus_id": lambda h: readings.index(
        nv.nvmlDeviceGetHandleByPciBusId(get("PciInfo")(h).busId)
    ),
    "whole_gpu": readings.index,
    "compute_capability": named("CudaComputeCapability", "major minor"),
    "bar1_memory": lambda h: pick(
        get("BAR1MemoryInfo")(h),
        total_bytes="bar1Total",
        used_bytes="bar1Used",
        free_bytes="bar1Free",
    ),
    "utilization": lambda h: pick(
        get("UtilizationRates")(h), gpu_percent="gpu", memory_percent="memory"
    ),
    "temperature_celsius": either(get("TemperatureV", 0), get("Temperature", 0)),
    "memory_temperature_celsius": lambda h: readings.field(h, nv.NVML_FI_DEV_MEMORY_TEMP),
    "instant_power_milliwatts": lambda h: readings.field(h, nv.NVML_FI_DEV_POWER_INSTANT),
    "nvlink_count": lambda h: readings.field(h, nv.NVML_FI_DEV_NVLINK_LINK_COUNT),
    "recovery_action": lambda h: readings.field(h, nv.NVML_FI_DEV_GET_GPU_RECOVERY_ACTION),
    "field_value": readings.field,
    "application_clock_mhz": lambda h, clock: get("Clock")(
        h, clock, nv.NVML_CLOCK_ID_APP_CLOCK_TARGET
    ),
    "default_application_clock_mhz": lambda h, clock: get("Clock")(
        h, clock, nv.NVML_CLOCK_ID_APP_CLOCK_DEFAULT
    ),
    "clock_range_mhz": lambda h, clock: named("MinMaxClockOfPState", "min max")(h, clock, 0),
    "clock_offset": lambda h, clock: pick(
        filled(
            "ClockOffsets",
            h,
            nv.c_nvmlClockOffset_t(),
            version=nv.nvmlClockOffset_v1,
            type=clock,
        ),
        offset_mhz="clockOffsetMHz",
        min_mhz="minClockOffsetMHz",
        max_mhz="maxClockOffsetMHz",
    ),
    "auto_boost": named("AutoBoostedClocksEnabled", "enabled enabled_by_default", bool),
    "clock_event_reasons": either(
        get("CurrentClocksEventReasons"), get("CurrentClocksThrottleReasons")
    ),
    "supported_clock_event_reasons": either(
        get("SupportedClocksEventReasons"), get("SupportedClocksThrottleReasons")
    ),
    "fan_speed_range_percent": named("MinMaxFanSpeed", "min max"),
    "pci": either(
        lambda h: readings.pci(
            filled("PciInfoExt", h, nv.nvmlPciInfoExt_v1_t(), version=nv.nvmlPciInfoExt_v1)
        ),
        lambda h: readings.pci(get("PciInfo")(h)),
    ),
    "pcie_throughput": lambda h: {
        f"{way}_bytes_per_second": 1024 * get("PcieThroughput")(h, n)
        for n, way in enumerate(["tx", "rx"])
    },
    "nvlink_peer_pci": lambda h, link: readings.pci(get("NvLinkRemotePciInfo")(h, link)),
    "nvlink_error_count": get("NvLinkErrorCounter", 0),
    "common_ancestor": lambda h: get("TopologyCommonAncestor")(h, readings.last()),
    "p2p_status": lambda h, capability: get("P2PStatus")(h, readings.last(), capability),
    "gpus_near_cpu": lambda _: list(map(readings.index, nv.nvmlSystemGetTopologyGpuSet(0))),
    "cpu_affinity": readings.members("CpuAffinityWithinScope"),
    "memory_affinity": readings.members("MemoryAffinity"),
    "mig_mode": named("MigMode", "current pending", bool),
    "mig_instance": lambda h: (
        readings.mig_instance(get("GpuInstanceId")(h), get("ComputeInstanceId")(h))
        if nv.nvmlDeviceIsMigDeviceHandle(h)
        else None
    ),
    "is_c2c_on": lambda h: bool(get("C2cModeInfoV")(h).isC2cEnabled),
    "is_inforom_valid": lambda h: unless(
        (nv.NVML_ERROR_CORRUPTED_INFOROM,),
        lambda: not nv.nvmlDeviceValidateInforom(h),
        bool,
    ),
    "last_black_box_flush": lambda h: unless(
        (nv.NVML_ERROR_NOT_READY,),
        lambda: named("LastBBXFlushTime", "timestamp duration_microseconds")(h),
        lambda: None,
    ),
    "repair_status": named("RepairStatus", "channel_pending tpc_pending", bool),
    "power_limit_range_milliwatts": named("PowerManagementLimitConstraints", "min max"),
    "ecc_mode": named("EccMode", "current pending", bool),
    "ecc_errors": lambda h, counter: {
        kind: get("TotalEccErrors")(h, n, counter)
        for n, kind in enumerate(["corrected", "uncorrected"])
    },
    "remapped_rows": named("RemappedRows", "corrected uncorrected pending failed"),
    "supports_activity": lambda h: bool(nv.nvmlGpmQueryDeviceSupport(h).isSupportedDevice),
}


def ask(label: str, name: str, arguments: list[int]) -> Answer:
    """`{"value": ...}` or `{"status": ...}`, for a GPU such as `0` or a slice such as `0/2`."""
    gpu, _, place = label.partition("/")
    h = nv.nvmlDeviceGetHandleByIndex(int(gpu))
    if place:
        h = readings.mig_slices(h)[int(place)]
    try:
        value = QUERIES[name](h, *arguments)
    except nv.NVMLError as error:
        return {"status": error.value}
    return {"value": json.loads(json.dumps(value, default=bytes.decode))}


if __name__ == "__main__":
    nv.nvmlInit()
    calls = [key.split(" ", 2) for key in json.load(sys.stdin)]
    json.dump(
        {" ".join(call): ask(call[0], call[1], json.loads(call[2])) for call in calls},
        sys.stdout,
    )
