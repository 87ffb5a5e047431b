//! The handle that a test holds.

use std::fmt;
use std::sync::Arc;

use nvml_raw::Library;

use crate::machine::Machine;
use crate::{Call, Error, Event, Fault, Gpu, Process, Scenario, abi, slots};

/// A running fake machine. Clones share it.
///
/// It lives as long as any clone or any handle on its [`library`](Mock::library) does.
#[derive(Clone)]
pub struct Mock {
    pub(crate) machine: Arc<Machine>,
    library: Library,
}

impl Mock {
    /// Starts a machine. Its driver's symbols are fixed from here on.
    ///
    /// # Errors
    /// 128 other mocks stay alive in this process for ten seconds.
    pub fn new(scenario: Scenario) -> Result<Mock, Error> {
        let machine = slots::claim(scenario)?;
        Ok(Mock { library: abi::library(&machine)?, machine })
    }

    /// Starts a [built-in scenario](Scenario::builtin), such as `h100` or `wsl`.
    ///
    /// # Errors
    /// There is none of that name, or as [`Mock::new`].
    pub fn builtin(name: &str) -> Result<Mock, Error> {
        Mock::new(Scenario::builtin(name)?)
    }

    /// Starts the scenario in a file, such as one from `cuda-system record`.
    ///
    /// # Errors
    /// As [`Scenario::from_file`] and [`Mock::new`].
    pub fn from_file(path: impl AsRef<std::path::Path>) -> Result<Mock, Error> {
        Mock::new(Scenario::from_file(path)?)
    }

    /// The machine's NVML, not yet started.
    pub fn library(&self) -> Library {
        self.library.clone()
    }

    /// The scenario as it now stands.
    pub fn scenario(&self) -> Scenario {
        self.machine.state.lock().scenario.clone()
    }

    /// The calls so far, oldest first, up to the last 100,000.
    pub fn calls(&self) -> Vec<Call> {
        self.machine.state.lock().calls.iter().cloned().collect()
    }

    /// As [`calls`](Mock::calls), and empties the log.
    pub fn take_calls(&self) -> Vec<Call> {
        std::mem::take(&mut self.machine.state.lock().calls).into()
    }

    /// How many `nvmlInit` calls no `nvmlShutdown` has matched yet.
    pub fn open_sessions(&self) -> u32 {
        self.machine.state.lock().starts()
    }

    /// Changes a GPU through its builder.
    ///
    /// # Panics
    /// The machine has no GPU at `index`.
    pub fn update_gpu(&self, index: u32, change: impl FnOnce(Gpu) -> Gpu) {
        let gpu = self.machine.state.lock().scenario.gpus.get(index as usize).cloned();
        let gpu = change(gpu.unwrap_or_else(|| panic!("the mock has no GPU {index}")));
        self.machine.edit(|scenario| scenario.gpus[index as usize] = gpu);
    }

    /// Starts a process on a GPU.
    ///
    /// # Panics
    /// The machine has no GPU at `index`.
    pub fn add_process(&self, index: u32, process: Process) {
        self.update_gpu(index, |gpu| gpu.process(process));
    }

    /// Ends a process, wherever it runs.
    pub fn remove_process(&self, pid: u32) {
        self.machine.edit(|scenario| {
            scenario.process_lists_mut().for_each(|list| list.retain(|process| process.pid != pid));
        });
    }

    /// Has an event happen to a GPU. As with the real driver, only clients that have registered
    /// for its kind by now get it.
    pub fn send_event(&self, index: u32, event: Event) {
        self.machine
            .state
            .lock()
            .objects
            .sets
            .values_mut()
            .for_each(|set| set.offer(index as usize, event));
        self.machine.changed.notify_all();
    }

    /// How many event sets and activity samples have been allocated and not freed.
    pub fn open_objects(&self) -> usize {
        let objects = &self.machine.state.lock().objects;
        objects.sets.len() + objects.samples.len()
    }

    /// Makes calls fail, slow down or hang from now on.
    pub fn add_fault(&self, fault: Fault) {
        self.machine.edit(|scenario| scenario.faults.push(fault));
    }

    /// Removes every fault. Calls that hang go on and return.
    pub fn clear_faults(&self) {
        self.machine.edit(|scenario| scenario.faults.clear());
    }
}

impl fmt::Debug for Mock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mock").field("slot", &self.machine.slot).finish_non_exhaustive()
    }
}
