//! What every session on one driver shares.

use std::sync::{Arc, Weak};

use nvml_raw::Library;

use crate::deadline::Workers;
use crate::host::Host;
use crate::name::NameCache;
use crate::{global, os};

/// There is one for the real driver, however many copies of its library load, and one for each mock.
pub(crate) struct Driver {
    pub host: Host,
    pub name_cache: NameCache,
    pub workers: Arc<Workers>,
    substitute: Option<Library>,
}

impl Driver {
    fn new(host: Host, substitute: Option<Library>) -> Driver {
        let name_cache = NameCache::new(host.is_wsl() || host.is_windows());
        Driver { host, name_cache, workers: Arc::default(), substitute }
    }

    pub fn native() -> Driver {
        Driver::new(Host::new(Arc::new(os::Native)), None)
    }

    /// The driver behind a library; the real one if none is given.
    pub fn of(library: Option<&Library>) -> Arc<Driver> {
        let global = global::get();
        let Some((library, host)) = library.and_then(|library| Some((library, library.host()?)))
        else {
            return Arc::clone(&global.native);
        };
        // Made before the lock is taken, because a mock's files may be slow.
        let fresh = Arc::new(Driver::new(Host::new(Arc::clone(host)), Some(library.clone())));
        let mut known = global.substitutes.lock();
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
}
