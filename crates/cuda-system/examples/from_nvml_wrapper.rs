//! A status line for each GPU, ported from `nvml-wrapper`. Each comment has the call that it replaced.
#![allow(clippy::print_stdout)]

use cuda_system::{ClockDomain, Device, Result, Supported, System};

fn status(device: &Device) -> Result<String> {
    let name = device.name()?; // device.name()
    let celsius = device.temperature_celsius()?; // device.temperature(TemperatureSensor::Gpu)
    let mhz = device.clock_mhz(ClockDomain::Sm)?; // device.clock_info(Clock::SM)
    let mut line = format!("{name}: {celsius} °C, {mhz} MHz");

    // match device.utilization_rates() { Err(NvmlError::NotSupported) => …
    if let Some(load) = device.utilization().supported()? {
        line += &format!(", {} % busy", load.gpu_percent);
    }
    // device.running_compute_processes(), device.running_graphics_processes(),
    // and nvml.sys_process_name(pid, 64) for each
    for process in device.processes()? {
        line += &format!("\n  {} {:?}", process.pid(), process.name_escaped().unwrap_or_default());
        // if let UsedGpuMemory::Used(bytes) = process.used_gpu_memory
        if let Some(bytes) = process.used_memory_bytes() {
            line += &format!(" {} MiB", bytes >> 20);
        }
    }
    Ok(line)
}

fn main() -> Result<()> {
    // Nvml::init(), nvml.device_count() and nvml.device_by_index(index)
    for device in System::new()?.devices()? {
        println!(
            "{}",
            device.and_then(|device| status(&device)).unwrap_or_else(|error| error.to_string())
        );
    }
    Ok(())
}

#[test]
fn describes_a_gpu() -> Result<(), Box<dyn std::error::Error>> {
    let status =
        status(&System::from_library(nvml_mock::Mock::builtin("h100")?.library())?.device(0)?)?;
    assert!(status.starts_with("NVIDIA H100 80GB HBM3: 42 °C, 1980 MHz, "), "{status}");
    assert!(status.contains("\n  644 \"/usr/bin/python3\" 40960 MiB"), "{status}");
    Ok(())
}
