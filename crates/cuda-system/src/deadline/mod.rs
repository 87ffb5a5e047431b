//! Deadlines. A driver call cannot be cancelled, so it is made on a worker that can be left behind.

mod lane;
mod workers;

use std::time::{Duration, Instant};

pub(crate) use lane::Lane;
pub(crate) use workers::{Workers, current, doing};

use crate::{Device, ErrorKind, Result, System, free};

/// When a caller stops waiting.
#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    start: Instant,
    timeout: Duration,
}

impl Deadline {
    pub fn after(timeout: Duration) -> Deadline {
        Deadline { start: Instant::now(), timeout }
    }

    pub fn remaining(self) -> Duration {
        self.timeout.saturating_sub(self.start.elapsed())
    }

    pub fn has_passed(self) -> bool {
        self.remaining().is_zero()
    }
}

impl System {
    /// As the free function [`process_name_within`](crate::process_name_within).
    ///
    /// # Errors
    /// As the free function.
    pub fn process_name_within(&self, pid: u32, timeout: Duration) -> Result<String> {
        self.session.library()?;
        let (deadline, driver) = (Deadline::after(timeout), &self.session.driver);
        let look_up = move |system: &System| system.process_name(pid);
        if driver.name_cache.exists() {
            // Priming may get stuck on a GPU that the process is not on. A second lookup avoids it.
            for lane in [Lane::Process(pid), Lane::ProcessAgain(pid)] {
                let half = Deadline::after(deadline.remaining() / 2);
                let free = driver.workers.check_overdue(lane);
                match free.and_then(|()| self.on_lane(lane, half, look_up)) {
                    Err(error) if error.kind() == ErrorKind::Timeout => {}
                    result => return result,
                }
            }
        }
        self.on_lane(Lane::Process(pid), deadline, look_up)
    }

    /// Runs any queries on one GPU, its lookup included, and gives up after `timeout`.
    ///
    /// They run on a thread of the library's, one piece of work at a time for each GPU. A GPU that
    /// hangs therefore keeps one thread however often it is asked, and answers again once it recovers.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let mock = nvml_mock::Mock::builtin("h100")?;
    /// let system = cuda_system::System::from_library(mock.library())?;
    /// mock.add_fault(nvml_mock::Fault::hang().function("nvmlDeviceGetMemoryInfo"));
    ///
    /// let error = system.device_within(0, Duration::from_millis(500), |gpu| gpu.memory()).unwrap_err();
    /// assert_eq!(error.function(), Some("nvmlDeviceGetMemoryInfo_v2"));
    /// # mock.clear_faults();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`System::device`] and `work`, or [`Timeout`](crate::ErrorKind::Timeout), which names the stuck call.
    pub fn device_within<T: Send + 'static>(
        &self,
        index: u32,
        timeout: Duration,
        work: impl FnOnce(&Device) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.for_caller(Some(index), timeout, move |system| work(&system.device(index)?))
    }

    /// As [`device_within`](System::device_within), for work that is about no one GPU. All such
    /// work on a driver takes turns on one thread.
    ///
    /// # Errors
    /// As `work`, or [`Timeout`](crate::ErrorKind::Timeout), which names the stuck call.
    pub fn within<T: Send + 'static>(
        &self,
        timeout: Duration,
        work: impl FnOnce(&System) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.for_caller(None, timeout, work)
    }

    /// Runs a caller's closure, inside the caller's [`scope`](System::scope).
    fn for_caller<T: Send + 'static>(
        &self,
        gpu: Option<u32>,
        timeout: Duration,
        work: impl FnOnce(&System) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let scoped = free::scoped();
        self.on_lane(Lane::Caller(gpu), Deadline::after(timeout), move |system| match scoped {
            Some(scoped) => scoped.scope(|| work(system)),
            None => work(system),
        })
    }

    pub(crate) fn on_lane<T: Send + 'static>(
        &self,
        lane: Lane,
        deadline: Deadline,
        work: impl FnOnce(&System) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.session.library()?;
        let system = self.clone();
        self.session.driver.workers.run(lane, deadline, move || work(&system))
    }

    /// Runs a step that can block for one process's or one user's sake. Under a deadline it gets
    /// a lane of its own and a share of the time, so that it cannot take its GPU down with it.
    pub(crate) fn aside<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce(&System) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        workers::with_share(|share| {
            let Some(share) = share else { return work(self) };
            self.session.driver.workers.check_overdue(lane)?;
            self.on_lane(lane, share, work)
        })
    }
}
