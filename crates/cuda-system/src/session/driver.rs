//! What every session on one driver shares.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use nvml_raw::Library;
use nvml_raw::internal::NativeHost;

use super::fork::PerProcess;
use super::slots::Slots;
use crate::exec::Executor;
use crate::host::Host;
use crate::sync::Mutex;

/// There is one for the real driver, however many copies of its library load, and one for each mock.
pub(crate) struct Driver {
    pub host: Host,
    pub executor: Executor,
    pub slots: Slots,
    /// How many sessions have been started on it.
    pub sessions: AtomicUsize,
    has_name_cache: AtomicBool,
    substitute: Option<Library>,
}

struct Drivers {
    native: Arc<Driver>,
    substitutes: Mutex<Vec<Weak<Driver>>>,
}

static DRIVERS: PerProcess<Drivers> = PerProcess::new();

impl Default for Drivers {
    fn default() -> Drivers {
        let native = Arc::new(Driver::new(Host::new(Arc::new(NativeHost)), None));
        Drivers { native, substitutes: Mutex::default() }
    }
}

impl Driver {
    fn new(host: Host, substitute: Option<Library>) -> Driver {
        let has_name_cache = AtomicBool::new(host.is_wsl() || host.is_windows());
        let (executor, slots, sessions) = Default::default();
        Driver { host, executor, slots, sessions, has_name_cache, substitute }
    }

    /// The driver behind a library; the real one if none is given.
    pub fn of(library: Option<&Library>) -> Arc<Driver> {
        let drivers = DRIVERS.get();
        let Some((library, host)) = library.and_then(|library| Some((library, library.host()?)))
        else {
            return Arc::clone(&drivers.native);
        };
        // Made before the lock is taken, because a mock's files may be slow.
        let fresh = Arc::new(Driver::new(Host::new(Arc::clone(host)), Some(library.clone())));
        let mut known = drivers.substitutes.lock();
        known.retain(|driver| driver.strong_count() > 0);
        let is_ours = |driver: &Arc<Driver>| {
            driver.substitute.as_ref().is_some_and(|other| other.ptr_eq(library))
        };
        // Dropping another mock's last reference can end a session, which must not happen under the lock.
        let alive: Vec<_> = known.iter().filter_map(Weak::upgrade).collect();
        let driver = alive.iter().find(|driver| is_ours(driver)).cloned().unwrap_or_else(|| {
            known.push(Arc::downgrade(&fresh));
            fresh
        });
        drop(known);
        driver
    }

    /// Whether it answers process names from a cache that the process lists fill, as WSL's does.
    #[inline]
    pub fn has_name_cache(&self) -> bool {
        self.has_name_cache.load(Ordering::Relaxed)
    }

    /// From now on every lookup primes the cache, or a recycled PID would get its earlier owner's name.
    pub fn note_name_cache(&self) {
        workaround!("this driver caches process names");
        self.has_name_cache.store(true, Ordering::Relaxed);
    }
}
