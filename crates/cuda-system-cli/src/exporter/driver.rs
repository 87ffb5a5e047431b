//! Starts the driver in the background, for as long as that takes, and then listens for Xids.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use cuda_system::{Builder, System};

use super::Source;
use super::server::Stopper;
use super::xids::Xids;
use crate::args::Common;
use crate::choice::Choice;
use crate::output::{self, Usage};

/// The pause after a failed start doubles, from the first to the second.
const RETRY: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(10));

#[derive(Default)]
pub struct Keeper {
    state: Mutex<State>,
    changed: Condvar,
    xids: Xids,
}

#[derive(Default)]
enum State {
    #[default]
    Untried,
    Failing,
    Started(Source),
}

impl Keeper {
    /// Only a mistake on the command line is given up on: it goes to `stopper`. A start that takes
    /// longer than `patience` is logged.
    pub fn start(
        common: Common,
        builder: Builder,
        patience: Duration,
        stopper: Stopper,
    ) -> Result<Arc<Keeper>> {
        let keeper = Arc::new(Keeper::default());
        let shared = Arc::clone(&keeper);
        thread::Builder::new().name("driver".into()).spawn(move || {
            let outcome = shared.keep_trying(&common, &builder, patience);
            if outcome.is_err() {
                stopper.stop(outcome);
            }
        })?;
        Ok(keeper)
    }

    /// The driver, if it has started. The first attempt is waited for, up to `patience`.
    pub fn source(&self, patience: Duration) -> Option<Source> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let is_untried = |state: &mut State| matches!(state, State::Untried);
        match &*self.changed.wait_timeout_while(state, patience, is_untried).ok()?.0 {
            State::Started(source) => Some(source.clone()),
            _ => None,
        }
    }

    pub fn xids(&self) -> &Xids {
        &self.xids
    }

    /// Returns once the driver has started, and every chosen GPU has been found.
    fn keep_trying(&self, common: &Common, builder: &Builder, patience: Duration) -> Result<()> {
        let (mut pause, mut logged, mut was_slow) = (RETRY.0, String::new(), false);
        let mut source: Option<Source> = None;
        loop {
            let system = match &source {
                Some(source) => Ok(source.system.clone()),
                None => start(builder, patience, &mut was_slow),
            };
            let news = match system.and_then(|system| Source::new(common, system)) {
                Ok(found) => {
                    self.xids.listen(&found)?;
                    self.set(State::Started(found.clone()));
                    describe(&source.insert(found).choice)
                }
                Err(error) if error.is::<Usage>() => return Err(error),
                // The GPUs that were found are still exported, and their failures logged.
                Err(_) if source.is_some() => logged.clone(),
                Err(error) => {
                    self.set(State::Failing);
                    format!("cannot read the GPUs, and will keep trying: {error}")
                }
            };
            if news != logged {
                output::note(&news);
                logged = news;
            }
            if source.as_ref().is_some_and(|source| source.choice.is_settled()) {
                return Ok(());
            }
            thread::sleep(pause);
            pause = (pause * 2).min(RETRY.1);
        }
    }

    fn set(&self, state: State) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) = state;
        self.changed.notify_all();
    }
}

/// Has no deadline: a start that is merely slow would never meet one. Of slow starts in a row, the
/// first is logged.
fn start(builder: &Builder, patience: Duration, was_slow: &mut bool) -> Result<System> {
    let (starting, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            let is_slow = ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout);
            if !std::mem::replace(was_slow, is_slow) && is_slow {
                output::note(format_args!(
                    "the driver has not started within {patience:?}, and is still waited for"
                ));
            }
        })?;
        let system = builder.clone().build();
        drop(starting);
        Ok(system?)
    })
}

fn describe(choice: &Choice) -> String {
    let open = choice.missing.iter().chain(&choice.doubts);
    let open: String = open.map(|it| format!("\nwill keep looking: {it}")).collect();
    format!("GPUs to export: {}{open}", choice.indices.len())
}
