//! A scheduler that picks the visible GPU with the most free memory:
//! `CUDA_VISIBLE_DEVICES=$(cargo run -q --example pick_gpu) ./train`.
#![allow(clippy::print_stdout)]

use cuda_system::{System, VisibleDevice};

/// The UUID of the freest device. Unlike an index, it means the same to NVML and to CUDA.
fn freest(visible: &[cuda_system::Result<VisibleDevice>]) -> Option<String> {
    // A device that does not answer is no candidate, and no reason to give up on the others.
    let offer = |VisibleDevice { device, .. }: &VisibleDevice| {
        Some((device.memory().ok()?.free_bytes, device.uuid().ok()?))
    };
    visible.iter().flatten().filter_map(offer).max().map(|(_, uuid)| uuid)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", freest(&System::new()?.visible_devices()?).ok_or("no GPU is visible")?);
    Ok(())
}

#[test]
fn picks_the_freest_that_is_visible_and_alive() -> Result<(), Box<dyn std::error::Error>> {
    use nvml_mock::{Fault, Gpu, Mock, Scenario, Status};

    let gpu =
        |uuid, used_gib: u64| Gpu::new("NVIDIA L4").uuid(uuid).used_memory_bytes(used_gib << 30);
    let mock =
        Mock::new(Scenario::new().gpu(gpu("GPU-a", 0)).gpu(gpu("GPU-b", 9)).gpu(gpu("GPU-c", 4)))?;
    let visible = System::from_library(mock.library())?
        .visible_devices_with(Some("1,2"), Default::default())?;
    assert_eq!(freest(&visible).as_deref(), Some("GPU-c"));

    mock.add_fault(Fault::status(Status::GPU_IS_LOST).gpu(2));
    assert_eq!(freest(&visible).as_deref(), Some("GPU-b"));
    Ok(())
}
