//! Asks on threads that can be left behind, and keeps what they learnt before they hung.

use std::sync::Arc;
use std::time::{Duration, Instant};

use nvml_raw::Tracker;
use parking_lot::{Condvar, Mutex};

use crate::locale;
use crate::queries::METRICS_INTERVAL;

/// How many jobs run side by side.
const WIDTH: usize = 64;
/// How often a job is run at most. Each run that hangs costs the timeout and a thread.
const RUNS: usize = 4;

/// One thread's work.
pub(super) struct Job<T> {
    state: Mutex<State<T>>,
    finished: Condvar,
    tracker: Tracker,
    /// The steps that hung in earlier runs.
    skipped: Vec<&'static str>,
}

#[derive(Clone)]
struct State<T> {
    notes: T,
    last_heard: Instant,
    done: bool,
    /// The step that it is in, and how often it has entered or left one.
    step: Option<&'static str>,
    steps: usize,
}

/// What a job's furthest run learnt.
pub(super) struct Outcome<T> {
    pub notes: T,
    /// The calls that never returned.
    pub hangs: Vec<&'static str>,
    /// Whether it came to its end, if need be by going round those calls.
    pub is_finished: bool,
}

impl<T> Job<T> {
    /// Writes something down, which also shows that the thread lives. It must not call the driver.
    pub fn note<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let mut state = self.state.lock();
        state.last_heard = Instant::now();
        change(&mut state.notes)
    }

    /// Runs a part that the job can do without. If it hangs, the job starts again, and then every
    /// step of this name gives `None`.
    pub fn step<R>(&self, name: &'static str, work: impl FnOnce() -> R) -> Option<R> {
        let enter = |step: Option<&'static str>| {
            let mut state = self.state.lock();
            (state.steps, state.last_heard) = (state.steps + 1, Instant::now());
            std::mem::replace(&mut state.step, step)
        };
        let outer = enter(Some(name));
        let result = (!self.skipped.contains(&name)).then(work);
        enter(outer);
        result
    }
}

/// Runs `work` on each input. A job that has been silent for `timeout` has hung.
pub(super) fn watch<T: Clone + Send + 'static, Input: Clone + Send + 'static>(
    timeout: Duration,
    inputs: impl IntoIterator<Item = (T, Input)>,
    work: fn(&Job<T>, Input),
) -> Vec<Outcome<T>> {
    let inputs: Vec<_> = inputs.into_iter().collect();
    let blank = |(notes, _): &(T, _)| Outcome {
        notes: notes.clone(),
        hangs: Vec::new(),
        is_finished: false,
    };
    let mut outcomes: Vec<_> = inputs.iter().map(blank).collect();
    // Each job's place, the steps that it is to skip, and how far it has come before.
    let mut pending: Vec<_> = (0..inputs.len()).map(|at| (at, Vec::new(), 0)).collect();
    for _ in 0..RUNS {
        for batch in std::mem::take(&mut pending).chunks(WIDTH) {
            let jobs: Vec<_> = batch
                .iter()
                .map(|(at, skipped, _)| start(inputs[*at].clone(), skipped.clone(), work))
                .collect();
            for (job, &(at, _, least)) in jobs.iter().zip(batch) {
                let (state, stuck) = finish(job, timeout.saturating_add(METRICS_INTERVAL));
                // What answered before has stopped, so the earlier run is all that there is.
                if state.steps < least {
                    continue;
                }
                let outcome = &mut outcomes[at];
                (outcome.notes, outcome.is_finished) = (state.notes, state.done);
                outcome.hangs.extend(stuck.filter(|call| !outcome.hangs.contains(call)));
                if let Some(step) = state.step {
                    pending.push((at, [&job.skipped[..], &[step]].concat(), state.steps));
                }
            }
        }
    }
    outcomes
}

fn start<T: Send + 'static, Input: Send + 'static>(
    (notes, input): (T, Input),
    skipped: Vec<&'static str>,
    work: fn(&Job<T>, Input),
) -> Arc<Job<T>> {
    let state = State { notes, last_heard: Instant::now(), done: false, step: None, steps: 0 };
    let (state, finished, tracker) = (Mutex::new(state), Condvar::new(), Tracker::new());
    let job = Arc::new(Job { state, finished, tracker, skipped });
    let theirs = Arc::clone(&job);
    // A thread that cannot be started is never heard from, and so is reported.
    let _ = std::thread::Builder::new().name("nvml-record".to_owned()).spawn(move || {
        locale::in_c(|| theirs.tracker.track(|| work(&theirs, input)));
        theirs.state.lock().done = true;
        theirs.finished.notify_one();
    });
    job
}

fn finish<T: Clone>(job: &Job<T>, patience: Duration) -> (State<T>, Option<&'static str>) {
    let mut state = job.state.lock();
    while let Some(left) = patience.checked_sub(state.last_heard.elapsed()).filter(|_| !state.done)
    {
        job.finished.wait_for(&mut state, left);
    }
    let stuck =
        (!state.done).then(|| job.tracker.current().unwrap_or("a call to the operating system"));
    (state.clone(), stuck)
}
