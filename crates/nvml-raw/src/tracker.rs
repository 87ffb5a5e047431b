//! Which call a thread is in, for watchdogs.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

thread_local! {
    /// Null, or the tracker whose `track` is running on this thread.
    static ACTIVE: Cell<*const Tracker> = const { Cell::new(ptr::null()) };
}

/// Lets one thread see which NVML function another is in, so that a watchdog can name a call that
/// never returns. It observes and changes nothing.
#[derive(Debug, Default)]
pub struct Tracker {
    /// Null, or a `&'static &'static str`.
    function: AtomicPtr<&'static str>,
}

impl Tracker {
    /// A tracker that has seen nothing.
    pub fn new() -> Tracker {
        Tracker::default()
    }

    /// Runs `work`, noting each call that it makes through this crate on this thread.
    pub fn track<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(*const Tracker);
        impl Drop for Restore {
            fn drop(&mut self) {
                ACTIVE.set(self.0);
            }
        }
        let _restore = Restore(ACTIVE.replace(self));
        work()
    }

    /// The function that the tracked thread is in right now.
    pub fn current(&self) -> Option<&'static str> {
        // SAFETY: `note` only stores null or a `'static` reference.
        unsafe { self.function.load(Ordering::Acquire).as_ref() }.copied()
    }
}

/// Marks the end of a call when dropped.
pub(crate) struct Entered(());

#[inline]
pub(crate) fn enter(function: &'static &'static str) -> Entered {
    note(ptr::from_ref(function).cast_mut());
    Entered(())
}

impl Drop for Entered {
    #[inline]
    fn drop(&mut self) {
        note(ptr::null_mut());
    }
}

#[inline]
fn note(function: *mut &'static str) {
    // SAFETY: a tracker is in `ACTIVE` only while `track` borrows it, further up this stack.
    if let Some(tracker) = unsafe { ACTIVE.get().as_ref() } {
        tracker.function.store(function, Ordering::Release);
    }
}
