"""What each query of cuda-system should give, worked out through nvidia-ml-py alone.

Run as a program, it answers the calls that stdin lists, as `probe-queries all` does.
"""

import ctypes
import json
import sys
import time
import uuid
from collections.abc import Callable
from typing import Any

import pynvml as nv

Handle = Any
Answer = dict[str, Any]
NO_VALUE = (2**32 - 1, 2**64 - 1)
MIB = 1 << 20
# The statuses that mean "not offered", after which cuda-system tries an older form or gives None.
TOO_OLD = (nv.NVML_ERROR_FUNCTION_NOT_FOUND, nv.NVML_ERROR_ARGUMENT_VERSION_MISMATCH)
UNSUPPORTED = (nv.NVML_ERROR_NOT_SUPPORTED, nv.NVML_ERROR_DEPRECATED, *TOO_OLD)


def get(name: str, *before: Any) -> Callable[..., Any]:
    """nvmlDeviceGet<name>, with `before` ahead of the call's own arguments."""
    return lambda h, *args: getattr(nv, "nvmlDeviceGet" + name)(h, *before, *args)


def flag(name: str) -> Callable[..., bool]:
    return lambda *args: bool(get(name)(*args))


def named(
    name: str, keys: str, convert: Callable[[Any], Any] = int
) -> Callable[..., Answer]:
    """A function with several outputs, under the keys that cuda-system gives them."""
    return lambda *args: dict(zip(keys.split(), map(convert, get(name)(*args))))


def unless(
    statuses: tuple[int, ...], ask: Callable[[], Any], other: Callable[[], Any]
) -> Any:
    try:
        return ask()
    except nv.NVMLError as error:
        if error.value not in statuses:
            raise
    return other()


def either(newer: Callable[..., Any], older: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: unless(TOO_OLD, lambda: newer(*args), lambda: older(*args))


def known(number: int) -> int | None:
    return None if number in NO_VALUE else number


def pick(struct: Any, **fields: str) -> Answer:
    return {ours: getattr(struct, theirs) for ours, theirs in fields.items()}


def filled(name: str, h: Handle, struct: Any, **fields: int) -> Any:
    for key, value in fields.items():
        setattr(struct, key, value)
    # Straight to the C function: nvidia-ml-py's own nvmlDeviceGetClockOffsets drops the status.
    function = nv._nvmlGetFunctionPointer("nvmlDeviceGet" + name)
    nv._nvmlCheckReturn(function(h, ctypes.byref(struct)))
    return struct


def field(h: Handle, number: int) -> Any:
    [value] = nv.nvmlDeviceGetFieldValues(h, [number])
    if value.nvmlReturn:
        raise nv.NVMLError(value.nvmlReturn)
    members = ["dVal", "uiVal", "ulVal", "ullVal", "sllVal", "siVal", "usVal"]
    return getattr(value.value, members[value.valueType])


def memory(h: Handle) -> Answer:
    def read() -> Answer:
        info = either(
            lambda: nv.nvmlDeviceGetMemoryInfo(h, nv.nvmlMemory_v2),
            lambda: nv.nvmlDeviceGetMemoryInfo(h),
        )()
        return {f"{key}_bytes": getattr(info, key, None) for key in keys} | {
            "shared_with_host": False
        }

    keys = ["total", "used", "free", "reserved"]
    shared: Answer = {f"{key}_bytes": None for key in keys}
    answer: Answer = unless(
        (nv.NVML_ERROR_NOT_SUPPORTED,),
        read,
        lambda: shared | {"shared_with_host": True},
    )
    return answer


def pci(info: Any) -> Answer:
    ids = {"vendor_id": info.pciDeviceId & 0xFFFF, "device_id": info.pciDeviceId >> 16}
    kind = info.baseClass << 8 | info.subClass if hasattr(info, "baseClass") else None
    place = pick(
        info,
        bus_id="busId",
        domain="domain",
        bus="bus",
        device="device",
        subsystem_id="pciSubSystemId",
    )
    return place | ids | {"class": kind}


def thermal_sensors(h: Handle) -> list[Answer]:
    settings = nv.c_nvmlGpuThermalSettings_t()
    nv.nvmlDeviceGetThermalSettings(
        h, nv.NVML_THERMAL_TARGET_ALL, ctypes.byref(settings)
    )
    return [
        pick(
            sensor,
            celsius="currentTemp",
            default_min_celsius="defaultMinTemp",
            default_max_celsius="defaultMaxTemp",
        )
        | {
            "target": word("THERMAL_TARGET", sensor.target),
            "controller": word("THERMAL_CONTROLLER", sensor.controller),
        }
        for sensor in settings.sensor[: settings.count]
    ]


def word(family: str, code: int) -> str | None:
    """The constant's name in lower case, less its family's prefix."""
    prefix = f"NVML_{family}_"
    names = [
        name
        for name in dir(nv)
        if name.startswith(prefix) and getattr(nv, name) == code
    ]
    return names[0].removeprefix(prefix).lower() if names and code >= 0 else None


def performance_loads(h: Handle) -> list[Answer]:
    loads = zip(
        ["gpu", "memory", "video", "bus"],
        nv.nvmlDeviceGetDynamicPstatesInfo(h).utilization,
    )
    return [
        pick(
            load,
            percent="percentage",
            raise_above_percent="incThreshold",
            lower_below_percent="decThreshold",
        )
        | {"domain": domain}
        for domain, load in loads
        if load.bIsPresent
    ]


def resources(info: Any, prefix: str) -> Answer:
    engines = {
        "copy_engine": "CopyEngine",
        "decoder": "Decoder",
        "encoder": "Encoder",
        "jpeg": "Jpeg",
        "optical_flow": "Ofa",
    }
    names = {
        f"{ours}_count": f"{prefix}{theirs}Count" for ours, theirs in engines.items()
    }
    counts = pick(
        info, **{ours: name[0].lower() + name[1:] for ours, name in names.items()}
    )
    return counts | {
        "multiprocessor_count": info.multiprocessorCount,
        "memory_bytes": info.memorySizeMB * MIB,
    }


def mig_attributes(h: Handle) -> Answer:
    info = nv.nvmlDeviceGetAttributes(h)
    sizes = pick(
        info,
        gpu_instance_slice_count="gpuInstanceSliceCount",
        compute_instance_slice_count="computeInstanceSliceCount",
    )
    return sizes | {"resources": resources(info, "shared")}


def mig_profiles(h: Handle) -> list[Answer]:
    def profile(number: int) -> Answer:
        info = nv.nvmlDeviceGetGpuInstanceProfileInfo(h, number)
        refusals = (nv.NVML_ERROR_NO_PERMISSION, *UNSUPPORTED)
        left = unless(
            refusals,
            lambda: get("GpuInstanceRemainingCapacity")(h, info.id),
            lambda: None,
        )
        return pick(
            info,
            id="id",
            name="name",
            slice_count="sliceCount",
            max_instance_count="instanceCount",
        ) | {
            "remaining_instance_count": left,
            "supports_p2p": bool(info.isP2pSupported),
            "resources": resources(info, ""),
        }

    def offered(number: int) -> list[Answer]:
        found: list[Answer] = unless(
            (nv.NVML_ERROR_INVALID_ARGUMENT, *UNSUPPORTED),
            lambda: [profile(number)],
            list,
        )
        return found

    profiles = [
        one
        for number in range(nv.NVML_GPU_INSTANCE_PROFILE_COUNT)
        for one in offered(number)
    ]
    if not profiles:
        raise nv.NVMLError(nv.NVML_ERROR_NOT_SUPPORTED)
    return profiles


def fabric(h: Handle) -> Answer:
    info = either(
        either(
            lambda: filled("GpuFabricInfoV", h, nv.c_nvmlGpuFabricInfo_v3_t()),
            lambda: filled("GpuFabricInfoV", h, nv.c_nvmlGpuFabricInfo_v2_t()),
        ),
        lambda: filled("GpuFabricInfo", h, nv.c_nvmlGpuFabricInfo_t()),
    )()
    if info.state == nv.NVML_GPU_FABRIC_STATE_NOT_SUPPORTED:
        raise nv.NVMLError(nv.NVML_ERROR_NOT_SUPPORTED)
    done = info.state == nv.NVML_GPU_FABRIC_STATE_COMPLETED
    joined = done and not info.status
    mask, summary = getattr(info, "healthMask", 0), getattr(info, "healthSummary", 0)
    return {
        "state": word("GPU_FABRIC_STATE", info.state),
        "failure_status": info.status if done and info.status else None,
        "cluster_uuid": str(
            uuid.UUID(
                bytes=ctypes.string_at(
                    ctypes.addressof(info) + type(info).clusterUuid.offset, 16
                )
            )
        )
        if joined
        else None,
        "clique_id": info.cliqueId if joined else None,
        "health": word("GPU_FABRIC_HEALTH_SUMMARY", summary) if summary else None,
        "is_bandwidth_degraded": [None, True, False, False][mask & 3],
        "health_mask": mask or None,
    }


def accounting_stats(h: Handle) -> Answer:
    stats = nv.nvmlDeviceGetAccountingStats(
        h, [*nv.nvmlDeviceGetAccountingPids(h), 1][0]
    )
    figures = pick(
        stats,
        gpu_percent="gpuUtilization",
        memory_percent="memoryUtilization",
        max_memory_bytes="maxMemoryUsage",
        start_time_microseconds="startTime",
    )
    return {key: known(value) for key, value in figures.items()} | {
        "run_time_milliseconds": None if stats.isRunning else stats.time,
        "is_running": bool(stats.isRunning),
    }


def activity(h: Handle) -> Answer:
    percents = {
        "graphics": "GRAPHICS_UTIL",
        "sm": "SM_UTIL",
        "sm_occupancy": "SM_OCCUPANCY",
        "integer": "INTEGER_UTIL",
        "tensor": "ANY_TENSOR_UTIL",
        "memory_bandwidth": "DRAM_BW_UTIL",
        "fp64": "FP64_UTIL",
        "fp32": "FP32_UTIL",
        "fp16": "FP16_UTIL",
    }
    rates = {
        "pcie_tx": "PCIE_TX",
        "pcie_rx": "PCIE_RX",
        "nvlink_rx": "NVLINK_TOTAL_RX",
        "nvlink_tx": "NVLINK_TOTAL_TX",
    }
    wanted = [(f"{ours}_percent", theirs, 1) for ours, theirs in percents.items()]
    wanted += [
        (f"{ours}_bytes_per_second", f"{theirs}_PER_SEC", MIB)
        for ours, theirs in rates.items()
    ]
    request = nv.c_nvmlGpmMetricsGet_t(
        version=nv.NVML_GPM_METRICS_GET_VERSION, numMetrics=len(wanted)
    )
    request.sample1 = nv.nvmlGpmSampleGet(h, nv.nvmlGpmSampleAlloc())
    time.sleep(0.11)
    request.sample2 = nv.nvmlGpmSampleGet(h, nv.nvmlGpmSampleAlloc())
    for metric, (_, name, _) in zip(request.metrics, wanted):
        metric.metricId = getattr(nv, "NVML_GPM_METRIC_" + name)
    nv.nvmlGpmMetricsGet(request)
    nv.nvmlGpmSampleFree(request.sample1)
    nv.nvmlGpmSampleFree(request.sample2)
    return {
        key: None if metric.nvmlReturn else metric.value * scale
        for metric, (key, _, scale) in zip(request.metrics, wanted)
    }


def mig_instance(gpu_instance: int, compute_instance: int) -> Answer | None:
    return (
        None
        if known(gpu_instance) is None
        else {"gpu_instance_id": gpu_instance, "compute_instance_id": compute_instance}
    )


def listed_processes(h: Handle) -> list[Answer]:
    lists = {"compute": "Compute", "graphics": "Graphics", "mps": "MPSCompute"}
    rows: dict[tuple[int, int], Answer] = {}
    for ours, theirs in lists.items():
        for process in get(theirs + "RunningProcesses")(h):
            row = pick(
                process, pid="pid", used_memory_bytes="usedGpuMemory"
            ) | dict.fromkeys(lists, False)
            row["mig_instance"] = mig_instance(
                process.gpuInstanceId, process.computeInstanceId
            )
            rows.setdefault((process.pid, process.gpuInstanceId), row)[ours] = True
    return [rows[key] for key in sorted(rows)]


def events(h: Handle) -> Any:
    events = nv.nvmlEventSetCreate()
    try:
        nv.nvmlDeviceRegisterEvents(whole(h), nv.nvmlEventTypeXidCriticalError, events)
        return unless(
            (nv.NVML_ERROR_TIMEOUT,),
            lambda: nv.nvmlEventSetWait(events, 10).eventData,
            lambda: None,
        )
    finally:
        nv.nvmlEventSetFree(events)


def driver_events(_: Handle) -> bool:
    events = nv.nvmlSystemEventSetCreate(nv.nvmlSystemEventSetCreateRequest_v1)
    nv.nvmlSystemRegisterEvents(nv.nvmlSystemRegisterEventRequest_v1, 3, events)
    room = (nv.c_nvmlSystemEventData_v1_t * 1)()
    found = unless(
        (nv.NVML_ERROR_TIMEOUT,),
        lambda: nv.nvmlSystemEventSetWait(
            nv.nvmlSystemEventSetWaitRequest_v1, events, 10, room, 1
        ),
        list,
    )
    nv.nvmlSystemEventSetFree(nv.nvmlSystemEventSetFreeRequest_v1, events)
    return bool(found)


def members(name: str) -> Callable[..., list[int]]:
    return lambda h, scope: [
        64 * at + bit
        for at, bits in enumerate(get(name)(h, 128, scope))
        for bit in range(64)
        if bits >> bit & 1
    ]


def whole(h: Handle) -> Handle:
    return (
        nv.nvmlDeviceGetDeviceHandleFromMigDeviceHandle(h)
        if nv.nvmlDeviceIsMigDeviceHandle(h)
        else h
    )


def index(h: Handle) -> int:
    return int(nv.nvmlDeviceGetIndex(whole(h)))


def last() -> Handle:
    return nv.nvmlDeviceGetHandleByIndex(nv.nvmlDeviceGetCount() - 1)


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
        f"{ours}_utilization": named(
            f"{theirs}Utilization", "percent period_microseconds"
        )
        for ours, theirs in pairs(ENGINES)
    },
    **{
        ask.__name__: ask
        for ask in (
            memory,
            thermal_sensors,
            performance_loads,
            mig_attributes,
            mig_profiles,
            fabric,
            accounting_stats,
            activity,
            listed_processes,
            events,
            driver_events,
        )
    },
    "driver_version": lambda _: nv.nvmlSystemGetDriverVersion(),
    "nvml_version": lambda _: nv.nvmlSystemGetNVMLVersion(),
    "driver_branch": lambda _: nv.nvmlSystemGetDriverBranch().branch,
    "cuda_version": lambda _: dict(
        zip(["major", "minor"], divmod(nv.nvmlSystemGetCudaDriverVersion() // 10, 100))
    ),
    "device_count": lambda _: nv.nvmlDeviceGetCount(),
    "device_by_uuid": lambda h: index(nv.nvmlDeviceGetHandleByUUID(get("UUID")(h))),
    "device_by_bus_id": lambda h: index(
        nv.nvmlDeviceGetHandleByPciBusId(get("PciInfo")(h).busId)
    ),
    "whole_gpu": index,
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
    "memory_temperature_celsius": lambda h: field(h, nv.NVML_FI_DEV_MEMORY_TEMP),
    "instant_power_milliwatts": lambda h: field(h, nv.NVML_FI_DEV_POWER_INSTANT),
    "nvlink_count": lambda h: field(h, nv.NVML_FI_DEV_NVLINK_LINK_COUNT),
    "recovery_action": lambda h: field(h, nv.NVML_FI_DEV_GET_GPU_RECOVERY_ACTION),
    "field_value": field,
    "application_clock_mhz": lambda h, clock: get("Clock")(
        h, clock, nv.NVML_CLOCK_ID_APP_CLOCK_TARGET
    ),
    "default_application_clock_mhz": lambda h, clock: get("Clock")(
        h, clock, nv.NVML_CLOCK_ID_APP_CLOCK_DEFAULT
    ),
    "clock_range_mhz": lambda h, clock: named("MinMaxClockOfPState", "min max")(
        h, clock, 0
    ),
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
        lambda h: pci(
            filled(
                "PciInfoExt", h, nv.nvmlPciInfoExt_v1_t(), version=nv.nvmlPciInfoExt_v1
            )
        ),
        lambda h: pci(get("PciInfo")(h)),
    ),
    "pcie_throughput": lambda h: {
        f"{way}_bytes_per_second": 1024 * get("PcieThroughput")(h, n)
        for n, way in enumerate(["tx", "rx"])
    },
    "nvlink_peer_pci": lambda h, link: pci(get("NvLinkRemotePciInfo")(h, link)),
    "nvlink_error_count": get("NvLinkErrorCounter", 0),
    "common_ancestor": lambda h: get("TopologyCommonAncestor")(h, last()),
    "p2p_status": lambda h, capability: get("P2PStatus")(h, last(), capability),
    "nearest_gpus": lambda h, level: list(
        map(index, get("TopologyNearestGpus")(h, level))
    ),
    "gpus_near_cpu": lambda _: list(map(index, nv.nvmlSystemGetTopologyGpuSet(0))),
    "cpu_affinity": members("CpuAffinityWithinScope"),
    "memory_affinity": members("MemoryAffinity"),
    "mig_mode": named("MigMode", "current pending", bool),
    "mig_instance": lambda h: (
        mig_instance(get("GpuInstanceId")(h), get("ComputeInstanceId")(h))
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
    "supports_activity": lambda h: bool(
        nv.nvmlGpmQueryDeviceSupport(h).isSupportedDevice
    ),
}


def ask(label: str, name: str, arguments: list[int]) -> Answer:
    """`{"value": ...}` or `{"status": ...}`, for a GPU such as `0` or a slice such as `0/2`."""
    gpu, _, place = label.partition("/")
    h = nv.nvmlDeviceGetHandleByIndex(int(gpu))
    if place:
        slices = [
            unless(
                (nv.NVML_ERROR_NOT_FOUND,),
                lambda n=n: get("MigDeviceHandleByIndex")(h, n),
                lambda: None,
            )
            for n in range(get("MaxMigDeviceCount")(h))
        ]  # type: ignore[misc]
        h = [one for one in slices if one][int(place)]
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
