//! A machine, described as data.

mod builtin;
mod driver;
mod fault;
mod file;
mod gpu;
mod host;
mod process;
mod values;

pub use driver::Driver;
pub(crate) use fault::Effect;
pub use fault::Fault;
pub use gpu::{Gpu, MigSlice};
pub use host::Host;
pub(crate) use process::file_name;
pub use process::{List, Process, ProcessState};
pub(crate) use values::{Bytes, StatusValue};

/// A machine: its driver, host, GPUs, processes and faults.
///
/// Build one here, [read one](Scenario::from_file) from TOML, or start from a
/// [built-in](Scenario::builtin) one.
///
/// ```
/// use nvml_mock::{Driver, Gpu, Process, Scenario};
///
/// let scenario = Scenario::new()
///     .driver(Driver::new("535.54.03"))
///     .gpu(Gpu::new("NVIDIA A100").process(Process::new(7, "python3").memory_bytes(1 << 30)));
/// assert_eq!(Scenario::from_toml(&scenario.to_toml()?)?, scenario);
/// # Ok::<(), nvml_mock::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Scenario {
    pub(crate) description: String,
    pub(crate) driver: Driver,
    pub(crate) host: Host,
    pub(crate) gpus: Vec<Gpu>,
    pub(crate) faults: Vec<Fault>,
}

impl Scenario {
    /// A Linux machine with a current driver and no GPU.
    pub fn new() -> Scenario {
        Scenario::default()
    }

    /// What the scenario says of itself, such as whether it was recorded or made up.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Sets the driver.
    pub fn driver(mut self, driver: Driver) -> Scenario {
        self.driver = driver;
        self
    }

    /// Sets the operating system around the driver.
    pub fn host(mut self, host: Host) -> Scenario {
        self.host = host;
        self
    }

    /// Adds a GPU at the next index.
    pub fn gpu(mut self, gpu: Gpu) -> Scenario {
        self.gpus.push(gpu);
        self
    }

    /// Adds a fault.
    pub fn fault(mut self, fault: Fault) -> Scenario {
        self.faults.push(fault);
        self
    }

    pub(crate) fn process_lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<Process>> {
        let on_gpus = self.gpus.iter_mut().flat_map(|gpu| {
            gpu.mig_slices.iter_mut().map(|slice| &mut slice.processes).chain([&mut gpu.processes])
        });
        on_gpus.chain([&mut self.host.processes])
    }
}

/// Keeps files short: what has its default value is not written.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
