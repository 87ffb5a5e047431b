//! The functions that need no set-up, and the session behind them.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::session::Session;
use crate::{CudaVersion, Result, System, global, name};

thread_local! {
    static SCOPED: RefCell<Option<System>> = const { RefCell::new(None) };
}

/// The system of the innermost [`System::scope`] on this thread.
#[inline]
pub(crate) fn scoped() -> Option<System> {
    SCOPED.try_with(|scoped| scoped.borrow().clone()).ok()?
}

impl System {
    /// Runs `work` with this thread's free functions and [`System::new`] pointed at this system.
    /// That reaches into [`within`](System::within) and [`device_within`](System::device_within),
    /// but not into other threads, those that `work` starts included.
    ///
    /// ```
    /// fn label(pid: u32) -> String {
    ///     cuda_system::process_name(pid).unwrap_or_else(|_| format!("pid {pid}"))
    /// }
    ///
    /// let system = cuda_system::System::from_library(nvml_mock::Mock::builtin("wsl")?.library())?;
    /// assert_eq!(system.scope(|| [label(4242), label(1)]), ["python3", "pid 1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<System>);
        impl Drop for Restore {
            fn drop(&mut self) {
                SCOPED.replace(self.0.take());
            }
        }
        let _restore = Restore(SCOPED.replace(Some(self.clone())));
        work()
    }
}

/// Runs `work` on the scoped session, or else on the shared one, which `start` opens if need be.
#[inline]
fn with_session<T>(
    start: impl FnOnce() -> Result<System>,
    work: impl FnOnce(&Arc<Session>) -> Result<T>,
) -> Result<T> {
    if let Some(system) = scoped() {
        return work(&system.session);
    }
    let held = &global::get().held;
    // This load writes to no memory that other threads share, so lookups scale.
    if let Some(session) = &*held.load() {
        return work(session);
    }
    let session = start()?.session;
    held.store(Some(Arc::clone(&session)));
    work(&session)
}

fn with_system<T>(
    start: impl FnOnce() -> Result<System>,
    work: impl FnOnce(System) -> Result<T>,
) -> Result<T> {
    with_session(start, |session| work(System { session: Arc::clone(session) }))
}

/// A process's name. It needs no set-up, and works on any thread and in any locale.
///
/// On Linux this is `argv[0]`, whole, for any process; it takes one driver call, no lock and no
/// GPU. On WSL it is the executable's file name, for a process that is on a GPU, and comes from
/// [`get_process_name`]'s sequence. A process chooses its own name: escape it before you print it.
///
/// ```
/// # cuda_system::System::from_library(nvml_mock::Mock::builtin("h100")?.library())?.scope(|| {
/// assert_eq!(cuda_system::process_name(644)?, "/usr/bin/python3");
///
/// let error = cuda_system::process_name(99999).unwrap_err();
/// assert_eq!(error.kind(), cuda_system::ErrorKind::NotFound);
/// # Ok::<(), cuda_system::Error>(()) })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// - [`NotFound`](crate::ErrorKind::NotFound): there is no such process.
/// - [`Zombie`](crate::ErrorKind::Zombie): it has ended, or is a kernel thread.
/// - [`NoPermission`](crate::ErrorKind::NoPermission): the driver refuses to say.
/// - [`InvalidText`](crate::ErrorKind::InvalidText): the name is not text; see [`process_name_bytes`].
/// - [`LimitExceeded`](crate::ErrorKind::LimitExceeded): it is beyond [`MAX_NAME_BYTES`](crate::MAX_NAME_BYTES).
/// - As [`System::new`], on the first call.
#[doc(alias = "nvmlSystemGetProcessName")]
pub fn process_name(pid: u32) -> Result<String> {
    with_session(System::new, |session| name::text(session, pid, name::usual(session, pid)?))
}

/// As [`process_name`], without decoding: any name comes back whole.
///
/// # Errors
/// As [`process_name`], but never `InvalidText`.
pub fn process_name_bytes(pid: u32) -> Result<Vec<u8>> {
    with_session(System::new, |session| name::usual(session, pid))
}

/// As [`process_name`], but gives up after `timeout`, which covers starting NVML too.
///
/// # Errors
/// As [`process_name`], or [`Timeout`](crate::ErrorKind::Timeout), which names the stuck call.
pub fn process_name_within(pid: u32, timeout: Duration) -> Result<String> {
    let start = Instant::now();
    with_system(
        || System::builder().build_within(timeout),
        |system| system.process_name_within(pid, timeout.saturating_sub(start.elapsed())),
    )
}

/// A process's name, always by the sequence that WSL needs. Prefer [`process_name`], which gives
/// the same answer and runs the sequence only where it must.
///
/// It takes the driver's lock, switches this thread to the C locale, lists each GPU's compute
/// processes, and reads the name. For a PID that is still unknown it tries the graphics, MPS and
/// MIG lists. If the lock's holder has been stuck for a second, it goes on without the lock.
///
/// # Errors
/// As [`process_name`]. If the name is unknown and a list failed, the error is that list's.
pub fn get_process_name(pid: u32) -> Result<String> {
    with_system(System::new, |system| system.get_process_name(pid))
}

/// The driver's version, such as `580.178.04`.
///
/// # Errors
/// As [`System::new`] and [`System::driver_version`].
pub fn driver_version() -> Result<String> {
    with_system(System::new, |system| system.driver_version())
}

/// The NVML library's version, such as `13.580.178.04`.
///
/// # Errors
/// As [`System::new`] and [`System::nvml_version`].
pub fn nvml_version() -> Result<String> {
    with_system(System::new, |system| system.nvml_version())
}

/// The newest CUDA that the driver runs.
///
/// # Errors
/// As [`System::new`] and [`System::cuda_version`].
pub fn cuda_version() -> Result<CudaVersion> {
    with_system(System::new, |system| system.cuda_version())
}

/// Lets go of the session that the free functions share, so that a GPU can be reset.
///
/// NVML shuts down once no [`System`], device or running call has it either. The next free
/// function starts it again.
#[doc(alias = "nvmlShutdown")]
pub fn release() {
    global::get().held.store(None);
}
