//! A GPU and its MIG slices.

use serde::{Deserialize, Serialize};

use super::{Answers, Bytes, Event, Process, is_default};

/// A GPU in a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Gpu {
    pub(crate) name: Bytes,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) uuid: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) bus_id: Option<String>,
    #[serde(default)]
    pub(crate) memory: Memory,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) list_lengths: Vec<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) only_slices_permitted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) answers: Answers,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) events: Vec<Event>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) processes: Vec<Process>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) mig_slices: Vec<MigSlice>,
}

/// A MIG slice in a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct MigSlice {
    pub(crate) name: Bytes,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) uuid: Option<String>,
    pub(crate) gpu_instance_id: u32,
    #[serde(default)]
    pub(crate) compute_instance_id: u32,
    #[serde(default)]
    pub(crate) memory: Memory,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) answers: Answers,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) processes: Vec<Process>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Memory {
    pub total_bytes: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub reserved_bytes: u64,
    /// Without it, the sum over the processes.
    #[serde(skip_serializing_if = "is_default")]
    pub used_bytes: Option<u64>,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory { total_bytes: 16 << 30, reserved_bytes: 0, used_bytes: None }
    }
}

impl Gpu {
    /// An idle GPU with 16 GiB. Its UUID and bus id follow from its index unless they are set.
    pub fn new(name: impl Into<Vec<u8>>) -> Gpu {
        Gpu { name: Bytes(name.into()), ..Gpu::default() }
    }

    /// Sets its UUID, prefix included.
    pub fn uuid(self, uuid: impl Into<String>) -> Gpu {
        Gpu { uuid: Some(uuid.into()), ..self }
    }

    /// Sets its PCI address, such as `00000000:3B:00.0`.
    pub fn bus_id(self, bus_id: impl Into<String>) -> Gpu {
        Gpu { bus_id: Some(bus_id.into()), ..self }
    }

    /// Sets how much memory it has.
    pub fn memory_bytes(self, total_bytes: u64) -> Gpu {
        Gpu { memory: Memory { total_bytes, ..self.memory }, ..self }
    }

    /// Sets how much of it the driver keeps for itself.
    pub fn reserved_memory_bytes(self, reserved_bytes: u64) -> Gpu {
        Gpu { memory: Memory { reserved_bytes, ..self.memory }, ..self }
    }

    /// Sets how much of it is in use, instead of the sum over its processes.
    pub fn used_memory_bytes(self, bytes: u64) -> Gpu {
        Gpu { memory: Memory { used_bytes: Some(bytes), ..self.memory }, ..self }
    }

    /// Adds a process.
    pub fn process(mut self, process: Process) -> Gpu {
        self.processes.push(process);
        self
    }

    /// Has successive reads of the compute list see only this many of the processes, as if they
    /// came and went between calls. The last length stays.
    pub fn list_lengths(self, lengths: impl IntoIterator<Item = usize>) -> Gpu {
        Gpu { list_lengths: lengths.into_iter().collect(), ..self }
    }

    /// Adds an event, which each client gets once it has registered for its kind.
    pub fn event(mut self, event: Event) -> Gpu {
        self.events.push(event);
        self
    }

    /// Adds a slice, which turns MIG on.
    pub fn mig_slice(mut self, slice: MigSlice) -> Gpu {
        self.mig_slices.push(slice);
        self
    }

    /// Refuses memory and process queries on the whole GPU, as in a container that was given slices.
    pub fn only_slices_permitted(self) -> Gpu {
        Gpu { only_slices_permitted: true, ..self }
    }

    /// Its processes and those of its slices, each with its slice.
    pub(crate) fn all_processes(&self) -> impl Iterator<Item = (Option<&MigSlice>, &Process)> {
        let whole = self.processes.iter().map(|process| (None, process));
        whole.chain(
            self.mig_slices
                .iter()
                .flat_map(|slice| slice.processes.iter().map(move |p| (Some(slice), p))),
        )
    }

    /// The UUID of the GPU at `index`, or of one of its slices.
    pub(crate) fn uuid_at(&self, index: usize, slice: Option<usize>) -> String {
        let (given, prefix) = match slice.and_then(|slice| self.mig_slices.get(slice)) {
            Some(slice) => (&slice.uuid, "MIG"),
            None => (&self.uuid, "GPU"),
        };
        // Spread over the first digits, so that short prefixes tell GPUs apart as real ones do.
        let number = (index as u32) << 8 | slice.map_or(0, |slice| slice as u32 + 1);
        let head = number.wrapping_add(1).wrapping_mul(0x9e37_79b1);
        given.clone().unwrap_or_else(|| format!("{prefix}-{head:08x}-0000-4000-8000-{number:012x}"))
    }

    /// The PCI address of the GPU at `index`.
    pub(crate) fn bus_id_at(&self, index: usize) -> String {
        let bus = index + 1;
        self.bus_id.clone().unwrap_or_else(|| format!("{:08X}:{:02X}:00.0", bus >> 8, bus & 0xff))
    }
}

impl MigSlice {
    /// An idle slice with 16 GiB, which is compute instance 0 of its GPU instance.
    pub fn new(name: impl Into<Vec<u8>>, gpu_instance_id: u32) -> MigSlice {
        MigSlice { name: Bytes(name.into()), gpu_instance_id, ..MigSlice::default() }
    }

    /// Sets its UUID, prefix included.
    pub fn uuid(self, uuid: impl Into<String>) -> MigSlice {
        MigSlice { uuid: Some(uuid.into()), ..self }
    }

    /// Sets its compute instance.
    pub fn compute_instance_id(self, compute_instance_id: u32) -> MigSlice {
        MigSlice { compute_instance_id, ..self }
    }

    /// Sets how much memory it has.
    pub fn memory_bytes(self, total_bytes: u64) -> MigSlice {
        MigSlice { memory: Memory { total_bytes, ..self.memory }, ..self }
    }

    /// Adds a process.
    pub fn process(mut self, process: Process) -> MigSlice {
        self.processes.push(process);
        self
    }
}
