//! A sampler's settings and its results. Both are sent between processes.

use std::collections::HashMap;
use std::ffi::OsString;
use std::time::Duration;

use super::examiner::Examination;
use super::meter::{Metering, Period};
use super::vitals::Vitals;
use crate::error::{Error, ErrorKind};
use crate::events::EventKinds;
use crate::snapshot::{Health, Queries, Selection, Snapshot};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "helper", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Settings {
    /// The GPUs to read, or none for all.
    pub gpus: Vec<String>,
    pub queries: Queries,
    pub timeout: Duration,
    pub start_timeout: Duration,
    /// Zero has the slow queries read with the others.
    pub slow_every: Duration,
    pub events: EventKinds,
    pub examination: Option<Examination>,
    pub metering: Option<Metering>,
    pub library_path: Option<OsString>,
    pub host_proc: Option<OsString>,
}

/// The outcome of one poll.
#[cfg_attr(feature = "helper", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Round {
    pub snapshot: Snapshot,
    pub selection: Selection,
    pub vitals: HashMap<u32, Vitals>,
    pub periods: HashMap<u32, Period>,
    /// How many GPUs the driver lists, chosen or not.
    pub gpu_count: u32,
    /// Why the driver could not be asked at all.
    pub driver_error: Option<Error>,
    /// Whether only a new session can show the machine as it is.
    pub needs_restart: bool,
    /// Whether the library's file has been replaced since it was loaded.
    #[cfg_attr(not(all(feature = "helper", target_os = "linux")), allow(dead_code))]
    pub has_new_library: bool,
}

impl Round {
    pub fn down(error: Error) -> Round {
        Round {
            snapshot: Snapshot::failed(error.clone()),
            selection: Selection::default(),
            vitals: HashMap::new(),
            periods: HashMap::new(),
            gpu_count: 0,
            // Restarting after a timeout would keep a slow start from ever finishing.
            needs_restart: error.kind() != ErrorKind::Timeout,
            driver_error: Some(error),
            has_new_library: false,
        }
    }

    /// How many GPUs gave readings.
    pub fn working_gpus(&self) -> usize {
        let gpus = self.snapshot.devices.iter();
        gpus.filter(|gpu| matches!(gpu.health, Health::Ok | Health::Degraded)).count()
    }

    /// Whether every GPU that was asked for has been found, and gave readings.
    pub fn is_settled(&self) -> bool {
        let count = self.snapshot.devices.len();
        count > 0 && count == self.working_gpus() && self.selection.is_settled()
    }
}

/// The driver error that readings have while the monitor is released.
pub(super) fn released() -> Error {
    Error::new(ErrorKind::Other, "the monitor has released the driver")
}
