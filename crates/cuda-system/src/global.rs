//! The process-wide state, which a forked child starts afresh.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, Ordering};
use std::sync::{Arc, Weak};

use arc_swap::ArcSwapOption;

use crate::driver::Driver;
use crate::os;
use crate::session::Session;
use crate::sync::Mutex;

pub(crate) struct Global {
    /// The real driver.
    pub native: Arc<Driver>,
    /// The mocks in use.
    pub substitutes: Mutex<Vec<Weak<Driver>>>,
    /// The session that `System::new` shares. It is locked while one is being started.
    pub default_session: Mutex<Weak<Session>>,
    /// The free functions' hold on that session.
    pub held: ArcSwapOption<Session>,
}

/// Null, or a leaked `Box`.
static CURRENT: AtomicPtr<Global> = AtomicPtr::new(ptr::null_mut());
static FORKS: AtomicU32 = AtomicU32::new(0);
static WATCHING_FORKS: AtomicBool = AtomicBool::new(false);

/// A number that differs between a process and its forked children.
#[inline]
pub(crate) fn generation() -> u32 {
    FORKS.load(Ordering::Relaxed)
}

#[inline]
pub(crate) fn get() -> &'static Global {
    // SAFETY: what `CURRENT` points to is never freed.
    unsafe { CURRENT.load(Ordering::Acquire).as_ref() }.unwrap_or_else(create)
}

/// Takes no lock, since a `fork` on another thread would leave the child with it held.
#[cold]
fn create() -> &'static Global {
    // Racing threads may both register the handler, which does no harm.
    if !WATCHING_FORKS.load(Ordering::Acquire) {
        os::after_fork_in_child(forget_the_parent);
        WATCHING_FORKS.store(true, Ordering::Release);
    }
    let fresh = Box::into_raw(Box::new(Global {
        native: Arc::new(Driver::native()),
        substitutes: Mutex::default(),
        default_session: Mutex::default(),
        held: ArcSwapOption::empty(),
    }));
    if CURRENT
        .compare_exchange(ptr::null_mut(), fresh, Ordering::AcqRel, Ordering::Acquire)
        .is_err()
    {
        // SAFETY: another thread won, so nobody has seen `fresh`.
        drop(unsafe { Box::from_raw(fresh) });
    }
    get()
}

/// The parent's state is abandoned whole: its locks may be held by threads that the child lacks.
extern "C" fn forget_the_parent() {
    CURRENT.store(ptr::null_mut(), Ordering::Release);
    FORKS.fetch_add(1, Ordering::Relaxed);
}
