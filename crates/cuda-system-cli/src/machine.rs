//! The machine and the GPUs that the common flags choose.

use std::time::Duration;

use anyhow::{anyhow, bail};
use cuda_system::{Builder, ErrorKind, System};
use nvml_mock::{Mock, Scenario};

use crate::args::Common;
use crate::output::Usage;

const QUERY_TIMEOUT: Duration = Duration::from_secs(10);
/// Without persistence mode, the driver's start brings up every GPU, at a second or more each.
const START_TIMEOUT: Duration = Duration::from_secs(30);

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

    #[allow(dead_code)]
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
