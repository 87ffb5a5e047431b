//! Records one GPU and its slices.

use std::time::{Duration, SystemTime};

use nvml_raw::{Device, Library, ListVersion, ProcessList, RawString};

use super::watch::Job;
use super::{answers, or_older, refusal, whole_list};
use crate::scenario::{Bytes, Memory};
use crate::{Fault, Gpu, List, MigSlice, Process, Status};

/// A handle of the mock's has room for no more slices.
const SLICE_LIMIT: u32 = 255;

#[derive(Clone)]
pub(super) struct GpuNotes {
    /// Its index in the scenario.
    pub place: u32,
    pub gpu: Gpu,
    pub faults: Vec<Fault>,
    pub has_handle: bool,
}

impl GpuNotes {
    pub fn new(place: u32) -> GpuNotes {
        GpuNotes { place, gpu: Gpu::new("unknown"), faults: Vec::new(), has_handle: false }
    }
}

impl Job<GpuNotes> {
    /// The value, or else a fault that repeats the error.
    fn keep<T>(&self, result: nvml_raw::Result<T>) -> Option<T> {
        self.note(|notes| {
            let fault = result
                .as_ref()
                .err()
                .and_then(|&error| refusal(error))
                .map(|fault| fault.gpu(notes.place));
            notes.faults.extend(fault.filter(|fault| !notes.faults.contains(fault)));
        });
        result.ok()
    }

    fn identity(&self, device: &Device) -> (Bytes, Option<String>) {
        let name =
            self.keep(device.get_name()).map_or_else(|| "unknown".into(), RawString::into_bytes);
        (Bytes(name), self.keep(device.get_uuid()).and_then(|uuid| uuid.decode().ok()))
    }

    fn memory(&self, device: &Device) -> Memory {
        let newer =
            device.get_memory_info_v2().map(|memory| [memory.total, memory.reserved, memory.used]);
        // Each form's refusal is kept under its own name, and the older one's name covers both.
        let older = || device.get_memory_info().map(|memory| [memory.total, 0, memory.used]);
        let figures = self.keep(newer).or_else(|| self.keep(older()));
        figures.map_or_else(Memory::default, |[total_bytes, reserved_bytes, used]| Memory {
            total_bytes,
            reserved_bytes,
            used_bytes: Some(used),
        })
    }

    /// The processes by their PIDs alone, with the GPU instance of each.
    fn processes(&self, device: &Device) -> Vec<(u32, Process)> {
        let mut found: Vec<(u32, Process)> = Vec::new();
        for (raw, list) in [
            (ProcessList::Compute, List::Compute),
            (ProcessList::Graphics, List::Graphics),
            (ProcessList::MpsCompute, List::Mps),
        ] {
            let read =
                |version| whole_list(|room| device.get_running_processes(raw, version, room));
            let rows = or_older(or_older(read(ListVersion::V3), || read(ListVersion::V2)), || {
                read(ListVersion::V1)
            });
            for row in self.keep(rows).unwrap_or_default() {
                match found.iter_mut().find(|(instance, known)| {
                    (*instance, known.pid) == (row.gpu_instance_id, row.pid)
                }) {
                    Some((_, known)) => known.lists.push(list),
                    None => {
                        let used_memory_bytes =
                            Some(row.used_gpu_memory).filter(|&bytes| bytes != u64::MAX);
                        found.push((
                            row.gpu_instance_id,
                            Process {
                                pid: row.pid,
                                used_memory_bytes,
                                lists: vec![list],
                                ..Process::default()
                            },
                        ));
                    }
                }
            }
        }
        found
            .iter_mut()
            .filter(|(_, process)| process.lists == [List::Compute])
            .for_each(|(_, process)| process.lists.clear());
        found
    }

    fn slices(&self, gpu: &Device) -> Vec<MigSlice> {
        let places = 0..gpu.get_max_mig_device_count().unwrap_or(0).min(SLICE_LIMIT);
        let slices = places.filter_map(|place| match gpu.get_mig_device_handle_by_index(place) {
            Err(error) if error.status() == Status::NOT_FOUND => None,
            slice => self.keep(slice),
        });
        let read = |slice: Device| {
            let (name, uuid) = self.identity(&slice);
            MigSlice {
                name,
                uuid,
                gpu_instance_id: self.keep(slice.get_gpu_instance_id()).unwrap_or(0),
                compute_instance_id: self.keep(slice.get_compute_instance_id()).unwrap_or(0),
                memory: self.memory(&slice),
                answers: answers::read(&slice, &|| self.note(|_| ())),
                processes: self.processes(&slice).into_iter().map(|(_, process)| process).collect(),
            }
        };
        slices.map(read).collect()
    }

    /// Adds each process's load over the last second.
    fn utilization(&self, gpu: &Device, processes: &mut [Process]) {
        let since = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .saturating_sub(Duration::from_secs(1));
        let samples =
            match whole_list(|room| gpu.get_process_utilization(since.as_micros() as u64, room)) {
                Err(error) if error.status() == Status::NOT_FOUND => Vec::new(),
                samples => self.keep(samples).unwrap_or_default(),
            };
        for process in processes {
            let own = samples.iter().filter(|sample| sample.pid == process.pid);
            process.utilization_percent =
                own.max_by_key(|sample| sample.timeStamp).map(|sample| sample.smUtil);
        }
    }
}

pub(super) fn read(job: &Job<GpuNotes>, library: &Library, index: u32) {
    let device = match library.device_get_handle_by_index_v2(index) {
        Ok(device) => device,
        Err(error) => {
            return job
                .note(|notes| notes.faults.push(Fault::status(error.status()).gpu(notes.place)));
        }
    };
    let (name, uuid) = job.identity(&device);
    let pci = device.get_pci_info_v3().ok();
    let bus_id = pci
        .and_then(|pci| RawString::from_chars("nvmlDeviceGetPciInfo_v3", &pci.busId).decode().ok());
    job.note(|notes| {
        (notes.has_handle, notes.gpu) = (true, Gpu { name, uuid, bus_id, ..Gpu::default() })
    });

    let mig_slices = job.slices(&device);
    let only_slices_permitted = !mig_slices.is_empty()
        && device.get_memory_info().is_err_and(|error| error.status() == Status::NO_PERMISSION);
    let (mut memory, mut processes) = (Memory::default(), Vec::new());
    if !only_slices_permitted {
        memory = job.memory(&device);
        // A GPU's lists repeat those of its slices.
        let is_a_slices = |(instance, process): &(u32, Process)| {
            let has_it =
                |slice: &MigSlice| slice.processes.iter().any(|other| other.pid == process.pid);
            mig_slices
                .iter()
                .any(|slice| has_it(slice) && [slice.gpu_instance_id, u32::MAX].contains(instance))
        };
        processes = job
            .processes(&device)
            .into_iter()
            .filter(|row| !is_a_slices(row))
            .map(|(_, process)| process)
            .collect();
    }
    if mig_slices.is_empty() {
        job.utilization(&device, &mut processes);
    }
    let answers = answers::read(&device, &|| job.note(|_| ()));
    job.note(|notes| {
        let known = std::mem::take(&mut notes.gpu);
        notes.gpu = Gpu { memory, only_slices_permitted, answers, processes, mig_slices, ..known };
    });
}

/// Adds how the GPU is joined to those of `peers`: their places in the scenario, and their indices.
/// Calls that visit every GPU are made only if these are the whole machine.
pub(super) fn read_peers(
    job: &Job<GpuNotes>,
    library: &Library,
    index: u32,
    peers: &[(u32, u32)],
    is_whole_machine: bool,
) {
    let Ok(device) = library.device_get_handle_by_index_v2(index) else { return };
    let mut answers = job.note(|notes| notes.gpu.answers.clone());
    answers::read_peers(&device, peers, &mut answers, &|| job.note(|_| ()));
    job.note(|notes| notes.gpu.answers = answers);

    // The mock works these lists out from the answers, so only their refusal needs a record.
    let refused = |list: nvml_raw::Result<Vec<Device>>| {
        list.err().filter(|error| error.needed().is_none()).and_then(refusal)
    };
    if is_whole_machine {
        let nearest = refused(device.get_topology_nearest_gpus(0, 0));
        job.note(|notes| notes.faults.extend(nearest.map(|fault| fault.gpu(notes.place))));
        if peers.first().is_some_and(|first| first.1 == index) {
            let near_cpu = refused(library.system_get_topology_gpu_set(0, 0));
            job.note(|notes| notes.faults.extend(near_cpu));
        }
    }
}
