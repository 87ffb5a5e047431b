//! A machine, described as data.

mod answer;
mod answers;
mod builtin;
mod driver;
mod event;
mod fault;
mod file;
mod gpu;
mod host;
mod process;
mod readings;
mod values;

pub use answer::Answer;
pub(crate) use answer::Value;
pub(crate) use answers::{Answers, Key};
pub use driver::Driver;
pub use event::Event;
pub(crate) use fault::Effect;
pub use fault::Fault;
pub(crate) use file::is_bus_id;
pub(crate) use gpu::Memory;
pub use gpu::{Gpu, MigSlice};
pub use host::Host;
pub(crate) use process::file_name;
pub use process::{List, Process, ProcessState};
pub(crate) use values::{Bytes, Function, StatusValue};

use crate::Status;
use crate::queries::Wire;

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
    /// What every GPU answers unless it has an answer of its own.
    pub(crate) answers: Answers,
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

    /// What a GPU or one of its slices replies, if the scenario says.
    pub(crate) fn given<T: Wire>(
        &self,
        gpu: usize,
        slice: Option<usize>,
        function: &'static str,
        arguments: &[u32],
    ) -> Option<Result<T, Status>> {
        let gpu = self.gpus.get(gpu)?;
        let value = match slice {
            Some(slice) => gpu.mig_slices.get(slice)?.answers.get(function, arguments),
            None => gpu
                .answers
                .get(function, arguments)
                .or_else(|| self.answers.get(function, arguments)),
        };
        Some(match value? {
            Value::Refusal(refusal) => Err(refusal.status.0),
            value => T::from_value(Some(value)).map_err(|_| Status::UNKNOWN),
        })
    }

    /// As [`given`](Scenario::given), with `NOT_SUPPORTED` for no answer.
    pub(crate) fn answer<T: Wire>(
        &self,
        gpu: usize,
        slice: Option<usize>,
        function: &'static str,
        arguments: &[u32],
    ) -> Result<T, Status> {
        self.given(gpu, slice, function, arguments).unwrap_or(Err(Status::NOT_SUPPORTED))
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
