//! Whether a PID that the driver lists means the same process here.
//!
//! In a container, current drivers list the container's own PIDs and older ones the host's. Taking
//! one for the other would give a row another process's name and user, so there a PID is believed
//! only if the process that has it is seen to have a GPU open.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{ListedProcess, ProcEntry};
use crate::System;

/// The first driver series that was seen to translate PIDs into the caller's namespace.
const TRANSLATES_FROM: u32 = 580;

pub(crate) struct PidTrust {
    host_proc: Option<PathBuf>,
    in_namespace: OnceLock<bool>,
    /// Set once a driver that should translate has been seen to.
    translates: AtomicBool,
}

/// Where a listed process can be looked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Whose {
    /// In our own `/proc`, and so by NVML.
    Ours,
    /// In the host's `/proc`.
    Hosts,
    /// Nowhere that we can be sure of.
    Unknown,
}

impl PidTrust {
    pub fn new(host_proc: Option<PathBuf>) -> PidTrust {
        PidTrust { host_proc, in_namespace: OnceLock::new(), translates: AtomicBool::new(false) }
    }
}

impl System {
    /// Whether every PID from this driver is known to be one of ours.
    pub(super) fn pids_are_ours(&self) -> bool {
        let (trust, host) = (&self.session.pids, &self.session.driver.host);
        trust.translates.load(Ordering::Relaxed)
            || !*trust.in_namespace.get_or_init(|| host.in_pid_namespace())
    }

    pub(super) fn proc_entry(&self, whose: Whose, pid: u32) -> Option<ProcEntry<'_>> {
        let root = match whose {
            Whose::Ours => Path::new("/proc"),
            Whose::Hosts => self.session.pids.host_proc.as_deref()?,
            Whose::Unknown => return None,
        };
        Some(ProcEntry::new(&self.session.driver.host, root, pid))
    }

    /// Judges each row of one listing.
    pub(super) fn whose(&self, rows: &[ListedProcess]) -> Vec<Whose> {
        if rows.is_empty() || self.pids_are_ours() {
            return vec![Whose::Ours; rows.len()];
        }
        let has_gpu_open = |whose, row: &ListedProcess| match self.proc_entry(whose, row.pid) {
            Some(entry) => entry.has_gpu_open(),
            None => Some(false),
        };
        let here: Vec<_> = rows.iter().map(|row| has_gpu_open(Whose::Ours, row)).collect();
        let all_here = here.iter().all(|&open| open == Some(true));
        // WSL's lists have the distribution's own PIDs, beside those of WSLg.
        let is_wsl = self.session.driver.name_cache.exists();
        let should_translate =
            is_wsl || self.driver_series().is_some_and(|series| series >= TRANSLATES_FROM);
        if should_translate && all_here && !is_wsl {
            self.session.pids.translates.store(true, Ordering::Relaxed);
        }

        let judge = |(row, here): (&ListedProcess, Option<bool>)| {
            if should_translate && here != Some(false) {
                return Whose::Ours;
            }
            match has_gpu_open(Whose::Hosts, row) {
                Some(true) => Whose::Hosts,
                // From an older driver, one PID that fits may be chance; a whole list is not.
                _ if all_here => Whose::Ours,
                // The caller has said that the PIDs are the host's, and nothing speaks against it.
                None if !should_translate => Whose::Hosts,
                _ => Whose::Unknown,
            }
        };
        rows.iter().zip(here).map(judge).collect()
    }
}
