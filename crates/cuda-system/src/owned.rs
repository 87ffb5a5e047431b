//! Things allocated in the driver.

use crate::{Result, System};

/// An event set or a sample. It keeps its session open, and is not freed in a forked child, where
/// it is the parent's.
#[derive(Debug)]
pub(crate) struct Owned<T> {
    /// One item, until it is dropped.
    object: Vec<T>,
    system: System,
}

impl<T> Owned<T> {
    pub fn new(system: &System, object: T) -> Owned<T> {
        Owned { object: vec![object], system: system.clone() }
    }

    pub fn get(&self) -> Result<&T> {
        self.system.session.library().map(|_| &self.object[0])
    }

    pub fn get_mut(&mut self) -> Result<&mut T> {
        self.system.session.library().map(|_| &mut self.object[0])
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        if self.get().is_err() {
            std::mem::forget(self.object.pop());
        }
    }
}
