//! The sequence that a driver with a name cache needs: lock, C locale, prime, read.

use nvml_raw::ProcessList::{self, Compute, Graphics, MpsCompute};

use super::Guard;
use super::read::{FUNCTION, read, repair, zombie};
use crate::process::ProcEntry;
use crate::session::Session;
use crate::{Device, Error, ErrorKind, Result, System};

pub(super) fn name(system: &System, pid: u32) -> Result<Vec<u8>> {
    let session = &system.session;
    session.library()?;
    let (cache, host) = (&session.driver.name_cache, &session.driver.host);
    // WSL's entries outlive their processes, so only one that a list has just refreshed is sure.
    let may_be_stale = cache.exists() && !host.is_windows();
    let mut primer = Primer { guard: cache.guard(), pid, listed: false, failure: None };

    let gpus = primer.gpus(system);
    gpus.iter().for_each(|gpu| primer.list(gpu, &[Compute]));
    let mut result = primer.read(session);
    let unknown =
        |result: &Result<Vec<u8>>| result.as_ref().is_err_and(|e| e.kind() == ErrorKind::NotFound);
    if unknown(&result) || (may_be_stale && !primer.listed) {
        for gpu in &gpus {
            primer.list(gpu, &[Graphics, MpsCompute]);
            let slices = primer.note(gpu.mig_slices()).unwrap_or_default();
            slices.iter().for_each(|slice| primer.list(slice, &[Compute, Graphics, MpsCompute]));
        }
        result = primer.read(session);
    }
    let Primer { guard, listed, failure, .. } = primer;
    drop(guard);

    let entry = ProcEntry::ours(host, pid);
    let name = match result {
        Ok(name) => name,
        Err(error) => {
            let error = explain(session, pid, error);
            // Without a cache the read stands by itself, unless `/proc` contradicts it.
            let needed_lists =
                error.kind() == ErrorKind::NotFound && (cache.exists() || entry.status().is_some());
            return Err(failure
                .filter(|_| needed_lists && !listed)
                .map_or(error, |failure| failure.for_pid(pid)));
        }
    };
    // Someone outside this crate has listed since we did, unless the process really is so named.
    let spoiled = repair(&name).filter(|_| !entry.first_argument().is_ok_and(|own| own == name));
    let name = spoiled
        .inspect(|_| workaround!("repaired the name of process {pid}"))
        .map(<[u8]>::to_vec)
        .unwrap_or(name);

    let contradicted = || !entry.is_named(&name) && (failure.is_none() || entry.status().is_some());
    if may_be_stale && !listed && contradicted() {
        let message =
            "it is on no GPU, and the name that the driver has cached is an earlier process's";
        return Err(explain(
            session,
            pid,
            Error::about(ErrorKind::NotFound, Some(FUNCTION), message).for_pid(pid),
        ));
    }
    Ok(name)
}

/// A cache knows nothing of zombies, nor of processes that use no GPU, but `/proc` does.
pub(super) fn explain(session: &Session, pid: u32, error: Error) -> Error {
    if error.kind() != ErrorKind::NotFound || !session.driver.name_cache.exists() {
        return error;
    }
    match ProcEntry::ours(&session.driver.host, pid).status() {
        Some(status) if status.is_zombie => zombie(error),
        Some(_) => error.with_advice("this driver names only processes that are on a GPU"),
        None => error,
    }
}

struct Primer<'a> {
    guard: Guard<'a>,
    pid: u32,
    /// Whether a list has had the PID.
    listed: bool,
    /// The first list that might have had it, and failed.
    failure: Option<Error>,
}

impl Primer<'_> {
    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| {
                self.failure = self.failure.take().or((!error.is_unsupported()).then_some(error))
            })
            .ok()
    }

    /// The GPUs that answer.
    fn gpus(&mut self, system: &System) -> Vec<Device> {
        let count = self.note(system.device_count()).unwrap_or(0);
        let gpu = |index| {
            if self.guard.stuck_gpu == Some(index) {
                let stuck =
                    Error::new(ErrorKind::Timeout, "another thread is stuck listing its processes");
                return self.note(Err(stuck.on_gpu(index)));
            }
            self.guard.touching(Some(index));
            self.note(system.device(index))
        };
        (0..count).filter_map(gpu).collect()
    }

    fn list(&mut self, device: &Device, lists: &[ProcessList]) {
        for &list in lists {
            let records = self.note(device.read_list(list, &self.guard)).unwrap_or_default();
            self.listed |= records.iter().any(|record| record.pid == self.pid);
        }
    }

    fn read(&self, session: &Session) -> Result<Vec<u8>> {
        self.guard.touching(None);
        read(session, self.pid)
    }
}
