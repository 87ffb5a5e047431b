//! Metrics between two samples.

use std::time::Duration;

use cuda_system::{ErrorKind, Result};

use crate::{builtin, everything, first, kind, start};

#[test]
fn metrics_come_in_our_units_and_samples_are_freed() -> Result<()> {
    let (mock, system) = start(everything());
    let activity = system.device(0)?.activity(Duration::ZERO)?;
    assert_eq!((activity.sm_percent, activity.tensor_percent), (Some(62.5), None));
    assert_eq!(activity.pcie_tx_bytes_per_second, Some(300.0 * 1024.0 * 1024.0));
    assert_eq!(mock.open_objects(), 0);
    Ok(())
}

#[test]
fn a_gpu_without_the_counters_leaks_no_sample() -> Result<()> {
    let (mock, system) = builtin("wsl");
    assert_eq!(kind(system.device(0)?.activity_sample()), ErrorKind::Unsupported);
    assert_eq!(mock.open_objects(), 0);
    Ok(())
}

#[test]
fn samples_must_be_of_one_device_and_in_order() -> Result<()> {
    let gpu = first(everything());
    let (earlier, strangers) = (gpu.activity_sample()?, first(everything()).activity_sample()?);
    std::thread::sleep(Duration::from_millis(100));
    let later = gpu.activity_sample()?;
    assert_eq!(
        [kind(earlier.since(&later)), kind(later.since(&later)), kind(later.since(&strangers))],
        [ErrorKind::InvalidInput; 3]
    );
    drop(gpu);
    assert_eq!(later.metrics_since(&earlier, &[20])?[0].clone()?, 300.0);
    Ok(())
}
