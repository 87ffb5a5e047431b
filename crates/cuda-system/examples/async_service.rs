//! Polling from an async service. The library needs no runtime: its calls block, so they go on the
//! runtime's blocking pool.
//!
//! Give the deadline to the snapshot, and not to `tokio::time::timeout`. That would abandon one
//! pool thread at each poll of a hung GPU, and lose the other GPUs' readings too.
#![allow(clippy::print_stdout)]

use std::time::Duration;

use cuda_system::{Snapshot, SnapshotOptions, System};
use tokio::task::{JoinError, spawn_blocking};

async fn poll(system: &System) -> Result<Snapshot, JoinError> {
    let system = system.clone();
    spawn_blocking(move || {
        system.snapshot_with(&SnapshotOptions::new().timeout(Duration::from_secs(1)))
    })
    .await
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let system =
        spawn_blocking(|| System::builder().build_within(Duration::from_secs(30))).await??;
    let mut ticks = tokio::time::interval(Duration::from_secs(2));
    loop {
        ticks.tick().await;
        let snapshot = poll(&system).await?;
        for gpu in &snapshot.devices {
            println!(
                "GPU {} is {}: {:?} processes",
                gpu.index,
                gpu.health,
                gpu.processes.value().map(Vec::len)
            );
        }
        snapshot.all_errors().for_each(|error| println!("{error}"));
    }
}

#[tokio::test]
async fn a_hung_gpu_does_not_hang_the_service() -> Result<(), Box<dyn std::error::Error>> {
    use cuda_system::Health;
    use nvml_mock::{Fault, Gpu, Mock, Scenario};

    let mock = Mock::new(
        Scenario::builtin("h100")?.gpu(Gpu::new("NVIDIA L4")).fault(Fault::hang().gpu(0)),
    )?;
    let snapshot = poll(&System::from_library(mock.library())?).await?;
    assert_eq!(
        [snapshot.devices[0].health, snapshot.devices[1].health],
        [Health::Hung, Health::Ok]
    );
    mock.clear_faults();
    Ok(())
}
