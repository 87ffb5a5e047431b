//! The chosen GPUs, which a loop follows through a reload of the driver.

use std::time::Duration;

use cuda_system::{Builder, Device, Result, System};

use crate::args::Common;

pub struct Gpus<'a> {
    common: &'a Common,
    builder: Builder,
    /// The error is why the driver has not started again.
    system: Result<System>,
    indices: Vec<u32>,
}

impl<'a> Gpus<'a> {
    /// Fails unless the driver starts and every chosen GPU is there.
    pub fn open(common: &'a Common) -> anyhow::Result<Gpus<'a>> {
        let builder = common.builder()?;
        let system = builder.clone().build_within(common.start_timeout());
        let system = system.map_err(|error| common.not_started(&error))?;
        let indices = common.gpu_indices(&system)?;
        Ok(Gpus { common, builder, system: Ok(system), indices })
    }

    /// Starts the driver again if it has been reloaded. The GPUs may then have other indices.
    pub fn follow_reload(&mut self) {
        if self.system.as_ref().is_ok_and(|system| !system.is_outdated()) {
            return;
        }
        // The old session must end before the new one starts.
        self.system = Err(cuda_system::ErrorKind::DriverNotLoaded.into());
        let started = self.builder.clone().build_within(self.common.start_timeout());
        self.system = started.and_then(|system| {
            let selection = system.select_gpus(&self.common.gpus, self.common.timeout())?;
            if let Some(error) = selection.missing.into_iter().next() {
                return Err(error);
            }
            self.indices = selection.indices;
            Ok(system)
        });
    }

    /// Each GPU's index, and what `work` gave for it.
    pub fn read<T: Send + 'static>(
        &self,
        timeout: Duration,
        work: impl Fn(&Device) -> Result<T> + Clone + Send + 'static,
    ) -> impl Iterator<Item = (u32, Result<T>)> {
        let outcomes = match &self.system {
            Ok(system) => system.devices_within(&self.indices, timeout, work),
            Err(error) => self.indices.iter().map(|_| Err(error.clone())).collect(),
        };
        self.indices.iter().copied().zip(outcomes)
    }
}
