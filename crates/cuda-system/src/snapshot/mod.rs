//! The whole machine at one moment, as plain data.

mod data;
mod field;
mod options;
mod reader;

use std::sync::Arc;
use std::time::SystemTime;

pub use data::{DeviceSnapshot, Health, SliceSnapshot, Snapshot};
pub use field::{Field, FieldError};
pub use options::SnapshotOptions;

use crate::deadline::{Deadline, Lane};
use crate::sync::Mutex;
use crate::{Result, System};

impl System {
    /// Reads every GPU and its processes. It cannot fail: a failure stays with its field or its GPU.
    ///
    /// ```
    /// use nvml_mock::{Fault, Gpu, Mock, Scenario, Status};
    ///
    /// let two_gpus = Scenario::builtin("h100")?.gpu(Gpu::new("NVIDIA L4"));
    /// let mock = Mock::new(two_gpus.fault(Fault::status(Status::GPU_IS_LOST).gpu(1)))?;
    /// let snapshot = cuda_system::System::from_library(mock.library())?.snapshot();
    ///
    /// assert_eq!(snapshot.devices[0].processes.value().map(Vec::len), Some(3));
    /// assert_eq!(snapshot.devices[1].health, cuda_system::Health::Lost);
    /// assert!(snapshot.is_partial());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_with(&SnapshotOptions::new())
    }

    /// As [`snapshot`](System::snapshot), with a deadline, chosen GPUs, or more fields.
    pub fn snapshot_with(&self, options: &SnapshotOptions) -> Snapshot {
        let mut snapshot = Snapshot::new(SystemTime::now());
        let deadline = options.timeout.map(Deadline::after);
        let indices = match (&options.devices, deadline) {
            _ if self.session.library().is_err() => self.device_count().map(|_| Vec::new()),
            (Some(chosen), _) => Ok(chosen.clone()),
            (None, None) => self.device_count().map(|count| (0..count).collect()),
            (None, Some(deadline)) => self
                .on_lane(Lane::Count, deadline, |system| Ok((0..system.device_count()?).collect())),
        };
        let indices = indices.unwrap_or_else(|error| {
            snapshot.errors.push(FieldError { field: Some("devices"), error });
            Vec::new()
        });

        let versions = |system: &System| Ok((system.driver_version(), system.cuda_version()));
        let versions: Result<_> = match deadline.filter(|_| self.session.library().is_ok()) {
            None => {
                let read = |index| {
                    let gpu = Mutex::new(DeviceSnapshot::new(index));
                    reader::read(self, &gpu, options);
                    gpu.into_inner()
                };
                snapshot.devices = indices.into_iter().map(read).collect();
                versions(self)
            }
            Some(deadline) => {
                let system = self.clone();
                let versions =
                    self.session
                        .driver
                        .workers
                        .submit(Lane::Versions, deadline, move || versions(&system));
                snapshot.devices = self.read_in_parallel(&indices, deadline, options);
                versions.wait()
            }
        };
        let (driver, cuda) = versions.unwrap_or_else(|error| (Err(error.clone()), Err(error)));
        snapshot.driver_version = Field::noting(driver, "driver_version", &mut snapshot.errors);
        snapshot.cuda_version = Field::noting(cuda, "cuda_version", &mut snapshot.errors);
        snapshot
    }

    /// Gives every GPU the whole of the time, and keeps what a stuck one had answered by then.
    fn read_in_parallel(
        &self,
        indices: &[u32],
        deadline: Deadline,
        options: &SnapshotOptions,
    ) -> Vec<DeviceSnapshot> {
        let start = |&index| {
            let gpu = Arc::new(Mutex::new(DeviceSnapshot::new(index)));
            let (system, filling, options) = (self.clone(), Arc::clone(&gpu), options.clone());
            let pending =
                self.session.driver.workers.submit(Lane::Gpu(index), deadline, move || {
                    reader::read(&system, &filling, &options);
                    Ok(())
                });
            (gpu, pending)
        };
        let started: Vec<_> = indices.iter().map(start).collect();
        let finished = started.into_iter().map(|(gpu, pending)| {
            let outcome = pending.wait();
            let gpu = Arc::try_unwrap(gpu).unwrap_or_else(|gpu| Mutex::new(gpu.lock().clone()));
            if let Err(error) = outcome {
                reader::give_up(self, &gpu, options, error);
            }
            gpu.into_inner()
        });
        finished.collect()
    }
}
