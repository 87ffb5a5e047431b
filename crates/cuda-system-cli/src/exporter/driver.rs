//! Starts the driver in the background, for as long as that takes, and then listens for Xids.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use cuda_system::Builder;

use super::Source;
use super::server::Stopper;
use super::xids::Xids;
use crate::args::Common;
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
    /// Only a mistake on the command line is given up on: it goes to `stopper`.
    pub fn start(common: Common, builder: Builder, stopper: Stopper) -> Result<Arc<Keeper>> {
        let keeper = Arc::new(Keeper::default());
        let shared = Arc::clone(&keeper);
        thread::Builder::new().name("driver".into()).spawn(move || {
            let outcome = shared.keep_trying(&common, &builder).and_then(|source| {
                shared.xids.listen(&source)?;
                shared.set(State::Started(source));
                Ok(())
            });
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

    fn keep_trying(&self, common: &Common, builder: &Builder) -> Result<Source> {
        let (mut pause, mut logged) = (RETRY.0, String::new());
        loop {
            // With no deadline: a start that is merely slow would never meet one.
            let system = builder.clone().build().map_err(anyhow::Error::from);
            match system.and_then(|system| Source::new(common, system)) {
                Ok(source) => {
                    output::note(format_args!("GPUs to export: {}", source.gpus.len()));
                    return Ok(source);
                }
                Err(error) if error.is::<Usage>() => return Err(error),
                Err(error) if error.to_string() == logged => {}
                Err(error) => {
                    logged = error.to_string();
                    output::note(format_args!(
                        "cannot read the GPUs, and will keep trying: {logged}"
                    ));
                }
            }
            self.set(State::Failing);
            thread::sleep(pause);
            pause = (pause * 2).min(RETRY.1);
        }
    }

    fn set(&self, state: State) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) = state;
        self.changed.notify_all();
    }
}
