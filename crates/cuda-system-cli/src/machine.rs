//! The machine and the GPUs that the common flags choose.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{anyhow, ensure};
use cuda_system::{Builder, SnapshotOptions, System};
use nvml_mock::{Mock, Scenario};

use crate::args::Common;
use crate::choice::Choice;
use crate::output;

const QUERY_TIMEOUT: Duration = Duration::from_secs(10);
/// Without persistence mode, the driver's start brings up every GPU, at a second or more each.
const START_TIMEOUT: Duration = Duration::from_secs(30);

/// Whether NVML may have been loaded into this process.
static STARTED: AtomicBool = AtomicBool::new(false);

impl Common {
    /// How long one round of queries may take.
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(QUERY_TIMEOUT)
    }

    /// How long the driver's start may take.
    pub fn start_timeout(&self) -> Duration {
        self.timeout.unwrap_or(START_TIMEOUT)
    }

    /// The real driver or the mock, not yet started.
    pub fn builder(&self) -> anyhow::Result<Builder> {
        STARTED.store(self.mock.is_none(), Ordering::Relaxed);
        let builder = self.host_proc.iter().fold(System::builder(), Builder::host_proc);
        let Some(scenario) = &self.mock else { return Ok(builder) };
        Ok(builder.library(Mock::new(Scenario::named(scenario)?)?.library()))
    }

    /// Starts the driver for the rest of the process. `System::raw` gives its library.
    pub fn system(&self) -> anyhow::Result<System> {
        let system = self.builder()?.build_within(self.start_timeout()).map_err(|error| {
            if self.mock.is_some() {
                return anyhow!(error);
            }
            anyhow!(
                "{error}\n\n`cuda-system doctor` looks for the cause. To try the command without a \
                 GPU, add `--mock h100` or `--mock wsl`."
            )
        })?;
        // The kernel ends the session at exit, which is quicker than `nvmlShutdown` and cannot hang us.
        std::mem::forget(system.clone());
        Ok(system)
    }

    /// A snapshot of the chosen GPUs, within the timeout.
    pub fn snapshot_options(&self, system: &System) -> anyhow::Result<SnapshotOptions> {
        let options = SnapshotOptions::new().timeout(self.timeout());
        Ok(if self.gpus.is_empty() { options } else { options.devices(self.gpu_indices(system)?) })
    }

    /// What `--gpu` names, or else every GPU.
    pub fn choice(&self, system: &System) -> anyhow::Result<Choice> {
        Choice::new(system, &self.gpus, self.timeout())
    }

    /// The indices of the chosen GPUs, all of which must be there.
    pub fn gpu_indices(&self, system: &System) -> anyhow::Result<Vec<u32>> {
        let Choice { indices, missing, doubts } = self.choice(system)?;
        ensure!(missing.is_empty(), missing.join("; "));
        doubts.iter().for_each(output::note);
        Ok(indices)
    }
}

/// Asks about each item at the same time, so that several hung GPUs cost one timeout.
pub fn side_by_side<I: Sync, T: Send>(items: &[I], ask: impl Fn(&I) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| ask(item))).collect();
        let answers = threads.into_iter().map(|thread| thread.join());
        answers
            .map(|answer| answer.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Ends the process without running NVML's destructors, which a thread that is stuck in the driver
/// could hold up.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn exit_if_started(status: std::process::ExitCode) {
    let code = (0..=u8::MAX).find(|&code| status == code.into());
    if let Some(code) = code.filter(|_| STARTED.load(Ordering::Relaxed)) {
        let _ = std::io::Write::flush(&mut std::io::stdout());
        // SAFETY: it takes no pointer, and the output has been flushed.
        unsafe { nix::libc::_exit(code.into()) }
    }
}
