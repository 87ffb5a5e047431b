//! The lock and the locale around a driver's name cache.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, PoisonError};
use std::time::{Duration, Instant};

use crate::deadline;
use crate::os::CLocale;
use crate::sync::Mutex;

/// How long the lock's holder may make no progress before others go on without the lock.
const PATIENCE: Duration = Duration::from_secs(1);

/// What we know of the per-PID cache that WSL's driver fills whenever processes are listed.
pub(crate) struct NameCache {
    exists: AtomicBool,
    lock: Mutex<Lock>,
    released: Condvar,
}

/// A fair, re-entrant lock whose waiters can see how its holder is getting on.
struct Lock {
    /// The holder, and then those who wait.
    queue: VecDeque<Thread>,
    /// When the holder last began something.
    since: Instant,
    /// The GPU that it was about.
    gpu: Option<u32>,
}

/// Tells living threads apart. Unlike a `ThreadId`, it can be had while a thread is ending.
#[derive(Clone, Copy, PartialEq)]
struct Thread(usize);

/// Keeps this thread in the C locale and, unless its holder is stuck, holds the lock.
pub(crate) struct Guard<'a> {
    _locale: CLocale,
    held: Option<Held<'a>>,
    /// The GPU on which the lock's holder is stuck.
    pub stuck_gpu: Option<u32>,
}

struct Held<'a> {
    cache: &'a NameCache,
    is_outermost: bool,
}

impl NameCache {
    pub fn new(exists: bool) -> NameCache {
        let lock = Lock { queue: VecDeque::new(), since: Instant::now(), gpu: None };
        NameCache { exists: exists.into(), lock: Mutex::new(lock), released: Condvar::new() }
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
        if self.exists() { self.guard() } else { Guard::new(None, None) }
    }

    /// The guard for priming and reading.
    pub fn guard(&self) -> Guard<'_> {
        // Under a deadline, most of the time must be left for the work itself.
        let patience =
            deadline::current().map_or(PATIENCE, |deadline| PATIENCE.min(deadline.remaining() / 4));
        let (us, mut lock) = (Thread::current(), self.lock.lock());
        let is_outermost = lock.queue.front() != Some(&us);
        if lock.queue.is_empty() {
            lock.begin(None);
        }
        lock.queue.extend(is_outermost.then_some(us));
        while lock.queue.front() != Some(&us) {
            let wait = patience.saturating_sub(lock.since.elapsed());
            if wait.is_zero() {
                lock.queue.retain(|&thread| thread != us);
                let stuck_gpu = lock.gpu;
                drop(lock);
                workaround!("the holder of the name lock is stuck; going on without it");
                return Guard::new(None, stuck_gpu);
            }
            lock = self.released.wait_timeout(lock, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
        Guard::new(Some(Held { cache: self, is_outermost }), None)
    }
}

impl Lock {
    fn begin(&mut self, gpu: Option<u32>) {
        (self.since, self.gpu) = (Instant::now(), gpu);
    }
}

impl Thread {
    fn current() -> Thread {
        thread_local!(static MARK: u8 = const { 0 });
        Thread(MARK.with(|mark| std::ptr::from_ref(mark).addr()))
    }
}

impl<'a> Guard<'a> {
    fn new(held: Option<Held<'a>>, stuck_gpu: Option<u32>) -> Guard<'a> {
        Guard { _locale: CLocale::enter(), held, stuck_gpu }
    }

    /// Shows those who wait that we are alive, and which GPU to avoid if that changes.
    pub fn touching(&self, gpu: Option<u32>) {
        if let Some(held) = &self.held {
            held.cache.lock.lock().begin(gpu);
        }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        let mut lock = self.cache.lock.lock();
        lock.begin(None);
        if self.is_outermost {
            lock.queue.pop_front();
            self.cache.released.notify_all();
        }
    }
}
