//! Each query that `nvml-wrapper` has too, side by side with it.
#![allow(clippy::print_stdout, deprecated)]

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use cuda_system::{
    AffinityScope, ClockDomain, EccCounter, FieldId, InforomObject, System, TemperatureThreshold,
};
use gpu_check::{Report, Workload, race, shown};
use nvml_wrapper::enum_wrappers::device as theirs;

/// Times two calls in batches of about two milliseconds.
fn compare<A, B>(mut ours: impl FnMut() -> A, mut theirs: impl FnMut() -> B) -> [f64; 2] {
    black_box((ours(), theirs()));
    let start = Instant::now();
    black_box((ours(), theirs()));
    let batch = (0.004 / start.elapsed().as_secs_f64()).clamp(1.0, 5000.0) as u32;
    race(batch, [&mut || drop(black_box(ours())), &mut || drop(black_box(theirs()))])
}

fn main() -> Result<ExitCode> {
    let mut report = Report::default();
    let _jobs = Workload::several(8)?;
    let gpu = System::new()?.device(0)?;
    let wrapper = nvml_wrapper::Nvml::init()?;
    let peer = wrapper.device_by_index(0)?;

    report.equal(
        "both list 8 processes",
        (gpu.compute_processes()?.len(), peer.running_compute_processes()?.len()),
        (8, 8),
    );
    let [ours, theirs] = compare(|| gpu.compute_processes(), || peer.running_compute_processes());
    let times =
        format!("PIDs and memory of compute processes {}, theirs {}", shown(ours), shown(theirs));
    report.check(
        ours <= 0.85 * theirs,
        format_args!("{times}: {:.2}x (at most 0.85x)", ours / theirs),
    );

    macro_rules! queries {
        ($($ours:ident $our_args:tt = $theirs:ident $their_args:tt;)*) => {$(
            let [ours, theirs] = compare(|| gpu.$ours $our_args, || peer.$theirs $their_args);
            let note = if gpu.$ours $our_args.is_ok() { "" } else { " (refused)" };
            let what = format!("{:<36}{:>10} theirs {:>10}{note}", stringify!($ours), shown(ours), shown(theirs));
            report.check(ours - theirs <= (0.1 * theirs).max(50e-9), what);
        )*};
    }
    let state = gpu.performance_state()?;
    let their_state = peer.performance_state()?;
    let power = [nvml_wrapper::structs::device::FieldId(186)];
    queries! {
        name() = name();
        uuid() = uuid();
        serial() = serial();
        brand() = brand();
        architecture() = architecture();
        compute_capability() = cuda_compute_capability();
        minor_number() = minor_number();
        memory() = memory_info();
        bar1_memory() = bar1_memory_info();
        utilization() = utilization_rates();
        encoder_utilization() = encoder_utilization();
        decoder_utilization() = decoder_utilization();
        temperature_celsius() = temperature(theirs::TemperatureSensor::Gpu);
        temperature_threshold_celsius(TemperatureThreshold::Shutdown) = temperature_threshold(theirs::TemperatureThreshold::Shutdown);
        power_milliwatts() = power_usage();
        power_limit_milliwatts() = enforced_power_limit();
        configured_power_limit_milliwatts() = power_management_limit();
        default_power_limit_milliwatts() = power_management_limit_default();
        power_limit_range_milliwatts() = power_management_limit_constraints();
        energy_millijoules() = total_energy_consumption();
        clock_mhz(ClockDomain::Sm) = clock_info(theirs::Clock::SM);
        max_clock_mhz(ClockDomain::Sm) = max_clock_info(theirs::Clock::SM);
        application_clock_mhz(ClockDomain::Sm) = applications_clock(theirs::Clock::SM);
        max_boost_clock_mhz(ClockDomain::Sm) = max_customer_boost_clock(theirs::Clock::SM);
        clock_range_mhz(ClockDomain::Sm, state) = min_max_clock_of_pstate(theirs::Clock::SM, their_state);
        clock_offset(ClockDomain::Graphics, state) = clock_offset(theirs::Clock::Graphics, their_state);
        auto_boost() = auto_boosted_clocks_enabled();
        clock_event_reasons() = current_throttle_reasons();
        supported_clock_event_reasons() = supported_throttle_reasons();
        performance_state() = performance_state();
        supported_performance_states() = supported_performance_states();
        fan_count() = num_fans();
        fan_speed_percent(0) = fan_speed(0);
        pci() = pci_info();
        pcie_generation() = current_pcie_link_gen();
        pcie_width() = current_pcie_link_width();
        max_pcie_generation() = max_pcie_link_gen();
        max_pcie_width() = max_pcie_link_width();
        pcie_replay_count() = pcie_replay_counter();
        pcie_tx_bytes_per_second() = pcie_throughput(theirs::PcieUtilCounter::Send);
        cpu_affinity(AffinityScope::Node) = cpu_affinity_within_scope(16, 0);
        numa_node() = numa_node_id();
        mig_mode() = mig_mode();
        max_mig_slice_count() = mig_device_count();
        mig_attributes() = attributes();
        is_persistence_mode_on() = is_in_persistent_mode();
        is_display_connected() = is_display_connected();
        is_display_active() = is_display_active();
        compute_mode() = compute_mode();
        inforom_version(InforomObject::Oem) = info_rom_version(theirs::InfoRom::OEM);
        inforom_image_version() = info_rom_image_version();
        board_part_number() = board_part_number();
        field_values(&[FieldId::INSTANT_POWER]) = field_values_for(&power);
        supported_events() = supported_event_types();
        ecc_mode() = is_ecc_enabled();
        corrected_ecc_errors(EccCounter::Volatile) = total_ecc_errors(theirs::MemoryError::Corrected, theirs::EccCounter::Volatile);
        has_pages_pending_retirement() = are_pages_pending_retired();
        supports_activity() = gpm_support();
        vbios_version() = vbios_version();
        gpu_core_count() = num_cores();
        memory_bus_width_bits() = memory_bus_width();
        virtualization_mode() = virtualization_mode();
        gsp_firmware_version() = gsp_firmware_version();
        is_accounting_on() = is_accounting_enabled();
        accounting_pids() = accounting_pids();
    }
    Ok(report.finish())
}
