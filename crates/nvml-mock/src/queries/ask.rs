//! The recorder's questions that take more than one call, or whose result needs reshaping.
#![allow(non_snake_case)]

use std::ffi::c_ulong;
use std::time::Duration;

use nvml_raw::{Device, Result, sys};

use crate::Status;
use crate::scenario::{Bytes, Value};

/// Just over the time in which the driver refreshes its counters.
pub(crate) const METRICS_INTERVAL: Duration = Duration::from_millis(110);

/// Room for 8,192 CPUs or nodes, which is as many as Linux takes.
const MASK_WORDS: u32 = 8192 / c_ulong::BITS;

pub(super) fn refusal(status: Status) -> Value {
    crate::Answer::from(status).0
}

pub(super) fn bytes(text: nvml_raw::RawString) -> Bytes {
    Bytes(text.into_bytes())
}

/// The numbers of the bits that `fill` sets.
pub(super) fn set_bits(fill: impl FnOnce(&mut [c_ulong]) -> Result<()>) -> Result<Vec<u32>> {
    let mut words = [0; MASK_WORDS as usize];
    fill(&mut words)?;
    let is_set =
        |&bit: &u32| words[(bit / c_ulong::BITS) as usize] >> (bit % c_ulong::BITS) & 1 == 1;
    Ok((0..MASK_WORDS * c_ulong::BITS).filter(is_set).collect())
}

/// Metrics over the shortest time that the driver can measure.
pub(crate) fn metrics(gpu: &Device, ids: &[u32]) -> Result<Vec<Result<f64>>> {
    let (mut earlier, mut later) =
        (gpu.library().gpm_sample_alloc()?, gpu.library().gpm_sample_alloc()?);
    earlier.get(gpu)?;
    std::thread::sleep(METRICS_INTERVAL);
    later.get(gpu)?;
    gpu.library().gpm_metrics_get(&earlier, &later, ids)
}

pub(super) fn sibling(gpu: &Device, index: u32) -> Result<Device> {
    gpu.library().device_get_handle_by_index_v2(index)
}

pub(super) fn pci(gpu: &Device) -> Result<sys::nvmlPciInfoExt_t> {
    gpu.get_pci_info_ext().or_else(|_| {
        let sys::nvmlPciInfo_t { domain, bus, device, pciDeviceId, pciSubSystemId, busId, .. } =
            gpu.get_pci_info_v3()?;
        let (version, baseClass, subClass) = (0, 0, 0);
        Ok(sys::nvmlPciInfoExt_t {
            version,
            domain,
            bus,
            device,
            pciDeviceId,
            pciSubSystemId,
            baseClass,
            subClass,
            busId,
        })
    })
}

pub(super) fn fabric(gpu: &Device) -> Result<sys::nvmlGpuFabricInfoV_t> {
    gpu.get_gpu_fabric_info_v().or_else(|_| gpu.get_gpu_fabric_info_v2()).or_else(|_| {
        let sys::nvmlGpuFabricInfo_t { clusterUuid, status, cliqueId, state } =
            gpu.get_gpu_fabric_info()?;
        let (version, healthMask, healthSummary) = (0, 0, 0);
        Ok(sys::nvmlGpuFabricInfoV_t {
            version,
            clusterUuid,
            status,
            cliqueId,
            state,
            healthMask,
            healthSummary,
        })
    })
}

pub(crate) fn profile(gpu: &Device, number: u32) -> Result<sys::nvmlGpuInstanceProfileInfo_v2_t> {
    gpu.get_gpu_instance_profile_info_v(number).or_else(|_| {
        let old = gpu.get_gpu_instance_profile_info(number)?;
        Ok(sys::nvmlGpuInstanceProfileInfo_v2_t {
            version: 0,
            name: [0; 96],
            id: old.id,
            isP2pSupported: old.isP2pSupported,
            sliceCount: old.sliceCount,
            instanceCount: old.instanceCount,
            multiprocessorCount: old.multiprocessorCount,
            copyEngineCount: old.copyEngineCount,
            decoderCount: old.decoderCount,
            encoderCount: old.encoderCount,
            jpegCount: old.jpegCount,
            ofaCount: old.ofaCount,
            memorySizeMB: old.memorySizeMB,
        })
    })
}

pub(super) fn cpus(gpu: &Device, scope: u32) -> Result<Vec<u32>> {
    set_bits(|words| match gpu.get_cpu_affinity_within_scope(words, scope) {
        Err(error) if error.is_missing_symbol() => gpu.get_cpu_affinity(words),
        result => result,
    })
}
