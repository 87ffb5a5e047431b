//! Metrics between two samples.

use std::mem::offset_of;

use nvml_raw::sys;

use super::device::DeviceCall;
use crate::Status;

/// The start of `nvmlGpmMetricsGet_t`, whose array has another length in each release.
#[derive(Clone, Copy)]
#[repr(C)]
struct Header {
    version: u32,
    count: u32,
    samples: [sys::nvmlGpmSample_t; 2],
}

const _: () = assert!(size_of::<Header>() == offset_of!(sys::nvmlGpmMetricsGet_t, metrics));

device_functions! {
    fn nvmlGpmQueryDeviceSupport(call, out: *mut sys::nvmlGpmSupport_t) {
        match out.get()?.version {
            1 => out.set(sys::nvmlGpmSupport_t { version: 1, isSupportedDevice: support(&call)? }),
            _ => Err(Status::ARGUMENT_VERSION_MISMATCH),
        }
    }

    fn nvmlGpmSampleGet(mut call, sample: sys::nvmlGpmSample_t) {
        if support(&call)? == 0 {
            return Err(Status::NOT_SUPPORTED);
        }
        *call.state.objects.samples.get_mut(&sample.address()).ok_or(Status::INVALID_ARGUMENT)? = Some(call.place);
        Ok(())
    }
}

system_functions! {
    fn nvmlGpmSampleAlloc(call, sample: *mut sys::nvmlGpmSample_t) {
        let objects = &mut call.enter()?.objects;
        let number = objects.next_number();
        objects.samples.insert(number, None);
        sample.set(std::ptr::without_provenance_mut(number))
    }

    fn nvmlGpmSampleFree(call, sample: sys::nvmlGpmSample_t) {
        call.enter()?.objects.samples.remove(&sample.address()).map(drop).ok_or(Status::INVALID_ARGUMENT)
    }

    fn nvmlGpmMetricsGet(call, request: *mut sys::nvmlGpmMetricsGet_t) {
        let state = call.enter()?;
        // SAFETY: every release's struct starts so.
        let header = unsafe { request.cast::<Header>() };
        let Header { version, count, samples } = header.get()?;
        let place = match samples.map(|sample| state.objects.samples.get(&sample.addr()).copied().flatten()) {
            _ if version != 1 => return Err(Status::ARGUMENT_VERSION_MISMATCH),
            [Some(first), Some(second)] if first == second => first,
            _ => return Err(Status::INVALID_ARGUMENT),
        };
        (0..count as usize).try_for_each(|at| {
            // SAFETY: `count` metrics follow the header.
            let slot = unsafe { header.at(1)?.cast::<sys::nvmlGpmMetric_t>().at(at) }?;
            let mut metric = slot.get()?;
            let answer = state.scenario.answer(place.gpu, place.slice, "nvmlGpmMetricsGet", &[metric.metricId]);
            metric.nvmlReturn = crate::abi::code(answer.map(|value| metric.value = value));
            slot.set(metric)
        })
    }
}

fn support(call: &DeviceCall<'_>) -> Result<u32, Status> {
    call.answer("nvmlGpmQueryDeviceSupport", &[])
}
