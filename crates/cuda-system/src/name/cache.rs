//! The lock and the locale around a driver's name cache.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, ReentrantMutex, ReentrantMutexGuard};

use crate::deadline;
use crate::os::CLocale;

/// How long the lock's holder may make no progress before others go on without the lock.
const PATIENCE: Duration = Duration::from_secs(1);

/// What we know of the per-PID cache that WSL's driver fills whenever processes are listed.
pub(crate) struct NameCache {
    exists: AtomicBool,
    lock: ReentrantMutex<()>,
    progress: Mutex<Option<Progress>>,
}

/// What the lock's holder last began.
#[derive(Clone, Copy)]
struct Progress {
    since: Instant,
    gpu: Option<u32>,
}

/// Keeps this thread in the C locale and, unless its holder is stuck, holds the lock.
pub(crate) struct Guard<'a> {
    _locale: CLocale,
    held: Option<Held<'a>>,
    /// The GPU on which the lock's holder is stuck.
    pub stuck_gpu: Option<u32>,
}

struct Held<'a> {
    cache: &'a NameCache,
    outer: Option<Progress>,
    _lock: ReentrantMutexGuard<'a, ()>,
}

impl NameCache {
    pub fn new(exists: bool) -> NameCache {
        NameCache {
            exists: exists.into(),
            lock: ReentrantMutex::new(()),
            progress: Mutex::new(None),
        }
    }

    #[inline]
    pub fn exists(&self) -> bool {
        self.exists.load(Ordering::Relaxed)
    }

    /// From now on every lookup primes, or a recycled PID would get its earlier owner's name.
    pub fn discovered(&self) {
        workaround!("this driver caches process names");
        self.exists.store(true, Ordering::Relaxed);
    }

    /// The guard for a listing. It takes the locale even where no cache is known: that is nearly
    /// free, and spares a cache that we have not noticed yet.
    pub fn guard_listing(&self) -> Guard<'_> {
        if self.exists() {
            self.guard()
        } else {
            Guard { _locale: CLocale::enter(), held: None, stuck_gpu: None }
        }
    }

    /// The guard for priming and reading.
    pub fn guard(&self) -> Guard<'_> {
        // Under a deadline, most of the time must be left for the work itself.
        let patience =
            deadline::current().map_or(PATIENCE, |deadline| PATIENCE.min(deadline.remaining() / 4));
        let mut wait = Duration::ZERO;
        loop {
            if let Some(lock) = self.lock.try_lock_for(wait) {
                let outer =
                    self.progress.lock().replace(Progress { since: Instant::now(), gpu: None });
                let held = Some(Held { cache: self, outer, _lock: lock });
                return Guard { _locale: CLocale::enter(), held, stuck_gpu: None };
            }
            let progress = *self.progress.lock();
            wait = patience.saturating_sub(
                progress.map_or(Duration::ZERO, |progress| progress.since.elapsed()),
            );
            if wait.is_zero() {
                workaround!("the holder of the name lock is stuck; going on without it");
                let stuck_gpu = progress.and_then(|progress| progress.gpu);
                return Guard { _locale: CLocale::enter(), held: None, stuck_gpu };
            }
        }
    }
}

impl Guard<'_> {
    /// Shows those who wait that we are alive, and which GPU to avoid if that changes.
    pub fn touching(&self, gpu: Option<u32>) {
        if let Some(held) = &self.held {
            *held.cache.progress.lock() = Some(Progress { since: Instant::now(), gpu });
        }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        *self.cache.progress.lock() =
            self.outer.map(|outer| Progress { since: Instant::now(), ..outer });
    }
}
