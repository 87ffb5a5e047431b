//! Tells stderr what is wrong, once for each change. A metric has no room for the cause.

use std::collections::{HashMap, HashSet};

use cuda_system::{ErrorKind, FieldError, Health, Snapshot};

use crate::failures::stuck_names;
use crate::output;

/// What tells one failure from another. Their messages hold times, and so differ every time.
type Failures = Vec<(Option<&'static str>, ErrorKind)>;

#[derive(Default)]
pub struct Log {
    machine: Failures,
    gpus: HashMap<u32, (Health, Failures)>,
    /// The processes whose names have timed out.
    stuck: HashSet<u32>,
}

impl Log {
    pub fn note_changes(&mut self, snapshot: &Snapshot) {
        let now = failures(&snapshot.errors);
        if self.machine != now {
            let state = if now.is_empty() { "work again" } else { "fail" };
            tell(&format!("queries about the driver {state}"), &snapshot.errors);
            self.machine = now;
        }
        for gpu in &snapshot.devices {
            let now = (gpu.health, failures(&gpu.errors));
            if self.gpus.insert(gpu.index, now.clone()).unwrap_or_default() != now {
                tell(&format!("GPU {} is {}", gpu.index, gpu.health), &gpu.errors);
            }
        }
        let before = std::mem::take(&mut self.stuck);
        for (process, error) in stuck_names(snapshot) {
            if self.stuck.insert(process.pid()) && !before.contains(&process.pid()) {
                output::error(error);
            }
        }
    }
}

fn failures(errors: &[FieldError]) -> Failures {
    errors.iter().map(|failure| (failure.field, failure.error.kind())).collect()
}

fn tell(state: &str, errors: &[FieldError]) {
    output::note(state);
    errors.iter().for_each(output::error);
}
