//! What a snapshot covers.

use std::time::Duration;

use crate::Details;

/// What a snapshot covers, and how long it may take. Slow queries are off until they are asked for.
///
/// ```
/// use std::time::Duration;
///
/// use cuda_system::{Details, SnapshotOptions};
///
/// # let system = cuda_system::System::from_library(nvml_mock::Mock::builtin("h100")?.library())?;
/// let options = SnapshotOptions::new().timeout(Duration::from_secs(5)).details(Details::new().user());
/// assert!(!system.snapshot_with(&options).is_partial());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SnapshotOptions {
    pub(super) devices: Option<Vec<u32>>,
    pub(super) timeout: Option<Duration>,
    pub(super) details: Details,
    pub(super) skip_processes: bool,
    pub(super) repairs: bool,
    pub(super) fans: bool,
    pub(super) max_clocks: bool,
    pub(super) energy: bool,
    pub(super) pcie_throughput: bool,
}

impl SnapshotOptions {
    /// Every GPU, the quick queries, processes with their names, and no deadline.
    pub fn new() -> SnapshotOptions {
        SnapshotOptions::default()
    }

    /// Reads only the GPUs at these indices, in this order, and touches no other.
    pub fn devices(self, indices: impl IntoIterator<Item = u32>) -> SnapshotOptions {
        SnapshotOptions { devices: Some(indices.into_iter().collect()), ..self }
    }

    /// Returns after this long at the latest. The GPUs are read side by side, so one that hangs
    /// costs the others nothing; it keeps one thread, and is reported again once it recovers.
    pub fn timeout(self, timeout: Duration) -> SnapshotOptions {
        SnapshotOptions { timeout: Some(timeout), ..self }
    }

    /// Finds out more about each process.
    pub fn details(self, details: Details) -> SnapshotOptions {
        SnapshotOptions { details, ..self }
    }

    /// Leaves the processes out, which are most of a snapshot's cost.
    pub fn without_processes(self) -> SnapshotOptions {
        SnapshotOptions { skip_processes: true, ..self }
    }

    /// Adds the recovery action and the remapped rows, which tell that a GPU which still answers
    /// needs a reset: two more calls.
    pub fn repairs(self) -> SnapshotOptions {
        SnapshotOptions { repairs: true, ..self }
    }

    /// Adds the fans' speeds: about 0.1 ms a fan.
    pub fn fans(self) -> SnapshotOptions {
        SnapshotOptions { fans: true, ..self }
    }

    /// Adds the maximum clocks: about 2 ms a GPU.
    pub fn max_clocks(self) -> SnapshotOptions {
        SnapshotOptions { max_clocks: true, ..self }
    }

    /// Adds the energy counter: about 2.5 ms a GPU.
    pub fn energy(self) -> SnapshotOptions {
        SnapshotOptions { energy: true, ..self }
    }

    /// Adds PCIe throughput, which the driver measures while the caller waits: 42 ms a GPU.
    pub fn pcie_throughput(self) -> SnapshotOptions {
        SnapshotOptions { pcie_throughput: true, ..self }
    }
}
