//! One start of NVML, which every handle shares.

use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use nvml_raw::Library;

use crate::deadline::{Deadline, Lane};
use crate::device::Handle;
use crate::driver::Driver;
use crate::events::DriverWatch;
use crate::process::{PidTrust, Users};
use crate::sync::Mutex;
use crate::{CudaVersion, Error, ErrorKind, Result, global};

/// How long a drop waits for the shutdown, in a program that uses deadlines.
const SHUTDOWN_WAIT: Duration = Duration::from_millis(250);

pub(crate) struct Session {
    library: Library,
    generation: u32,
    pub driver: Arc<Driver>,
    /// The GPUs seen so far, by index.
    pub handles: Mutex<HashMap<u32, Arc<Handle>>>,
    pub driver_version: OnceLock<String>,
    pub cuda_version: OnceLock<CudaVersion>,
    pub pids: PidTrust,
    pub users: Users,
    /// Not dropped in a forked child, where it is the parent's.
    pub driver_watch: ManuallyDrop<Mutex<DriverWatch>>,
}

impl Session {
    /// Takes over one successful `nvmlInit` of `library`.
    pub fn new(library: Library, driver: Arc<Driver>, host_proc: Option<PathBuf>) -> Session {
        Session {
            library,
            generation: global::generation(),
            driver,
            handles: Mutex::default(),
            driver_version: OnceLock::new(),
            cuda_version: OnceLock::new(),
            pids: PidTrust::new(host_proc),
            users: Users::default(),
            driver_watch: ManuallyDrop::default(),
        }
    }

    /// The library, unless this is a forked child. Check it before taking any of the session's locks.
    #[inline]
    pub fn library(&self) -> Result<&Library> {
        if self.generation == global::generation() { Ok(&self.library) } else { Err(forked()) }
    }
}

#[cold]
fn forked() -> Error {
    Error::new(ErrorKind::Forked, "this handle belongs to the parent process")
        .with_advice("make a new `System` after a fork")
}

impl Drop for Session {
    fn drop(&mut self) {
        let Ok(library) = self.library().cloned() else { return };
        let watch = std::mem::take(&mut *self.driver_watch.lock());
        #[allow(unsafe_code)]
        let shut_down = move || {
            drop(watch);
            // SAFETY: this gives back our own start, and every handle and call of ours holds the
            // session. Other users of NVML in the process hold a start of their own, as NVML requires.
            Ok(unsafe { library.shutdown() }?)
        };
        // A program that guards against hangs must not hang here. No other is given a thread.
        let workers = &self.driver.workers;
        let result = if workers.ever_used() {
            workers.run(Lane::Shutdown, Deadline::after(SHUTDOWN_WAIT), shut_down)
        } else {
            shut_down()
        };
        if let Err(error) = result {
            workaround!("cannot end the session: {error}");
        }
    }
}
