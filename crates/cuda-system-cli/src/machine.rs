//! The machine and the GPUs that the common flags choose.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{anyhow, bail};
use cuda_system::{Builder, ErrorKind, SnapshotOptions, System};
use nvml_mock::{Mock, Scenario};

use crate::args::Common;
use crate::output::Usage;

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

    /// The indices of the GPUs that `--gpu` names, each once and in the order given, or else of all.
    /// A MIG slice stands for its GPU.
    pub fn gpu_indices(&self, system: &System) -> anyhow::Result<Vec<u32>> {
        let count = system.within(self.timeout(), System::device_count)?;
        if self.gpus.is_empty() {
            return Ok((0..count).collect());
        }
        let mut indices = Vec::new();
        for text in &self.gpus {
            // An index needs no lookup, so a failed GPU can be chosen, and reported in its place.
            let index = match text.trim().parse() {
                Ok(index) if index < count => index,
                Ok(index) => bail!("there is no GPU {index}: this machine has {count}"),
                Err(_) => self.look_up(system, text.clone())?,
            };
            if !indices.contains(&index) {
                indices.push(index);
            }
        }
        Ok(indices)
    }

    fn look_up(&self, system: &System, text: String) -> anyhow::Result<u32> {
        match system.within(self.timeout(), move |system| Ok(system.find_device(&text)?.index())) {
            Err(error) if error.kind() == ErrorKind::InvalidInput => {
                bail!(Usage(error.to_string()))
            }
            index => Ok(index?),
        }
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
