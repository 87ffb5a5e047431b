//! Where a GPU sits: its PCI address, its links, and what is near it.

use std::ffi::c_ulong;

use nvml_raw::{RawString, sys};

use super::Reply;
use super::device::{DeviceCall, Place};
use super::out::{Out, char_array};
use crate::queries::Wire;
use crate::{Scenario, Status};

const ANCESTOR: &str = "nvmlDeviceGetTopologyCommonAncestor";
const CPUS: &str = "nvmlDeviceGetCpuAffinityWithinScope";

device_functions! {
    fn nvmlDeviceGetPciInfoExt(call, out: *mut sys::nvmlPciInfoExt_t) {
        let ids = pci_ids(&call)?;
        let sys::nvmlPciInfo_t { domain, bus, device, busId, .. } = own_address(&call)?;
        out.set_versioned(1, |version| sys::nvmlPciInfoExt_t { version, domain, bus, device, busId, ..ids })
    }

    fn nvmlDeviceGetPciInfo_v3(call, out: *mut sys::nvmlPciInfo_t) { out.set(own_address(&call)?) }

    fn nvmlDeviceGetNvLinkRemotePciInfo_v2(call, link: u32, out: *mut sys::nvmlPciInfo_t) {
        let given: sys::nvmlPciInfo_t = call.answer("nvmlDeviceGetNvLinkRemotePciInfo_v2", &[link])?;
        let bus_id = RawString::from_chars("", &given.busId).decode().unwrap_or_default();
        out.set(address(&bus_id, given.pciDeviceId, given.pciSubSystemId))
    }

    fn nvmlDeviceGetGpuFabricInfo(call, out: *mut sys::nvmlGpuFabricInfo_t) {
        let sys::nvmlGpuFabricInfoV_t { clusterUuid, status, cliqueId, state, .. } = fabric(&call)?;
        out.set(sys::nvmlGpuFabricInfo_t { clusterUuid, status, cliqueId, state })
    }

    fn nvmlDeviceGetGpuFabricInfoV(call, out: *mut sys::nvmlGpuFabricInfoV_t) {
        let info = fabric(&call)?;
        let newer = call.state.scenario.driver.release().0 >= 580;
        if newer && out.set_versioned(3, |version| sys::nvmlGpuFabricInfoV_t { version, ..info }).is_ok() {
            return Ok(());
        }
        let sys::nvmlGpuFabricInfoV_t { clusterUuid, status, cliqueId, state, healthMask, .. } = info;
        // SAFETY: the struct is written only if the caller's version says that it is this one.
        unsafe { out.cast() }.set_versioned(2, |version| {
            sys::nvmlGpuFabricInfo_v2_t { version, clusterUuid, status, cliqueId, state, healthMask }
        })
    }

    fn nvmlDeviceGetTopologyCommonAncestor(call, peer: sys::nvmlDevice_t, level: *mut u32) {
        level.set(call.answer(ANCESTOR, &[peer.place()?.gpu as u32])?)
    }

    fn nvmlDeviceGetP2PStatus(call, peer: sys::nvmlDevice_t, capability: u32, status: *mut u32) {
        status.set(call.answer("nvmlDeviceGetP2PStatus", &[peer.place()?.gpu as u32, capability])?)
    }

    fn nvmlDeviceGetTopologyNearestGpus(call, level: u32, count: *mut u32, out: *mut sys::nvmlDevice_t) {
        let is_near = |peer| {
            peer != call.place.gpu && call.answer(ANCESTOR, &[peer as u32]).is_ok_and(|found: u32| found <= level)
        };
        gpus_where(&call.state.scenario, call.place.slot, is_near, &count, &out)
    }

    fn nvmlDeviceGetCpuAffinity(call, words: u32, out: *mut c_ulong) { mask(call.answer(CPUS, &[0])?, words, &out) }

    fn nvmlDeviceGetCpuAffinityWithinScope(call, words: u32, out: *mut c_ulong, scope: u32) {
        mask(call.answer(CPUS, &[scope])?, words, &out)
    }

    fn nvmlDeviceGetMemoryAffinity(call, words: u32, out: *mut c_ulong, scope: u32) {
        mask(call.answer("nvmlDeviceGetMemoryAffinity", &[scope])?, words, &out)
    }
}

system_functions! {
    fn nvmlSystemGetTopologyGpuSet(call, cpu: u32, count: *mut u32, out: *mut sys::nvmlDevice_t) {
        let scenario = &call.enter()?.scenario;
        let is_near = |gpu| scenario.answer(gpu, None, CPUS, &[0]).is_ok_and(|cpus: Vec<u32>| cpus.contains(&cpu));
        gpus_where(scenario, call.machine.slot, is_near, &count, &out)
    }
}

/// Every GPU has an address, so no answer means an NVIDIA 3D controller of no known model.
fn pci_ids(call: &DeviceCall<'_>) -> Result<sys::nvmlPciInfoExt_t, Status> {
    call.given("nvmlDeviceGetPciInfoExt", &[]).unwrap_or_else(|| {
        let zeros = Wire::from_value(None).map_err(|_| Status::UNKNOWN)?;
        Ok(sys::nvmlPciInfoExt_t { pciDeviceId: 0x10de, baseClass: 3, subClass: 2, ..zeros })
    })
}

fn own_address(call: &DeviceCall<'_>) -> Result<sys::nvmlPciInfo_t, Status> {
    let ids = pci_ids(call)?;
    Ok(address(&call.gpu().bus_id_at(call.place.gpu), ids.pciDeviceId, ids.pciSubSystemId))
}

pub(super) fn address(bus_id: &str, pciDeviceId: u32, pciSubSystemId: u32) -> sys::nvmlPciInfo_t {
    let mut numbers = bus_id
        .rsplit([':', '.'])
        .skip(1)
        .map(|number| u32::from_str_radix(number, 16).unwrap_or(0));
    let [device, bus, domain] = std::array::from_fn(|_| numbers.next().unwrap_or(0));
    let busIdLegacy = char_array(format!("{domain:04X}:{bus:02X}:{device:02X}.0"));
    sys::nvmlPciInfo_t {
        busIdLegacy,
        domain,
        bus,
        device,
        pciDeviceId,
        pciSubSystemId,
        busId: char_array(bus_id),
    }
}

fn fabric(call: &DeviceCall<'_>) -> Result<sys::nvmlGpuFabricInfoV_t, Status> {
    call.answer("nvmlDeviceGetGpuFabricInfoV", &[])
}

/// Unlike other lists, these give their length with `SUCCESS` when asked with no room.
fn gpus_where(
    scenario: &Scenario,
    slot: usize,
    is_wanted: impl Fn(usize) -> bool,
    count: &Out<u32>,
    out: &Out<sys::nvmlDevice_t>,
) -> Reply {
    let wanted = (0..scenario.gpus.len()).filter(|&gpu| is_wanted(gpu));
    let handles: Vec<_> = wanted.map(|gpu| Place { slot, gpu, slice: None }.handle()).collect();
    if count.get()? == 0 {
        return count.set(handles.len() as u32);
    }
    // SAFETY: the header has `out` hold `count` handles.
    unsafe { out.set_list(count, &handles) }
}

fn mask(members: Vec<u32>, words: u32, out: &Out<c_ulong>) -> Reply {
    let mut mask: Vec<c_ulong> = vec![0; words as usize];
    for member in members {
        if let Some(word) = mask.get_mut((member / c_ulong::BITS) as usize) {
            *word |= 1 << (member % c_ulong::BITS);
        }
    }
    // SAFETY: the header has `out` hold `words` entries.
    unsafe { out.copy_from(&mask) }
}
