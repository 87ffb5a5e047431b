//! Choosing the GPUs for a job.
//!
//! ```
//! use cuda_system::pick::PickOptions;
//!
//! # let system = cuda_system::System::from_library(nvml_mock::Mock::builtin("8-gpu")?.library())?;
//! let options = PickOptions::new().count(2).min_free_bytes(20 << 30);
//! # let options = options.visible(None, Default::default());
//! let picked = system.pick(&options)?;
//! let uuids: Vec<_> = picked.iter().map(|gpu| gpu.uuid.as_str()).collect();
//! std::process::Command::new("./train").env("CUDA_VISIBLE_DEVICES", uuids.join(","));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! **Picking reserves nothing.** Two programs that pick at the same moment get the same GPUs.
//!
//! A GPU or MIG slice fits if it lies within `CUDA_VISIBLE_DEVICES`, has the free memory, is not
//! [failed](crate::health::Verdict::Fail) by the health check, and has a compute mode that lets one
//! more process in. Among those that fit, these count, in this order:
//!
//! 1. Being [idle](Picked::is_idle).
//! 2. Being well connected: first the worst link between any two, and then all links. More NVLinks
//!    are better, and then a shorter path over PCIe.
//! 3. A better verdict, a lower load, more free memory and a lower index.
//!
//! The set is grown from each device in turn, by adding the best next one, and the best set wins.
//! It never mixes whole GPUs with slices, and has no more slices than one CUDA program can use.

mod candidates;
mod choice;

use std::time::Duration;

use self::candidates::Candidates;
use crate::error::{Error, ErrorKind, Result};
use crate::exec::{Deadline, Watched};
use crate::health::{CheckOptions, Verdict};
use crate::mig::MigInstance;
use crate::session::{Builder, System};
use crate::visible::DeviceOrder;

/// How often a pick that waits tries again.
const RETRY_EVERY: Duration = Duration::from_secs(2);

/// What [`System::pick`] looks for.
#[derive(Clone, Debug)]
#[must_use]
pub struct PickOptions {
    count: usize,
    min_free_bytes: u64,
    wants_idle: bool,
    gpus: Vec<String>,
    /// `None` takes both from the environment.
    visible: Option<(Option<String>, DeviceOrder)>,
    check: CheckOptions,
    timeout: Duration,
    wait: Duration,
}

/// A GPU or MIG slice that [`System::pick`] has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Picked {
    /// Its UUID, which unlike an index means the same to NVML and to CUDA.
    pub uuid: String,
    /// Its GPU's index.
    pub index: u32,
    /// Which part of that GPU it is, if it is a slice.
    pub mig_instance: Option<MigInstance>,
    /// Its free memory, if the driver tells.
    pub free_bytes: Option<u64>,
    /// Whether it has no compute process, and at most 5 % of its time and of its memory in use.
    /// The last two show the processes of other containers, which the driver does not list.
    pub is_idle: bool,
    /// Its GPU's verdict.
    pub verdict: Verdict,
}

impl Default for PickOptions {
    fn default() -> PickOptions {
        PickOptions::new()
    }
}

impl PickOptions {
    /// One device, with any amount of free memory, and no waiting.
    pub fn new() -> PickOptions {
        PickOptions {
            count: 1,
            min_free_bytes: 0,
            wants_idle: false,
            gpus: Vec::new(),
            visible: None,
            check: CheckOptions::new(),
            timeout: Duration::from_secs(10),
            wait: Duration::ZERO,
        }
    }

    /// Asks for this many.
    pub fn count(self, count: usize) -> PickOptions {
        PickOptions { count, ..self }
    }

    /// Asks for this much free memory on each. One that does not report its free memory is left out.
    pub fn min_free_bytes(self, bytes: u64) -> PickOptions {
        PickOptions { min_free_bytes: bytes, ..self }
    }

    /// Requires the devices to be [idle](Picked::is_idle). Without this, idle ones are only preferred.
    pub fn only_idle(self) -> PickOptions {
        PickOptions { wants_idle: true, ..self }
    }

    /// Chooses among these GPUs and their slices, named as for [`System::select_gpus`]. A slice's
    /// UUID stands for that slice alone.
    pub fn gpus(self, names: impl IntoIterator<Item = impl Into<String>>) -> PickOptions {
        PickOptions { gpus: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Uses this value of `CUDA_VISIBLE_DEVICES` and this order, instead of the environment's.
    pub fn visible(self, value: Option<&str>, order: DeviceOrder) -> PickOptions {
        PickOptions { visible: Some((value.map(str::to_owned), order)), ..self }
    }

    /// Judges the GPUs by these options, whose own GPUs and timeout do not apply.
    pub fn check(self, check: CheckOptions) -> PickOptions {
        PickOptions { check, ..self }
    }

    /// Gives the driver this long for each step of an attempt; by default 10 s. A GPU that hangs is left out.
    pub fn timeout(self, timeout: Duration) -> PickOptions {
        PickOptions { timeout, ..self }
    }

    /// If too few fit, tries again every 2 s for this long, even through a reload of the driver.
    /// `Duration::MAX` waits for ever. A machine with too few devices that are large enough fails at once.
    pub fn wait(self, longest: Duration) -> PickOptions {
        PickOptions { wait: longest, ..self }
    }
}

impl System {
    /// The best GPUs or MIG slices for a job, by index. It reserves nothing. See the
    /// [`pick`](crate::pick) module.
    ///
    /// # Errors
    /// [`NotFound`](ErrorKind::NotFound) if too few fit, with the reason for each that does not.
    /// Otherwise as [`visible_devices`](System::visible_devices) and [`select_gpus`](System::select_gpus).
    pub fn pick(&self, options: &PickOptions) -> Result<Vec<Picked>> {
        self.pick_with_progress(options, |_| {})
    }

    /// As [`pick`](System::pick), and tells `waiting` why it must [wait](PickOptions::wait) before each pause.
    ///
    /// # Errors
    /// As [`pick`](System::pick).
    pub fn pick_with_progress(
        &self,
        options: &PickOptions,
        mut waiting: impl FnMut(&Error),
    ) -> Result<Vec<Picked>> {
        let end = Deadline::after(options.wait);
        let (mut session, mut is_first) = (Ok(self.clone()), true);
        loop {
            let outcome = session.clone().and_then(|system| attempt(&system, options, is_first));
            let is_reloading = !session.as_ref().is_ok_and(|system| !system.is_outdated());
            let error = match outcome {
                Ok(Attempt::Picked(picked)) => return Ok(picked),
                Ok(Attempt::NotYet(error)) => error,
                Ok(Attempt::Never(error)) | Err(error) if is_reloading && !is_first => error,
                Ok(Attempt::Never(error)) | Err(error) => return Err(error),
            };
            if end.has_passed() {
                return Err(error);
            }
            waiting(&error);
            Watched::new(()).wait_until(end.earlier(Deadline::after(RETRY_EVERY)), |()| false);
            if is_reloading {
                drop(session);
                session = Builder::like(self).build_within(options.timeout);
            }
            is_first = false;
        }
    }
}

enum Attempt {
    Picked(Vec<Picked>),
    NotYet(Error),
    Never(Error),
}

fn attempt(system: &System, options: &PickOptions, is_first: bool) -> Result<Attempt> {
    // After the first attempt, the slowest check is made only when the wait may be over.
    let quick = options.clone().check(options.check.clone().without_inforom());
    let mut candidates = Candidates::gather(system, if is_first { options } else { &quick })?;
    if !is_first && candidates.fit.len() >= options.count {
        candidates = Candidates::gather(system, options)?;
    }
    let may_fit = candidates.fit.len() + candidates.may_fit_later;
    Ok(match choice::best(system, &candidates.fit, options) {
        Some(picked) => Attempt::Picked(picked),
        None if may_fit >= options.count => Attempt::NotYet(too_few(&candidates, options)),
        None => Attempt::Never(too_few(&candidates, options)),
    })
}

fn too_few(candidates: &Candidates, options: &PickOptions) -> Error {
    let (wanted, fit) = (options.count, candidates.fit.len());
    let mut message = format!("too few GPUs fit ({fit} of the {wanted} wanted)");
    if fit >= wanted {
        message =
            format!("{fit} GPUs and MIG slices fit, but CUDA cannot use {wanted} of them together");
    }
    if !candidates.reasons.is_empty() {
        message += &format!(": {}", candidates.reasons.join("; "));
    }
    Error::new(ErrorKind::NotFound, message)
}
