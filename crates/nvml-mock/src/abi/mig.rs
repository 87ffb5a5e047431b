//! MIG slices.

use nvml_raw::sys;

use super::Places;
use super::device::Place;
use crate::Status;

/// How many slices today's GPUs can hold.
const PLACES: usize = 7;

device_functions! {
    fn nvmlDeviceGetMigMode(call, current: *mut u32, pending: *mut u32) {
        let on = u32::from(!call.gpu().mig_slices.is_empty());
        (current, pending).fill(call.given("nvmlDeviceGetMigMode", &[]).unwrap_or(Ok((on, on)))?)
    }

    fn nvmlDeviceGetGpuInstanceProfileInfoV(call, profile: u32, out: *mut sys::nvmlGpuInstanceProfileInfo_v2_t) {
        let info = call.answer("nvmlDeviceGetGpuInstanceProfileInfoV", &[profile])?;
        out.set_versioned(2, |version| sys::nvmlGpuInstanceProfileInfo_v2_t { version, ..info })
    }

    fn nvmlDeviceGetGpuInstanceProfileInfo(call, profile: u32, out: *mut sys::nvmlGpuInstanceProfileInfo_t) {
        let sys::nvmlGpuInstanceProfileInfo_v2_t {
            id, isP2pSupported, sliceCount, instanceCount, multiprocessorCount, copyEngineCount,
            decoderCount, encoderCount, jpegCount, ofaCount, memorySizeMB, ..
        } = call.answer("nvmlDeviceGetGpuInstanceProfileInfoV", &[profile])?;
        out.set(sys::nvmlGpuInstanceProfileInfo_t {
            id, isP2pSupported, sliceCount, instanceCount, multiprocessorCount, copyEngineCount,
            decoderCount, encoderCount, jpegCount, ofaCount, memorySizeMB,
        })
    }

    fn nvmlDeviceGetMaxMigDeviceCount(call, count: *mut u32) {
        let slices = call.gpu().mig_slices.len();
        let usual = if slices == 0 { 0 } else { slices.max(PLACES) as u32 };
        count.set(call.given("nvmlDeviceGetMaxMigDeviceCount", &[]).unwrap_or(Ok(usual))?)
    }

    fn nvmlDeviceGetMigDeviceHandleByIndex(call, index: u32, slice: *mut sys::nvmlDevice_t) {
        call.gpu().mig_slices.get(index as usize).ok_or(Status::NOT_FOUND).map(drop)?;
        slice.set_handle(Place { slice: Some(index as usize), ..call.place })
    }

    fn nvmlDeviceGetDeviceHandleFromMigDeviceHandle(call, gpu: *mut sys::nvmlDevice_t) {
        call.slice().and_then(|_| gpu.set_handle(Place { slice: None, ..call.place }))
    }

    fn nvmlDeviceIsMigDeviceHandle(call, is_slice: *mut u32) { is_slice.set(call.slice().is_ok().into()) }
    fn nvmlDeviceGetGpuInstanceId(call, id: *mut u32) { id.set(call.slice()?.gpu_instance_id) }
    fn nvmlDeviceGetComputeInstanceId(call, id: *mut u32) { id.set(call.slice()?.compute_instance_id) }
}
