//! Every query of `cuda-system`, by name, with its answer as JSON.

use std::time::Duration;

use cuda_system::*;
use serde_json::{Value, json};

/// A query, and the arguments to try it with.
#[derive(Debug)]
pub struct Query {
    /// The method's name.
    pub name: &'static str,
    domains: &'static [&'static [u32]],
    ask: fn(&Device, &[u32]) -> Result<Value>,
}

impl Query {
    /// Each list of arguments to try.
    pub fn calls(&self) -> Vec<Vec<u32>> {
        self.domains.iter().fold(vec![Vec::new()], |calls, domain| {
            calls
                .iter()
                .flat_map(|call| domain.iter().map(move |&value| [call, &[value][..]].concat()))
                .collect()
        })
    }

    /// `{"value": …}`, or `{"kind": …, "status": …}` for an error.
    pub fn ask(&self, device: &Device, arguments: &[u32]) -> Value {
        match (self.ask)(device, arguments) {
            Ok(value) => json!({ "value": value }),
            Err(error) => {
                json!({ "kind": error.kind(), "status": error.status().map(raw::Status::code) })
            }
        }
    }
}

/// Each GPU that has a handle, followed by its slices, with labels such as `0` and `0/2`.
pub fn devices(system: &System) -> Result<Vec<(String, Device)>> {
    let mut found = Vec::new();
    for gpu in system.devices()?.into_iter().flatten() {
        let slices = gpu.mig_slices().unwrap_or_default().into_iter().enumerate();
        found.push((gpu.index().to_string(), gpu.clone()));
        found.extend(slices.map(|(place, slice)| (format!("{}/{place}", gpu.index()), slice)));
    }
    Ok(found)
}

/// Every answer of every device, under keys such as `0 clock_mhz [2]`.
pub fn all_answers(system: &System) -> Result<serde_json::Map<String, Value>> {
    let mut answers = serde_json::Map::new();
    for (label, device) in devices(system)? {
        for query in QUERIES {
            for call in query.calls() {
                answers
                    .insert(format!("{label} {} {call:?}", query.name), query.ask(&device, &call));
            }
        }
    }
    Ok(answers)
}

/// `plain` methods have no arguments, `coded` ones give an enum that is compared by its number,
/// and the rest bring an expression.
macro_rules! queries {
    (
        plain { $($plain:ident)* }
        coded { $($coded:ident)* }
        |$gpu:ident| { $($name:ident($($arg:ident in $domain:expr),*) = $ask:expr;)* }
    ) => {
        /// Every query.
        pub static QUERIES: &[Query] = &[
            $(Query { name: stringify!($plain), domains: &[], ask: |gpu, _| Ok(json!(gpu.$plain()?)) },)*
            $(Query { name: stringify!($coded), domains: &[], ask: |gpu, _| Ok(json!(gpu.$coded()?.code())) },)*
            $(Query {
                name: stringify!($name),
                domains: &[$($domain),*],
                ask: |$gpu, arguments| {
                    let &[$($arg),*] = arguments else { return Ok(Value::Null) };
                    Ok(json!($ask))
                },
            },)*
        ];
    };
}

const CLOCKS: &[u32] = &[0, 1, 2, 3];
const FIELDS: &[u32] = &[1, 4, 82, 83, 91, 94, 185, 186, 190, 193, 230, 9999];
const LINKS: &[u32] = &[0, 17];
const TWO: &[u32] = &[0, 1];

queries! {
    plain {
        name uuid serial module_id minor_number compute_capability memory bar1_memory utilization
        encoder_utilization decoder_utilization jpeg_utilization optical_flow_utilization
        temperature_celsius temperature_margin_celsius memory_temperature_celsius thermal_sensors auto_boost
        performance_state supported_performance_states performance_loads fan_count fan_speed_range_percent
        pci pcie_generation pcie_width max_pcie_generation gpu_max_pcie_generation max_pcie_width
        pcie_replay_count pcie_throughput nvlink_count numa_node mig_mode max_mig_slice_count mig_instance
        mig_attributes mig_profiles is_persistence_mode_on is_c2c_on is_display_connected is_display_active
        inforom_image_version inforom_checksum is_inforom_valid last_black_box_flush board_part_number
        repair_status power_milliwatts instant_power_milliwatts power_limit_milliwatts
        configured_power_limit_milliwatts default_power_limit_milliwatts power_limit_range_milliwatts
        energy_millijoules ecc_mode remapped_rows has_pages_pending_retirement supports_activity
        vbios_version gpu_core_count memory_bus_width_bits gsp_firmware_version fabric is_accounting_on
        accounting_capacity accounting_pids listed_processes
    }
    coded { architecture brand addressing_mode compute_mode virtualization_mode recovery_action }
    |gpu| {
        driver_version() = gpu.system().driver_version()?;
        nvml_version() = gpu.system().nvml_version()?;
        driver_branch() = gpu.system().driver_branch()?;
        cuda_version() = gpu.system().cuda_version()?;
        device_count() = gpu.system().device_count()?;
        device_by_uuid() = gpu.system().device_by_uuid(&gpu.uuid()?)?.index();
        device_by_bus_id() = gpu.system().device_by_bus_id(&gpu.pci()?.bus_id)?.index();
        whole_gpu() = gpu.whole_gpu()?.index();
        temperature_threshold_celsius(limit in &[0, 1, 2, 3, 4, 5, 6, 7])
            = gpu.temperature_threshold_celsius(TemperatureThreshold::from_code(limit))?;
        clock_mhz(clock in CLOCKS) = gpu.clock_mhz(ClockDomain::from_code(clock))?;
        max_clock_mhz(clock in CLOCKS) = gpu.max_clock_mhz(ClockDomain::from_code(clock))?;
        max_boost_clock_mhz(clock in CLOCKS) = gpu.max_boost_clock_mhz(ClockDomain::from_code(clock))?;
        application_clock_mhz(clock in CLOCKS) = gpu.application_clock_mhz(ClockDomain::from_code(clock))?;
        default_application_clock_mhz(clock in CLOCKS) = gpu.default_application_clock_mhz(ClockDomain::from_code(clock))?;
        clock_range_mhz(clock in CLOCKS) = gpu.clock_range_mhz(ClockDomain::from_code(clock), PerformanceState::new(0))?;
        clock_offset(clock in CLOCKS) = gpu.clock_offset(ClockDomain::from_code(clock), PerformanceState::new(0))?;
        clock_event_reasons() = gpu.clock_event_reasons()?.bits();
        supported_clock_event_reasons() = gpu.supported_clock_event_reasons()?.bits();
        fan_speed_percent(fan in TWO) = gpu.fan_speed_percent(fan)?;
        fan_target_percent(fan in TWO) = gpu.fan_target_percent(fan)?;
        fan_policy(fan in TWO) = gpu.fan_policy(fan)?.code();
        fan_speed_rpm() = gpu.fan_speed_rpm(0)?;
        cooler() = gpu.cooler(0).map(|cooler| (cooler.signal.code(), cooler.targets.bits()))?;
        is_nvlink_active(link in LINKS) = gpu.is_nvlink_active(link)?;
        nvlink_version(link in LINKS) = gpu.nvlink_version(link)?.code();
        nvlink_peer(link in LINKS) = gpu.nvlink_peer(link)?.code();
        nvlink_peer_pci(link in LINKS) = gpu.nvlink_peer_pci(link)?;
        nvlink_error_count(counter in &[0, 1, 2, 3, 4]) = gpu.nvlink_error_count(0, NvLinkErrorCounter::from_code(counter))?;
        common_ancestor() = gpu.common_ancestor(&last(gpu)?)?.code();
        p2p_status(capability in &[0, 1, 2, 3, 4]) = gpu.p2p_status(&last(gpu)?, P2pCapability::from_code(capability))?.code();
        nearest_gpus(level in &[10, 50]) = indices(gpu.nearest_gpus(TopologyLevel::from_code(level))?);
        gpus_near_cpu() = indices(gpu.system().gpus_near_cpu(0)?);
        cpu_affinity(scope in TWO) = gpu.cpu_affinity(AffinityScope::from_code(scope))?;
        memory_affinity(scope in TWO) = gpu.memory_affinity(AffinityScope::from_code(scope))?;
        inforom_version(object in &[0, 1, 2, 3]) = gpu.inforom_version(InforomObject::from_code(object))?;
        field_value(id in FIELDS) = gpu.field_value(FieldId::new(id))?;
        ecc_errors(counter in TWO) = gpu.ecc_errors(EccCounter::from_code(counter))?;
        accounting_stats() = gpu.accounting_stats(gpu.accounting_pids()?.first().copied().unwrap_or(1))?;
        activity() = gpu.activity(Duration::from_millis(110))?;
        supported_events() = gpu.supported_events()?.bits();
        events() = gpu.events(EventKinds::XID)?.wait(Duration::from_millis(10))?.map(|event| event.data);
        driver_events() = gpu.system().driver_events()?.wait(Duration::from_millis(10))?.is_some();
    }
}

/// The peer for queries about two GPUs: the machine's last, which may be the same one.
fn last(gpu: &Device) -> Result<Device> {
    gpu.system().device(gpu.system().device_count()?.saturating_sub(1))
}

fn indices(devices: Vec<Device>) -> Vec<u32> {
    devices.iter().map(Device::index).collect()
}
