//! One start of NVML, which every handle shares, and its end.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use nvml_raw::{Library, Status};

use super::driver::Driver;
use super::fork;
use super::slots::Slots;
use crate::error::{Error, ErrorKind, Result};
use crate::exec::{Deadline, Lane};

/// How long a drop waits for the shutdown, in a program that uses deadlines.
const SHUTDOWN_WAIT: Duration = Duration::from_millis(250);

pub(crate) struct Session {
    /// The library as it was given, from which another session can be started.
    pub origin: Library,
    library: Library,
    generation: u32,
    pub driver: Arc<Driver>,
    pub host_proc: Option<PathBuf>,
    /// What is in here is dropped before the shutdown, and never in a forked child.
    pub slots: Slots,
    is_outdated: AtomicBool,
    /// Its place among the driver's sessions, from 1.
    number: usize,
    /// Whether NVML has said that it is not started, and so has forgotten this session's start.
    is_forgotten: AtomicBool,
    /// Dropped once the shutdown has returned.
    lifetime: Arc<()>,
}

impl Session {
    /// Takes over one successful `nvmlInit` of `origin`.
    #[allow(unsafe_code)]
    pub fn new(origin: Library, driver: Arc<Driver>, host_proc: Option<PathBuf>) -> Session {
        Session {
            // SAFETY: every call and handle that comes from this clone holds the session, or is
            // in its slots.
            library: unsafe { origin.assume_started() },
            origin,
            generation: fork::generation(),
            number: driver.sessions.fetch_add(1, Ordering::Relaxed) + 1,
            is_forgotten: AtomicBool::new(false),
            driver,
            host_proc,
            slots: Slots::default(),
            is_outdated: AtomicBool::new(false),
            lifetime: Arc::new(()),
        }
    }

    /// The library, unless this is a forked child. Check it before taking any of the session's locks.
    #[inline]
    pub fn library(&self) -> Result<&Library> {
        if self.generation == fork::generation() { Ok(&self.library) } else { Err(forked()) }
    }

    /// Stays alive until the session has been shut down.
    pub fn lifetime(&self) -> Weak<()> {
        Arc::downgrade(&self.lifetime)
    }

    /// Whether the machine has changed in a way that only a new `nvmlInit` can show. New callers do
    /// not join such a session.
    #[inline]
    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::Relaxed)
    }

    pub fn mark_outdated(&self) {
        self.is_outdated.store(true, Ordering::Relaxed);
    }

    /// Records a failed call, which may show that the driver has been reloaded.
    #[cold]
    pub fn note_failure(&self, error: impl Into<Error>) -> Error {
        let error = error.into();
        if !error.needs_new_session() {
            return error;
        }
        self.mark_outdated();
        self.is_forgotten
            .fetch_or(error.status() == Some(Status::UNINITIALIZED), Ordering::Relaxed);
        error.with_advice("the driver has been unloaded or reloaded, and needs a new session")
    }
}

#[cold]
fn forked() -> Error {
    Error::new(ErrorKind::Forked, "this handle belongs to the parent process")
        .with_advice("make a new `System` after a fork")
}

impl Drop for Session {
    fn drop(&mut self) {
        let slots = std::mem::take(&mut self.slots);
        let Ok(library) = self.library().cloned() else { return std::mem::forget(slots) };
        let lifetime = Arc::clone(&self.lifetime);
        // NVML only counts starts, so a shutdown for one that it has forgotten would end a later session.
        let is_replaced = *self.is_forgotten.get_mut()
            && self.driver.sessions.load(Ordering::Relaxed) > self.number;
        #[allow(unsafe_code)]
        let shut_down = move || {
            drop(slots);
            if !is_replaced {
                // SAFETY: this gives back our own start, and nothing of this session's is left. Other
                // bindings in the process hold a start of their own, as NVML requires.
                unsafe { library.shutdown_when_unused() };
            }
            drop(lifetime);
        };
        // A program that uses deadlines must not hang here, so it shuts down on a worker. Other
        // programs get no extra thread.
        let executor = &self.driver.executor;
        if !executor.ever_used() {
            return shut_down();
        }
        let shutdown = executor.clean_up(Lane::Shutdown, shut_down);
        if let Err(late) = shutdown.wait(Deadline::after(SHUTDOWN_WAIT)) {
            workaround!("the session ends in the background: {}", late.error);
        }
    }
}
