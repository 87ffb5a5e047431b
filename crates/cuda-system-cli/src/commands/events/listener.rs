//! A thread for each source of events, so that one that fails or hangs silences no other.

use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use cuda_system::raw::Tracker;
use cuda_system::{Error, Result};

use super::line::Line;

/// The longest that one wait in the driver should take. A longer one has hung.
pub const TURN: Duration = Duration::from_millis(250);

pub struct Listener {
    /// Its GPU, or `None` for the kernel driver.
    pub gpu: Option<u32>,
    shared: Arc<Shared>,
    has_failed: bool,
}

#[derive(Default)]
struct Shared {
    tracker: Tracker,
    state: Mutex<State>,
}

#[derive(Default)]
enum State {
    #[default]
    Between,
    WaitingSince(Instant),
    Failed(Error),
}

impl Listener {
    /// Sends what `wait` gives, until that fails or nobody reads.
    pub fn start(
        gpu: Option<u32>,
        lines: SyncSender<Line>,
        mut wait: impl FnMut(Duration) -> Result<Option<Line>> + Send + 'static,
    ) -> io::Result<Listener> {
        let shared = Arc::new(Shared::default());
        let theirs = Arc::clone(&shared);
        thread::Builder::new().name("events".to_owned()).spawn(move || {
            loop {
                *theirs.state() = State::WaitingSince(Instant::now());
                let line = match theirs.tracker.track(|| wait(TURN)) {
                    Ok(line) => line,
                    Err(error) => return *theirs.state() = State::Failed(error),
                };
                *theirs.state() = State::Between;
                if line.is_some_and(|line| lines.send(line).is_err()) {
                    return;
                }
            }
        })?;
        Ok(Listener { gpu, shared, has_failed: false })
    }

    /// Why it hears nothing, if that is new. One that has hung may come back.
    pub fn new_failure(&mut self, timeout: Duration) -> Option<String> {
        let failure = match &*self.shared.state() {
            State::Failed(error) => Some(error.to_string()),
            State::WaitingSince(start) if start.elapsed() > timeout.saturating_add(TURN) => {
                let call = self.shared.tracker.current().unwrap_or("the driver");
                Some(format!("{call} did not return within {timeout:?}"))
            }
            _ => None,
        };
        let is_known = std::mem::replace(&mut self.has_failed, failure.is_some());
        let source = self.gpu.map_or("the kernel driver".to_owned(), |gpu| format!("GPU {gpu}"));
        failure.filter(|_| !is_known).map(|why| format!("cannot watch {source} any more: {why}"))
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
