//! Asks on threads that can be left behind, and keeps what they learnt before they hung.

use std::sync::Arc;
use std::time::{Duration, Instant};

use nvml_raw::Tracker;
use parking_lot::{Condvar, Mutex};

use crate::locale;
use crate::queries::METRICS_INTERVAL;

/// How many jobs run side by side.
const WIDTH: usize = 64;

/// One thread's work.
pub(super) struct Job<T> {
    state: Mutex<State<T>>,
    finished: Condvar,
    tracker: Tracker,
}

struct State<T> {
    notes: T,
    last_heard: Instant,
    done: bool,
}

impl<T> Job<T> {
    /// Writes something down, which also shows that the thread lives. It must not call the driver.
    pub fn note<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let mut state = self.state.lock();
        state.last_heard = Instant::now();
        change(&mut state.notes)
    }
}

/// Runs `work` on each input. Returns each job's notes, and the call that it is stuck in if it has
/// been silent for `timeout`.
pub(super) fn watch<T: Clone + Send + 'static, Input: Send + 'static>(
    timeout: Duration,
    inputs: impl IntoIterator<Item = (T, Input)>,
    work: fn(&Job<T>, Input),
) -> Vec<(T, Option<&'static str>)> {
    let mut inputs = inputs.into_iter().peekable();
    let mut results = Vec::new();
    while inputs.peek().is_some() {
        let jobs: Vec<_> =
            inputs.by_ref().take(WIDTH).map(|(notes, input)| start(notes, input, work)).collect();
        results
            .extend(jobs.iter().map(|job| finish(job, timeout.saturating_add(METRICS_INTERVAL))));
    }
    results
}

fn start<T: Send + 'static, Input: Send + 'static>(
    notes: T,
    input: Input,
    work: fn(&Job<T>, Input),
) -> Arc<Job<T>> {
    let state = Mutex::new(State { notes, last_heard: Instant::now(), done: false });
    let job = Arc::new(Job { state, finished: Condvar::new(), tracker: Tracker::new() });
    let theirs = Arc::clone(&job);
    // A thread that cannot be started is never heard from, and so is reported.
    let _ = std::thread::Builder::new().name("nvml-record".to_owned()).spawn(move || {
        locale::in_c(|| theirs.tracker.track(|| work(&theirs, input)));
        theirs.state.lock().done = true;
        theirs.finished.notify_one();
    });
    job
}

fn finish<T: Clone>(job: &Job<T>, patience: Duration) -> (T, Option<&'static str>) {
    let mut state = job.state.lock();
    while let Some(left) = patience.checked_sub(state.last_heard.elapsed()).filter(|_| !state.done)
    {
        job.finished.wait_for(&mut state, left);
    }
    let stuck =
        (!state.done).then(|| job.tracker.current().unwrap_or("a call to the operating system"));
    (state.notes.clone(), stuck)
}
