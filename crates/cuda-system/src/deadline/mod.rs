//! Deadlines. A driver call cannot be cancelled, so it is made on a worker that can be left behind.

mod workers;

use std::time::{Duration, Instant};

pub(crate) use workers::{Lane, Workers, current, doing};

use crate::{Device, Result, System};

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
        self.on_lane(Lane::Process(pid), Deadline::after(timeout), move |system| {
            system.process_name(pid)
        })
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
        self.on_lane(Lane::Gpu(index), Deadline::after(timeout), move |system| {
            work(&system.device(index)?)
        })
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
        self.on_lane(Lane::Caller, Deadline::after(timeout), work)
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
        let Some(deadline) = current() else { return work(self) };
        let share = if self.session.driver.workers.is_overdue(lane) { 32 } else { 2 };
        self.on_lane(lane, Deadline::after(deadline.remaining() / share), work)
    }
}
