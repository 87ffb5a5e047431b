//! What a snapshot holds.

use std::time::SystemTime;

use super::{Field, FieldError};
use crate::{
    ClockEventReasons, CudaVersion, EccErrors, Memory, MigInstance, PcieThroughput,
    PerformanceState, Process, RecoveryAction, RemappedRows, Utilization,
};

/// The machine at one moment. See [`System::snapshot`](crate::System::snapshot).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Snapshot {
    /// When the reading began. It serializes as `unix_time_ms`.
    #[cfg_attr(feature = "serde", serde(rename = "unix_time_ms", serialize_with = "unix_time_ms"))]
    pub time: SystemTime,
    /// The driver's version.
    pub driver_version: Field<String>,
    /// The newest CUDA that the driver runs.
    pub cuda_version: Field<CudaVersion>,
    /// The GPUs, failed ones included. If they could not be counted, `errors` says so.
    pub devices: Vec<DeviceSnapshot>,
    /// The failures that belong to no one GPU.
    pub errors: Vec<FieldError>,
}

/// One GPU in a [`Snapshot`]. Each field is what the [`Device`](crate::Device) method of that name gives.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct DeviceSnapshot {
    /// Its place in NVML's order.
    pub index: u32,
    /// Whether it answered.
    pub health: Health,
    /// Its UUID. A failed GPU keeps it, its name and its address, if this session has read them.
    pub uuid: Field<String>,
    /// Its product name.
    pub name: Field<String>,
    /// Its PCI address.
    pub bus_id: Field<String>,
    /// False for an NPU that the driver lists among the GPUs.
    pub is_cuda_gpu: Field<bool>,
    /// Its memory. Unsupported where the caller may only see its MIG slices'.
    pub memory: Field<Memory>,
    /// How busy it is. Unsupported in MIG mode.
    pub utilization: Field<Utilization>,
    /// The die's temperature.
    pub temperature_celsius: Field<i32>,
    /// What the board draws.
    pub power_milliwatts: Field<u32>,
    /// What it may draw.
    pub power_limit_milliwatts: Field<u32>,
    /// The clock of its multiprocessors.
    pub sm_clock_mhz: Field<u32>,
    /// The clock of its memory.
    pub memory_clock_mhz: Field<u32>,
    /// Why the clocks are being held down.
    pub clock_event_reasons: Field<ClockEventReasons>,
    /// The reasons that it can report.
    pub supported_clock_event_reasons: Field<ClockEventReasons>,
    /// Its performance state.
    pub performance_state: Field<PerformanceState>,
    /// Memory errors since the driver loaded.
    pub ecc_errors: Field<EccErrors>,
    /// What must be done before it is fit for work, [on request](crate::SnapshotOptions::repairs).
    pub recovery_action: Field<RecoveryAction>,
    /// The memory rows that it has replaced, [on request](crate::SnapshotOptions::repairs).
    pub remapped_rows: Field<RemappedRows>,
    /// Each fan's speed, [on request](crate::SnapshotOptions::fans).
    pub fan_speeds_percent: Field<Vec<u32>>,
    /// The multiprocessors' highest clock, [on request](crate::SnapshotOptions::max_clocks).
    pub max_sm_clock_mhz: Field<u32>,
    /// The memory's highest clock, [on request](crate::SnapshotOptions::max_clocks).
    pub max_memory_clock_mhz: Field<u32>,
    /// Energy used since the driver loaded, [on request](crate::SnapshotOptions::energy).
    pub energy_millijoules: Field<u64>,
    /// PCIe traffic, [on request](crate::SnapshotOptions::pcie_throughput).
    pub pcie_throughput: Field<PcieThroughput>,
    /// Its MIG slices. Their processes are in `processes`.
    pub mig_slices: Field<Vec<SliceSnapshot>>,
    /// Who is on it. An empty list means idle. If one of the driver's lists failed and another had
    /// rows, the rows are here and the failure is in `errors`.
    pub processes: Field<Vec<Process>>,
    /// The names of the fields that are [unsupported](Field::Unsupported), and `compute_processes`
    /// if `processes` comes from the other lists alone.
    pub unsupported: Vec<&'static str>,
    /// Every failure, once. A process without a name is none: its row has the reason.
    pub errors: Vec<FieldError>,
}

/// One MIG slice in a [`DeviceSnapshot`]. Its failures are in its GPU's `errors`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SliceSnapshot {
    /// Its UUID.
    pub uuid: Field<String>,
    /// Its name, which has its profile in it.
    pub name: Field<String>,
    /// Which part of the GPU it is. Its processes have the same.
    pub mig_instance: Field<MigInstance>,
    /// Its own memory.
    pub memory: Field<Memory>,
}

/// Whether a GPU answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Health {
    /// Every query that it supports worked.
    #[default]
    Ok,
    /// Some queries failed.
    Degraded,
    /// It has dropped out, or will not answer until it is reset.
    Lost,
    /// A call had not returned by the deadline.
    Hung,
    /// It could not be opened, or gave no reading, for another reason, such as permission.
    Unavailable,
}

impl std::fmt::Display for Health {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Health::Ok => "ok",
            Health::Degraded => "degraded",
            Health::Lost => "lost",
            Health::Hung => "hung",
            Health::Unavailable => "unavailable",
        })
    }
}

impl Snapshot {
    pub(super) fn new(time: SystemTime) -> Snapshot {
        let (driver_version, cuda_version) = (Field::NotRequested, Field::NotRequested);
        Snapshot { time, driver_version, cuda_version, devices: Vec::new(), errors: Vec::new() }
    }

    /// The failures of the machine and of all its GPUs.
    pub fn all_errors(&self) -> impl Iterator<Item = &FieldError> {
        self.errors.iter().chain(self.devices.iter().flat_map(|device| &device.errors))
    }

    /// Whether anything failed. An unsupported query is no failure.
    pub fn is_partial(&self) -> bool {
        self.all_errors().next().is_some()
    }
}

impl DeviceSnapshot {
    pub(super) fn new(index: u32) -> DeviceSnapshot {
        DeviceSnapshot { index, ..DeviceSnapshot::default() }
    }
}

#[cfg(feature = "serde")]
fn unix_time_ms<S: serde::Serializer>(time: &SystemTime, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(
        time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64,
    )
}
