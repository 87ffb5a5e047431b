//! Which GPUs and slices fit, and why the others do not.

use super::{PickOptions, Picked};
use crate::error::{Error, Result};
use crate::health::{GpuReport, Verdict, check_with_snapshot};
use crate::memory::Memory;
use crate::mig::MigInstance;
use crate::modes::ComputeMode;
use crate::process::Process;
use crate::session::System;
use crate::snapshot::{DeviceSnapshot, Field, Health};

/// The share of its time, and of its memory, that a device may have in use and still be idle. A
/// desktop takes that much.
const IDLE_PERCENT: u64 = 5;

pub(super) struct Candidate {
    pub picked: Picked,
    pub load_percent: u32,
}

#[derive(Default)]
pub(super) struct Candidates {
    pub fit: Vec<Candidate>,
    /// How many of the others could come to fit.
    pub may_fit_later: usize,
    pub reasons: Vec<String>,
}

/// A whole GPU, or one of its slices.
struct Offer<'a> {
    gpu: &'a DeviceSnapshot,
    uuid: &'a Field<String>,
    mig_instance: Option<MigInstance>,
    memory: Option<&'a Memory>,
}

impl Candidates {
    pub fn gather(system: &System, options: &PickOptions) -> Result<Candidates> {
        let mut candidates = Candidates::default();
        let visible = candidates.visible(system, options)?;
        let (slices, gpus): (Vec<_>, Vec<_>) =
            options.gpus.iter().map(|name| name.trim()).partition(|name| starts_with(name, "MIG-"));
        let whole = select(system, &gpus, options)?;
        let mut indices = None;
        if !options.gpus.is_empty() {
            indices = Some([whole.clone(), select(system, &slices, options)?].concat());
        }
        if let Some(visible) = &visible {
            let mut within: Vec<_> = visible.iter().map(|(index, _)| *index).collect();
            within.retain(|index| indices.as_ref().is_none_or(|chosen| chosen.contains(index)));
            within.sort_unstable();
            within.dedup();
            if within.is_empty() {
                return Ok(candidates);
            }
            indices = Some(within);
        }

        let names = indices.iter().flatten().map(u32::to_string);
        let check = options.check.clone().gpus(names).timeout(options.timeout);
        let (report, snapshot) = check_with_snapshot(system, &check);
        if let Some(error) = report.error {
            return Err(error);
        }
        let is_visible = |offer: &Offer<'_>| {
            let is_it = |(_, uuid): &(u32, String)| offer.uuid.value() == Some(uuid);
            visible.as_ref().is_none_or(|it| it.iter().any(is_it)) || !answers(offer.gpu)
        };
        let is_named = |offer: &Offer<'_>| {
            let is_it = |name: &&str| offer.uuid.value().is_none_or(|it| starts_with(it, name));
            slices.is_empty()
                || whole.contains(&offer.gpu.index)
                || offer.mig_instance.is_none()
                || slices.iter().any(is_it)
        };
        let usable = report.gpus.iter().filter(|gpu| gpu.verdict != Verdict::Fail);
        let usable: Vec<_> = usable.map(|gpu| gpu.index).collect();
        let modes = system.devices_within(&usable, options.timeout, |gpu| gpu.compute_mode());
        for (gpu, report) in snapshot.devices.iter().zip(&report.gpus) {
            let mode = usable.iter().position(|&it| it == gpu.index).map(|at| &modes[at]);
            for offer in offers(gpu).into_iter().filter(is_visible).filter(is_named) {
                candidates.consider(&offer, report, mode, options);
            }
        }
        Ok(candidates)
    }

    /// The index and UUID of each device in `CUDA_VISIBLE_DEVICES`, or `None` if that is not set.
    fn visible(
        &mut self,
        system: &System,
        options: &PickOptions,
    ) -> Result<Option<Vec<(u32, String)>>> {
        let given = options.visible.clone();
        let is_set = match &given {
            Some((value, _)) => value.is_some(),
            None => std::env::var_os("CUDA_VISIBLE_DEVICES").is_some(),
        };
        if !is_set {
            return Ok(None);
        }
        let devices = system.within(options.timeout, move |system| {
            let devices = match given {
                Some((value, order)) => system.visible_devices_with(value.as_deref(), order)?,
                None => system.visible_devices()?,
            };
            let name = |it: Result<crate::visible::VisibleDevice>| {
                let device = it?.device;
                Ok::<_, Error>((device.index(), device.uuid()?))
            };
            Ok(devices.into_iter().map(name).collect::<Vec<_>>())
        })?;
        let indices = devices.iter().flatten().map(|(index, _)| index.to_string());
        let mut indices: Vec<_> = indices.collect();
        indices.dedup();
        self.reasons.push(match indices.is_empty() {
            true => "CUDA_VISIBLE_DEVICES allows no GPU".to_owned(),
            false => format!("CUDA_VISIBLE_DEVICES allows only GPU {}", indices.join(", ")),
        });
        for error in devices.iter().filter_map(|it| it.as_ref().err()) {
            self.reasons.push(error.to_string());
            self.may_fit_later += 1;
        }
        Ok(Some(devices.into_iter().flatten().collect()))
    }

    fn consider(
        &mut self,
        offer: &Offer<'_>,
        report: &GpuReport,
        mode: Option<&Result<ComputeMode>>,
        options: &PickOptions,
    ) {
        match offer.judge(report, mode, options) {
            Ok(candidate) => self.fit.push(candidate),
            Err(reason) => {
                let slice = offer.mig_instance.map_or(String::new(), |it| {
                    format!("/{}.{}", it.gpu_instance_id, it.compute_instance_id)
                });
                self.reasons.push(format!("GPU {}{slice} {reason}", offer.gpu.index));
                if offer.most_free_bytes().is_none_or(|most| most >= options.min_free_bytes) {
                    self.may_fit_later += 1;
                }
            }
        }
    }
}

/// The indices of the named GPUs, all of which must be there.
fn select(system: &System, names: &[&str], options: &PickOptions) -> Result<Vec<u32>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let selection = system.select_gpus(names.iter().copied(), options.timeout)?;
    selection.missing.into_iter().next().map_or(Ok(selection.indices), Err)
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

fn answers(gpu: &DeviceSnapshot) -> bool {
    matches!(gpu.health, Health::Ok | Health::Degraded)
}

fn offers(gpu: &DeviceSnapshot) -> Vec<Offer<'_>> {
    match gpu.mig_slices.value() {
        _ if gpu.is_cuda_gpu.value() == Some(&false) => Vec::new(),
        Some(slices) if !slices.is_empty() => slices
            .iter()
            .filter_map(|slice| {
                let mig_instance = Some(*slice.mig_instance.value()?);
                Some(Offer { gpu, uuid: &slice.uuid, mig_instance, memory: slice.memory.value() })
            })
            .collect(),
        _ => vec![Offer { gpu, uuid: &gpu.uuid, mig_instance: None, memory: gpu.memory.value() }],
    }
}

impl Offer<'_> {
    /// The most free memory that it could ever report, if that is known.
    fn most_free_bytes(&self) -> Option<u64> {
        let memory = self.memory?;
        if memory.shared_with_host && memory.free_bytes.is_none() {
            return Some(0);
        }
        Some(memory.total_bytes?.saturating_sub(memory.reserved_bytes.unwrap_or(0)))
    }

    /// The error is the rest of a sentence about the device.
    fn judge(
        &self,
        report: &GpuReport,
        mode: Option<&Result<ComputeMode>>,
        options: &PickOptions,
    ) -> Result<Candidate, String> {
        let gpu = self.gpu;
        if let Some(worst) = report.findings.first().filter(|it| it.verdict == Verdict::Fail) {
            return Err(format!("fails its check ({})", worst.summary));
        }
        let Some(uuid) = self.uuid.value().filter(|_| answers(gpu)) else {
            return Err("could not be read".to_owned());
        };
        // It may be in MIG mode, and CUDA could then not use it as a whole.
        if gpu.mig_slices.error().is_some() {
            return Err("could not list its MIG slices".to_owned());
        }
        let is_ours = |it: &Process| {
            (it.is_compute() || it.is_mps())
                && (it.mig_instance().is_none() || it.mig_instance() == self.mig_instance)
        };
        let has_process = gpu.processes.value().map(|rows| rows.iter().any(is_ours));
        match mode {
            Some(Ok(ComputeMode::Prohibited)) => {
                return Err("has the compute mode Prohibited".to_owned());
            }
            Some(Ok(ComputeMode::ExclusiveProcess | ComputeMode::ExclusiveThread))
                if has_process == Some(true) =>
            {
                return Err("is in exclusive use".to_owned());
            }
            _ => {}
        }
        let free_bytes = self.memory.and_then(|memory| memory.free_bytes);
        if free_bytes.unwrap_or(0) < options.min_free_bytes {
            let too_small = self.most_free_bytes().filter(|&most| most < options.min_free_bytes);
            return Err(match (free_bytes, too_small) {
                (None, _) => "does not report its free memory".to_owned(),
                (_, Some(most)) => format!("is too small, with room for {} MiB", most >> 20),
                (Some(bytes), None) => format!("has {} MiB free", bytes >> 20),
            });
        }
        let load_percent = gpu.utilization.value().map_or(0, |it| it.gpu_percent);
        let is_filled = self.memory.is_some_and(|memory| {
            let sizes = memory.used_bytes.zip(memory.total_bytes);
            !memory.shared_with_host
                && sizes.is_some_and(|(used, total)| used > total / 100 * IDLE_PERCENT)
        });
        let may_have_process = has_process.unwrap_or(!gpu.processes.is_unsupported());
        let is_idle = !may_have_process && !is_filled && u64::from(load_percent) <= IDLE_PERCENT;
        if options.wants_idle && !is_idle {
            return Err("is in use".to_owned());
        }
        let picked = Picked {
            uuid: uuid.clone(),
            index: gpu.index,
            mig_instance: self.mig_instance,
            free_bytes,
            is_idle,
            verdict: report.verdict,
        };
        Ok(Candidate { picked, load_percent })
    }
}
