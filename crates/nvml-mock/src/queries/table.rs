//! The list of functions that take an answer.
#![allow(unsafe_code, non_snake_case, unused_parens)]

use std::ffi::c_ulong;

use nvml_raw::sys;

use super::Domain::{Accounts, Apart, Fans, Links, OneOf, Peers, Profiles, Span, States};
use super::ask::{bytes, cpus, fabric, metrics, pci, profile, refusal, set_bits, sibling};
use super::{Field, Query, Wire};
use crate::Status;
use crate::scenario::Bytes;

macro_rules! query {
    ($function:ident($($arg:ident in $domain:expr),*) -> $type:ty = |$gpu:ident| $ask:expr) => {
        Query {
            function: stringify!($function),
            arguments: &[$((stringify!($arg), $domain)),*],
            fits: |value| <$type>::from_value(Some(value)).map(drop),
            #[allow(unused_variables)]
            ask: |$gpu, arguments| {
                let &[$($arg),*] = arguments else { return Ok(refusal(Status::INVALID_ARGUMENT)) };
                $ask.map(|answer: $type| answer.to_value())
            },
        }
    };
}

/// `values` and `strings` get their C functions here, and name the `nvml-raw` method that asks a
/// driver. `others` have theirs in `abi`, and bring an expression.
macro_rules! table {
    (
        values { $($value:ident($($v_arg:ident in $v_domain:expr),*) -> ($($out:ident: $type:ty),+) = $v_method:ident;)* }
        strings { $($string:ident($($s_arg:ident in $s_domain:expr),*) = $s_method:ident;)* }
        others { $($other:ident($($o_arg:ident in $o_domain:expr),*) -> $o_type:ty = |$gpu:ident| $ask:expr;)* }
    ) => {
        pub(crate) static QUERIES: &[Query] = &[
            $(query!($value($($v_arg in $v_domain),*) -> ($($type),+) = |gpu| gpu.$v_method($($v_arg),*)),)*
            $(query!($string($($s_arg in $s_domain),*) -> Bytes = |gpu| gpu.$s_method($($s_arg),*).map(bytes)),)*
            $(query!($other($($o_arg in $o_domain),*) -> $o_type = |$gpu| $ask),)*
        ];

        device_functions! {
            $(fn $value(call $(, $v_arg: u32)* $(, $out: *mut $type)+) {
                let places = ($($out),+);
                crate::abi::Places::fill(places, call.answer(stringify!($value), &[$($v_arg),*])?)
            })*
            $(fn $string(call $(, $s_arg: u32)*, buffer: *mut std::ffi::c_char, length: u32) {
                let Bytes(text) = call.answer(stringify!($string), &[$($s_arg),*])?;
                // SAFETY: the header has `buffer` hold `length` bytes.
                unsafe { buffer.set_string(length, text) }
            })*
        }
    };
}

table! {
    values {
        nvmlDeviceGetBrand() -> (brand: u32) = get_brand;
        nvmlDeviceGetArchitecture() -> (architecture: u32) = get_architecture;
        nvmlDeviceGetModuleId() -> (id: u32) = get_module_id;
        nvmlDeviceGetMinorNumber() -> (minor: u32) = get_minor_number;
        nvmlDeviceGetCudaComputeCapability() -> (major: i32, minor: i32) = get_cuda_compute_capability;
        nvmlDeviceGetBAR1MemoryInfo() -> (memory: sys::nvmlBAR1Memory_t) = get_bar1_memory_info;
        nvmlDeviceGetEncoderUtilization() -> (percent: u32, period: u32) = get_encoder_utilization;
        nvmlDeviceGetDecoderUtilization() -> (percent: u32, period: u32) = get_decoder_utilization;
        nvmlDeviceGetJpgUtilization() -> (percent: u32, period: u32) = get_jpg_utilization;
        nvmlDeviceGetOfaUtilization() -> (percent: u32, period: u32) = get_ofa_utilization;
        nvmlDeviceGetTemperature(sensor in Span(0..1)) -> (celsius: u32) = get_temperature;
        nvmlDeviceGetTemperatureThreshold(limit in Span(0..8)) -> (celsius: u32) = get_temperature_threshold;
        nvmlDeviceGetThermalSettings(sensor in OneOf(&[0, 1, 2, 15]))
            -> (settings: sys::nvmlGpuThermalSettings_t) = get_thermal_settings;
        nvmlDeviceGetClockInfo(domain in Span(0..4)) -> (mhz: u32) = get_clock_info;
        nvmlDeviceGetMaxClockInfo(domain in Span(0..4)) -> (mhz: u32) = get_max_clock_info;
        nvmlDeviceGetMaxCustomerBoostClock(domain in Span(0..4)) -> (mhz: u32) = get_max_customer_boost_clock;
        nvmlDeviceGetMinMaxClockOfPState(domain in Span(0..4), state in States)
            -> (min: u32, max: u32) = get_min_max_clock_of_pstate;
        nvmlDeviceGetAutoBoostedClocksEnabled() -> (current: u32, default: u32) = get_auto_boosted_clocks_enabled;
        nvmlDeviceGetPerformanceState() -> (state: u32) = get_performance_state;
        nvmlDeviceGetDynamicPstatesInfo() -> (info: sys::nvmlGpuDynamicPstatesInfo_t) = get_dynamic_pstates_info;
        nvmlDeviceGetNumFans() -> (count: u32) = get_num_fans;
        nvmlDeviceGetFanSpeed_v2(fan in Fans) -> (percent: u32) = get_fan_speed_v2;
        nvmlDeviceGetTargetFanSpeed(fan in Fans) -> (percent: u32) = get_target_fan_speed;
        nvmlDeviceGetMinMaxFanSpeed() -> (min: u32, max: u32) = get_min_max_fan_speed;
        nvmlDeviceGetFanControlPolicy_v2(fan in Fans) -> (policy: u32) = get_fan_control_policy_v2;
        nvmlDeviceGetMaxPcieLinkGeneration() -> (generation: u32) = get_max_pcie_link_generation;
        nvmlDeviceGetGpuMaxPcieLinkGeneration() -> (generation: u32) = get_gpu_max_pcie_link_generation;
        nvmlDeviceGetMaxPcieLinkWidth() -> (lanes: u32) = get_max_pcie_link_width;
        nvmlDeviceGetCurrPcieLinkGeneration() -> (generation: u32) = get_curr_pcie_link_generation;
        nvmlDeviceGetCurrPcieLinkWidth() -> (lanes: u32) = get_curr_pcie_link_width;
        nvmlDeviceGetPcieThroughput(direction in Span(0..2)) -> (kib: u32) = get_pcie_throughput;
        nvmlDeviceGetPcieReplayCounter() -> (count: u32) = get_pcie_replay_counter;
        nvmlDeviceGetNvLinkState(link in Links) -> (active: u32) = get_nvlink_state;
        nvmlDeviceGetNvLinkVersion(link in Links) -> (version: u32) = get_nvlink_version;
        nvmlDeviceGetNvLinkRemoteDeviceType(link in Links) -> (kind: u32) = get_nvlink_remote_device_type;
        nvmlDeviceGetNvLinkErrorCounter(link in Links, counter in Span(0..5)) -> (count: u64) = get_nvlink_error_counter;
        nvmlDeviceGetNumaNodeId() -> (node: u32) = get_numa_node_id;
        nvmlDeviceGetAttributes_v2() -> (attributes: sys::nvmlDeviceAttributes_t) = get_attributes_v2;
        nvmlDeviceGetGpuInstanceRemainingCapacity(profile_id in Profiles)
            -> (count: u32) = get_gpu_instance_remaining_capacity;
        nvmlDeviceGetPersistenceMode() -> (on: u32) = get_persistence_mode;
        nvmlDeviceGetComputeMode() -> (mode: u32) = get_compute_mode;
        nvmlDeviceGetC2cModeInfoV() -> (info: sys::nvmlC2cModeInfo_v1_t) = get_c2c_mode_info_v;
        nvmlDeviceGetDisplayMode() -> (connected: u32) = get_display_mode;
        nvmlDeviceGetDisplayActive() -> (active: u32) = get_display_active;
        nvmlDeviceGetInforomConfigurationChecksum() -> (checksum: u32) = get_inforom_configuration_checksum;
        nvmlDeviceGetLastBBXFlushTime() -> (time: u64, duration: c_ulong) = get_last_bbx_flush_time;
        nvmlDeviceGetPowerUsage() -> (milliwatts: u32) = get_power_usage;
        nvmlDeviceGetPowerManagementLimit() -> (milliwatts: u32) = get_power_management_limit;
        nvmlDeviceGetEnforcedPowerLimit() -> (milliwatts: u32) = get_enforced_power_limit;
        nvmlDeviceGetPowerManagementLimitConstraints() -> (min: u32, max: u32) = get_power_management_limit_constraints;
        nvmlDeviceGetPowerManagementDefaultLimit() -> (milliwatts: u32) = get_power_management_default_limit;
        nvmlDeviceGetTotalEnergyConsumption() -> (millijoules: u64) = get_total_energy_consumption;
        nvmlDeviceGetEccMode() -> (current: u32, pending: u32) = get_ecc_mode;
        nvmlDeviceGetTotalEccErrors(kind in Span(0..2), period in Span(0..2)) -> (count: u64) = get_total_ecc_errors;
        nvmlDeviceGetRemappedRows() -> (corrected: u32, uncorrected: u32, pending: u32, failed: u32) = get_remapped_rows;
        nvmlDeviceGetRetiredPagesPendingStatus() -> (pending: u32) = get_retired_pages_pending_status;
        nvmlDeviceGetNumGpuCores() -> (count: u32) = get_num_gpu_cores;
        nvmlDeviceGetMemoryBusWidth() -> (bits: u32) = get_memory_bus_width;
        nvmlDeviceGetVirtualizationMode() -> (mode: u32) = get_virtualization_mode;
        nvmlDeviceGetAccountingMode() -> (on: u32) = get_accounting_mode;
        nvmlDeviceGetAccountingBufferSize() -> (count: u32) = get_accounting_buffer_size;
        nvmlDeviceGetAccountingStats(pid in Accounts) -> (stats: sys::nvmlAccountingStats_t) = get_accounting_stats;
    }
    strings {
        nvmlDeviceGetSerial() = get_serial;
        nvmlDeviceGetBoardPartNumber() = get_board_part_number;
        nvmlDeviceGetVbiosVersion() = get_vbios_version;
        nvmlDeviceGetInforomVersion(object in Span(0..4)) = get_inforom_version;
        nvmlDeviceGetInforomImageVersion() = get_inforom_image_version;
    }
    others {
        nvmlDeviceGetUtilizationRates() -> sys::nvmlUtilization_t = |gpu| gpu.get_utilization_rates();
        nvmlDeviceGetMaxMigDeviceCount() -> u32 = |gpu| gpu.get_max_mig_device_count();
        nvmlDeviceGetMigMode() -> (u32, u32) = |gpu| gpu.get_mig_mode();
        nvmlDeviceGetGspFirmwareVersion() -> Bytes = |gpu| gpu.get_gsp_firmware_version().map(bytes);
        nvmlDeviceGetMarginTemperature() -> i32 = |gpu| gpu.get_margin_temperature().map(|m| m.marginTemperature);
        nvmlDeviceGetClock(domain in Span(0..4), id in Span(1..4)) -> u32 = |gpu| gpu.get_clock(domain, id);
        nvmlDeviceGetClockOffsets(domain in Span(0..4), state in States)
            -> sys::nvmlClockOffset_t = |gpu| gpu.get_clock_offsets(domain, state);
        nvmlDeviceGetCurrentClocksEventReasons() -> u64
            = |gpu| gpu.get_current_clocks_event_reasons().or_else(|_| gpu.get_current_clocks_throttle_reasons());
        nvmlDeviceGetSupportedClocksEventReasons() -> u64
            = |gpu| gpu.get_supported_clocks_event_reasons().or_else(|_| gpu.get_supported_clocks_throttle_reasons());
        nvmlDeviceGetSupportedPerformanceStates() -> Vec<u32>
            = |gpu| gpu.get_supported_performance_states().map(|all| all.into_iter().filter(|&s| s != 32).collect());
        nvmlDeviceGetFanSpeedRPM(fan in Fans) -> u32 = |gpu| gpu.get_fan_speed_rpm(fan).map(|fan| fan.speed);
        nvmlDeviceGetCoolerInfo(fan in Fans) -> sys::nvmlCoolerInfo_t = |gpu| gpu.get_cooler_info(fan);
        nvmlDeviceGetPciInfoExt() -> sys::nvmlPciInfoExt_t = |gpu| pci(gpu);
        nvmlDeviceGetNvLinkRemotePciInfo_v2(link in Links)
            -> sys::nvmlPciInfo_t = |gpu| gpu.get_nvlink_remote_pci_info_v2(link);
        nvmlDeviceGetGpuFabricInfoV() -> sys::nvmlGpuFabricInfoV_t = |gpu| fabric(gpu);
        nvmlDeviceGetGpuInstanceProfileInfoV(number in Span(0..32))
            -> sys::nvmlGpuInstanceProfileInfo_v2_t = |gpu| profile(gpu, number);
        nvmlDeviceGetAddressingMode() -> u32 = |gpu| gpu.get_addressing_mode().map(|mode| mode.value);
        nvmlDeviceGetRepairStatus() -> sys::nvmlRepairStatus_t = |gpu| gpu.get_repair_status();
        nvmlDeviceValidateInforom() -> () = |gpu| gpu.validate_inforom();
        nvmlDeviceGetAccountingPids() -> Vec<u32> = |gpu| gpu.get_accounting_pids(1 << 16);
        nvmlDeviceGetCpuAffinityWithinScope(scope in Span(0..2)) -> Vec<u32>
            = |gpu| cpus(gpu, scope);
        nvmlDeviceGetMemoryAffinity(scope in Span(0..2)) -> Vec<u32>
            = |gpu| set_bits(|words| gpu.get_memory_affinity(words, scope));
        nvmlDeviceGetTopologyCommonAncestor(peer in Peers) -> u32
            = |gpu| sibling(gpu, peer).and_then(|peer| gpu.get_topology_common_ancestor(&peer));
        nvmlDeviceGetP2PStatus(peer in Peers, capability in Span(0..5)) -> u32
            = |gpu| sibling(gpu, peer).and_then(|peer| gpu.get_p2p_status(&peer, capability));
        nvmlDeviceGetSupportedEventTypes() -> u64 = |gpu| gpu.get_supported_event_types();
        nvmlGpmQueryDeviceSupport() -> u32 = |gpu| gpu.gpm_query_device_support();
        nvmlGpmMetricsGet(metric in Apart) -> f64 = |gpu| metrics(gpu, &[metric]).and_then(|all| all[0]);
        nvmlDeviceGetFieldValues(field in Apart, scope in Apart) -> Field
            = |gpu| gpu.get_field_values(&[(field, scope)]).and_then(|all| all[0]).map(|one| Field::of(one.number));
    }
}
