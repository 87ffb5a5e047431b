//! Filling in one GPU, a field at a time, so that a deadline can take what there is.

use nvml_raw::Status;

use super::{DeviceSnapshot, Field, FieldError, Health, SliceSnapshot, SnapshotOptions};
use crate::sync::Mutex;
use crate::{ClockDomain, Device, EccCounter, Error, ErrorKind, Result, System, deadline};

pub(super) fn read(system: &System, gpu: &Mutex<DeviceSnapshot>, options: &SnapshotOptions) {
    let index = gpu.lock().index;
    match system.device(index) {
        Ok(device) => Reader { gpu, device: Ok(&device) }.fill(options),
        Err(error) => give_up(system, gpu, options, error),
    }
}

/// Fails the fields that have not been read yet.
pub(super) fn give_up(
    system: &System,
    gpu: &Mutex<DeviceSnapshot>,
    options: &SnapshotOptions,
    error: Error,
) {
    let index = gpu.lock().index;
    if let Some(known) = system.session.handles.lock().get(&index) {
        let gpu = &mut *gpu.lock();
        let facts = [known.uuid.get(), known.name.get(), known.known_bus_id()];
        for (field, fact) in [&mut gpu.uuid, &mut gpu.name, &mut gpu.bus_id].into_iter().zip(facts)
        {
            if let Some(fact) = fact {
                *field = Field::Value(fact.clone());
            }
        }
    }
    let mut reader = Reader { gpu, device: Err(error.clone()) };
    reader.stop(error);
    reader.fill(options);
}

struct Reader<'a> {
    gpu: &'a Mutex<DeviceSnapshot>,
    /// The device, until it has failed as a whole.
    device: Result<&'a Device>,
}

impl Reader<'_> {
    fn fill(mut self, options: &SnapshotOptions) {
        macro_rules! read {
            ($field:ident, $query:expr) => {
                self.read(stringify!($field), |gpu| &mut gpu.$field, $query)
            };
        }
        let cell = self.gpu;
        let also_failed = |field, error: Option<Error>| {
            cell.lock().errors.extend(error.map(|error| FieldError { field: Some(field), error }));
        };

        read!(uuid, Device::uuid);
        read!(name, Device::name);
        read!(bus_id, |gpu| Ok(gpu.pci()?.bus_id));
        read!(is_cuda_gpu, Device::is_cuda_gpu);
        read!(utilization, Device::utilization);
        // Asking for slices is slow, and a GPU that reports its utilisation is not in MIG mode.
        let is_whole = cell.lock().utilization.value().is_some();
        read!(mig_slices, |gpu| {
            let slices = if is_whole { Vec::new() } else { gpu.mig_slices()? };
            Ok(slices.iter().map(|slice| read_slice(slice, cell)).collect())
        });
        let has_slices = cell.lock().mig_slices.value().is_some_and(|slices| !slices.is_empty());
        read!(memory, |gpu| gpu.memory().map_err(|error| match error.kind() {
            ErrorKind::NoPermission if has_slices => error.with_kind(ErrorKind::Unsupported),
            _ => error,
        }));
        read!(temperature_celsius, Device::temperature_celsius);
        read!(power_milliwatts, Device::power_milliwatts);
        read!(power_limit_milliwatts, Device::power_limit_milliwatts);
        read!(sm_clock_mhz, |gpu| gpu.clock_mhz(ClockDomain::Sm));
        read!(memory_clock_mhz, |gpu| gpu.clock_mhz(ClockDomain::Memory));
        read!(clock_event_reasons, Device::clock_event_reasons);
        read!(supported_clock_event_reasons, Device::supported_clock_event_reasons);
        read!(performance_state, Device::performance_state);
        read!(ecc_errors, |gpu| gpu.ecc_errors(EccCounter::Volatile));
        if options.repairs {
            read!(recovery_action, Device::recovery_action);
            read!(remapped_rows, Device::remapped_rows);
        }
        if options.fans {
            read!(fan_speeds_percent, |gpu| (0..gpu.fan_count()?)
                .map(|fan| gpu.fan_speed_percent(fan))
                .collect());
        }
        if options.max_clocks {
            read!(max_sm_clock_mhz, |gpu| gpu.max_clock_mhz(ClockDomain::Sm));
            read!(max_memory_clock_mhz, |gpu| gpu.max_clock_mhz(ClockDomain::Memory));
        }
        if options.energy {
            read!(energy_millijoules, Device::energy_millijoules);
        }
        if options.pcie_throughput {
            read!(pcie_throughput, Device::pcie_throughput);
        }
        // Last, because a stuck process may use up the time that is left.
        if !options.skip_processes {
            read!(processes, |gpu| {
                let (listing, detail_failure) = gpu.described(options.details);
                also_failed("processes", detail_failure);
                if listing.rows.is_empty() {
                    return listing.complete();
                }
                match listing.failure {
                    Some(error) if error.is_unsupported() => {
                        cell.lock().unsupported.push("compute_processes");
                    }
                    failure => also_failed("processes", failure),
                }
                Ok(listing.rows)
            });
        }

        let mut gpu = cell.lock();
        if gpu.health == Health::Ok {
            gpu.health = health_of(&gpu);
        }
    }

    fn read<T>(
        &mut self,
        name: &'static str,
        place: fn(&mut DeviceSnapshot) -> &mut Field<T>,
        query: impl FnOnce(&Device) -> Result<T>,
    ) {
        // Nobody waits any more, and the next poll needs this GPU's lane.
        if self.device.is_ok() && deadline::current().is_some_and(|deadline| deadline.has_passed())
        {
            let index = self.gpu.lock().index;
            self.stop(
                Error::new(ErrorKind::Timeout, "the queries did not finish in time").on_gpu(index),
            );
        }
        let result = self.device.clone().and_then(query);
        if let (Ok(_), Err(error)) = (&self.device, &result) {
            if error.kind() == ErrorKind::GpuLost {
                self.stop(error.clone());
            }
        }

        let gpu = &mut *self.gpu.lock();
        let field = match (&self.device, result) {
            (Err(_), _) if !matches!(place(gpu), Field::NotRequested) => return,
            (Err(_), Err(error)) => Field::Failed(error),
            (_, result) => Field::noting(result, name, &mut gpu.errors),
        };
        if field.is_unsupported() {
            gpu.unsupported.push(name);
        }
        *place(gpu) = field;
    }

    /// Notes a failure of the whole GPU, which is asked nothing more.
    fn stop(&mut self, error: Error) {
        let mut gpu = self.gpu.lock();
        if gpu.errors.iter().all(|known| known.field.is_some()) {
            gpu.health = match error.kind() {
                ErrorKind::GpuLost => Health::Lost,
                ErrorKind::Timeout => Health::Hung,
                _ => Health::Unavailable,
            };
            gpu.errors.push(FieldError { field: None, error: error.clone() });
        }
        self.device = Err(error);
    }
}

/// The health of a GPU that was asked everything.
fn health_of(gpu: &DeviceSnapshot) -> Health {
    let errors = || gpu.errors.iter().map(|failure| &failure.error);
    // Names and the like may be remembered, so they are no sign of life.
    let readings = [
        (gpu.memory.value().is_some(), gpu.memory.error()),
        (gpu.utilization.value().is_some(), gpu.utilization.error()),
        (gpu.temperature_celsius.value().is_some(), gpu.temperature_celsius.error()),
        (gpu.sm_clock_mhz.value().is_some(), gpu.sm_clock_mhz.error()),
        (gpu.processes.value().is_some(), gpu.processes.error()),
    ];
    let is_silent = readings.iter().all(|(answered, _)| !answered);
    match readings.iter().find_map(|(_, error)| *error).filter(|_| is_silent) {
        _ if errors().any(|error| error.kind() == ErrorKind::GpuLost) => Health::Lost,
        Some(error) if error.status() == Some(Status::UNKNOWN) => Health::Lost,
        Some(_) => Health::Unavailable,
        None if errors().next().is_some() => Health::Degraded,
        None => Health::Ok,
    }
}

fn read_slice(slice: &Device, gpu: &Mutex<DeviceSnapshot>) -> SliceSnapshot {
    let mut errors = Vec::new();
    let instance = slice.mig_instance().transpose();
    let snapshot = SliceSnapshot {
        uuid: Field::noting(slice.uuid(), "mig_slices", &mut errors),
        name: Field::noting(slice.name(), "mig_slices", &mut errors),
        mig_instance: instance.map_or(Field::Unsupported, |instance| {
            Field::noting(instance, "mig_slices", &mut errors)
        }),
        memory: Field::noting(slice.memory(), "mig_slices", &mut errors),
    };
    gpu.lock().errors.append(&mut errors);
    snapshot
}
