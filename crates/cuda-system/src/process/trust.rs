//! Whether a PID that the driver lists means the same process here.
//!
//! In a container, current drivers list the container's own PIDs and older ones the host's. Taking
//! one for the other would give a row another process's name and user, so there a PID is believed
//! only if the process that has it is seen to have a GPU open.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{ListedProcess, ProcEntry};
use crate::{Device, System};

/// The first driver series that was seen to translate PIDs into the caller's namespace.
const TRANSLATES_FROM: u32 = 580;

pub(crate) struct PidTrust {
    host_proc: Option<PathBuf>,
    in_namespace: OnceLock<bool>,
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

/// What a driver's PIDs are expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    /// There is no namespace, so they are ours.
    Shared,
    /// Translated into our namespace.
    Translated,
    /// The distribution's own, beside those of WSLg.
    Wsl,
    /// Most likely the host's.
    Untranslated,
}

impl PidTrust {
    pub fn new(host_proc: Option<PathBuf>) -> PidTrust {
        PidTrust { host_proc, in_namespace: OnceLock::new() }
    }
}

impl System {
    pub(super) fn pid_convention(&self) -> Convention {
        let (trust, driver) = (&self.session.pids, &self.session.driver);
        if driver.name_cache.exists() && !driver.host.is_windows() {
            Convention::Wsl
        } else if !*trust.in_namespace.get_or_init(|| driver.host.in_pid_namespace()) {
            Convention::Shared
        } else if self.driver_series().is_some_and(|series| series >= TRANSLATES_FROM) {
            Convention::Translated
        } else {
            Convention::Untranslated
        }
    }

    pub(super) fn proc_entry(&self, whose: Whose, pid: u32) -> Option<ProcEntry<'_>> {
        let root = match whose {
            Whose::Ours => Path::new("/proc"),
            Whose::Hosts => self.session.pids.host_proc.as_deref()?,
            Whose::Unknown => return None,
        };
        Some(ProcEntry::new(&self.session.driver.host, root, pid))
    }
}

impl Device {
    /// Judges each row of one listing, which is sorted by PID.
    pub(super) fn whose(&self, rows: &[ListedProcess], convention: Convention) -> Vec<Whose> {
        if convention == Convention::Shared {
            return vec![Whose::Ours; rows.len()];
        }
        let has_gpu_open = |whose, pid| {
            self.system.proc_entry(whose, pid).map_or(Some(false), |entry| entry.has_gpu_open())
        };
        // Looking through a process's descriptors is slow, so a PID that has stayed listed under a
        // driver that translates is not looked at again.
        let vouched = std::mem::take(&mut *self.handle.vouched_pids.lock());
        let look = |row: &ListedProcess| match vouched.binary_search(&row.pid) {
            Ok(_) => Some(true),
            Err(_) => has_gpu_open(Whose::Ours, row.pid),
        };
        let here: Vec<_> = rows.iter().map(look).collect();
        if convention == Convention::Translated {
            let seen = rows.iter().zip(&here).filter(|(_, here)| **here == Some(true));
            *self.handle.vouched_pids.lock() = seen.map(|(row, _)| row.pid).collect();
        }

        // One of the host's PIDs may fit a process here by chance; a whole list of several does not.
        let all_fit = here.iter().all(|&open| open == Some(true))
            && rows.first().map(|row| row.pid) != rows.last().map(|row| row.pid);
        let judge = |(row, here): (&ListedProcess, Option<bool>)| match (convention, here) {
            (Convention::Translated, Some(true) | None) | (Convention::Wsl, Some(true)) => {
                Whose::Ours
            }
            _ => match has_gpu_open(Whose::Hosts, row.pid) {
                Some(true) => Whose::Hosts,
                _ if all_fit => Whose::Ours,
                // The caller has said that the PIDs are the host's, and nothing speaks against it.
                None if convention == Convention::Untranslated && here == Some(false) => {
                    Whose::Hosts
                }
                _ => Whose::Unknown,
            },
        };
        rows.iter().zip(here).map(judge).collect()
    }
}
