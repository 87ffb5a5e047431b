//! From a C function's slot or handle to its machine.

use nvml_raw::sys;
use parking_lot::MutexGuard;

use super::Reply;
use crate::machine::{Machine, State};
use crate::queries::Wire;
use crate::{Gpu, MigSlice, Process, Status, slots};

/// What a device handle stands for. The handle is these numbers, and is never dereferenced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub slot: usize,
    pub gpu: usize,
    pub slice: Option<usize>,
}

impl Place {
    pub fn handle(self) -> sys::nvmlDevice_t {
        let slice = self.slice.map_or(0, |slice| slice + 1);
        std::ptr::without_provenance_mut((self.slot + 1) << 24 | self.gpu << 8 | slice)
    }

    pub fn of(handle: sys::nvmlDevice_t) -> Result<Place, Status> {
        let bits = handle.addr();
        let slot = (bits >> 24).checked_sub(1).ok_or(Status::INVALID_ARGUMENT)?;
        Ok(Place { slot, gpu: bits >> 8 & 0xffff, slice: (bits & 0xff).checked_sub(1) })
    }
}

/// A call about a device that exists, past the log and the faults.
pub(crate) struct DeviceCall<'a> {
    pub state: MutexGuard<'a, State>,
    pub place: Place,
}

impl DeviceCall<'_> {
    /// The GPU, or the slice's GPU.
    pub fn gpu(&self) -> &Gpu {
        &self.state.scenario.gpus[self.place.gpu]
    }

    /// The slice; `INVALID_ARGUMENT` for a whole GPU.
    pub fn slice(&self) -> Result<&MigSlice, Status> {
        self.place
            .slice
            .and_then(|slice| self.gpu().mig_slices.get(slice))
            .ok_or(Status::INVALID_ARGUMENT)
    }

    /// The scenario's answer, if it has one.
    pub fn given<T: Wire>(
        &self,
        function: &'static str,
        arguments: &[u32],
    ) -> Option<Result<T, Status>> {
        self.state.scenario.given(self.place.gpu, self.place.slice, function, arguments)
    }

    /// The scenario's answer; `NOT_SUPPORTED` if it has none.
    pub fn answer<T: Wire>(&self, function: &'static str, arguments: &[u32]) -> Result<T, Status> {
        self.state.scenario.answer(self.place.gpu, self.place.slice, function, arguments)
    }

    /// The processes that this handle covers, if the caller may see them.
    pub fn processes(&self) -> Result<impl Iterator<Item = (Option<&MigSlice>, &Process)>, Status> {
        let wanted = self.slice().ok();
        if wanted.is_none() && self.gpu().only_slices_permitted {
            return Err(Status::NO_PERMISSION);
        }
        let covered = move |slice: Option<&MigSlice>| {
            wanted.is_none_or(|w| slice.is_some_and(|s| std::ptr::eq(s, w)))
        };
        Ok(self.gpu().all_processes().filter(move |(slice, _)| covered(*slice)))
    }
}

pub(crate) fn with(
    function: &'static str,
    handle: sys::nvmlDevice_t,
    body: impl FnOnce(DeviceCall<'_>) -> Reply,
) -> Reply {
    let place = Place::of(handle)?;
    let machine = slots::machine(place.slot)?;
    body(enter_device(&machine, function, place)?)
}

fn enter_device<'a>(
    machine: &'a Machine,
    function: &'static str,
    place: Place,
) -> Result<DeviceCall<'a>, Status> {
    let state = machine.enter(function, Some(place.gpu as u32), None)?;
    match state.scenario.gpus.get(place.gpu) {
        Some(gpu) if place.slice.is_none_or(|slice| slice < gpu.mig_slices.len()) => {
            Ok(DeviceCall { state, place })
        }
        _ => Err(Status::INVALID_ARGUMENT),
    }
}

/// A call without a handle, before the log and the faults.
#[derive(Clone, Copy)]
pub(crate) struct SystemCall<'a> {
    pub machine: &'a Machine,
    function: &'static str,
}

impl<'a> SystemCall<'a> {
    pub fn enter(self) -> Result<MutexGuard<'a, State>, Status> {
        self.enter_about(None, None)
    }

    pub fn enter_about(
        self,
        gpu: Option<u32>,
        pid: Option<u32>,
    ) -> Result<MutexGuard<'a, State>, Status> {
        self.machine.enter(self.function, gpu, pid)
    }
}

pub(crate) fn with_system(
    function: &'static str,
    slot: usize,
    body: impl FnOnce(SystemCall<'_>) -> Reply,
) -> Reply {
    body(SystemCall { machine: &*slots::machine(slot)?, function })
}
