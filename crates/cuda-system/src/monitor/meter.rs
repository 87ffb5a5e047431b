//! Measuring what each GPU does from one slow read to the next.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::paced::{Paced, Work};
use crate::activity::{Activity, ActivitySample};
use crate::device::Device;
use crate::error::{Error, Result, Supported};
use crate::exec::{Deadline, clock};
use crate::process::UTILIZATION_WINDOW;
use crate::session::System;
use crate::snapshot::{DeviceSnapshot, Health, Snapshot};
use crate::sync::Mutex;

/// A little more than the 100 ms in which the driver refreshes its activity counters.
const SHORTEST_PERIOD: Duration = Duration::from_millis(110);
/// The driver keeps only the last seconds of the processes' loads, and averages over what it has.
const LONGEST_LOOK_BACK: Duration = Duration::from_secs(10);
const SHORTEST_LOOK_BACK: Duration = Duration::from_secs(1);
/// Snapshots must cover this fraction of a period for their process loads to be used for all of it.
const LEAST_COVERAGE: f64 = 0.9;

/// What one GPU did in the time between two of a monitor's slow reads. See
/// [`MonitorBuilder::periods`](crate::MonitorBuilder::periods).
///
/// What the GPU cannot measure is `None`, and so is what has failed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Period {
    /// When it ended.
    pub end: SystemTime,
    /// What the GPU's parts were doing. A session's first period has none, unless it is the only one.
    pub activity: Option<Activity>,
    /// The same for each MIG GPU instance, by its id.
    pub instance_activity: Vec<(u32, Activity)>,
    /// PCIe traffic from the GPU. On a GPU without activity counters, it is of the last 21 ms.
    pub pcie_tx_bytes_per_second: Option<f64>,
    /// PCIe traffic to the GPU, likewise.
    pub pcie_rx_bytes_per_second: Option<f64>,
    /// For each PID that was busy, the percentage of the time in which its kernels ran. Where the
    /// readings have [these loads](crate::Details::utilization) and come each second, it is their mean.
    pub process_gpu_percent: Option<Vec<(u32, u32)>>,
    /// Why something is missing that the GPU can measure.
    pub errors: Vec<Error>,
}

/// How long a period is, and what it covers.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "helper", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Metering {
    /// `Duration::MAX` is for a single period.
    pub every: Duration,
    pub has_slow_activity: bool,
}

/// The latest period of each working GPU of one session.
#[derive(Default)]
pub(super) struct Meter(HashMap<u32, OfGpu>);

#[derive(Default)]
struct OfGpu {
    period: Paced<Period>,
    start: Arc<Mutex<Start>>,
    loads: Arc<Mutex<SnapshotLoads>>,
}

/// The processes' loads in the snapshots of the current period. They save asking the driver again,
/// which takes 1.4 ms.
#[derive(Default)]
struct SnapshotLoads {
    last_snapshot: Option<Instant>,
    covered_seconds: f64,
    /// For each PID that was busy, the sum of its percentages, each weighted by the seconds it
    /// covers.
    weighted_sums: BTreeMap<u32, f64>,
}

/// What the next period is measured from.
#[derive(Default)]
struct Start {
    time: Option<Instant>,
    /// The samples of the GPU, at `None`, and of its GPU instances.
    samples: BTreeMap<Option<u32>, ActivitySample>,
}

impl Meter {
    /// Begins the reads that are due, and gives the latest results. Only a GPU's first read is
    /// waited for, until `deadline`.
    pub fn measure(
        &mut self,
        system: &System,
        snapshot: &Snapshot,
        Metering { every, has_slow_activity }: Metering,
        deadline: Deadline,
    ) -> HashMap<u32, Period> {
        let is_working =
            |gpu: &&DeviceSnapshot| matches!(gpu.health, Health::Ok | Health::Degraded);
        let mut known = std::mem::take(&mut self.0);
        for gpu in snapshot.devices.iter().filter(is_working) {
            let mut of_gpu = known.remove(&gpu.index).unwrap_or_default();
            of_gpu.loads.lock().add(gpu);
            let has_slices = gpu.mig_slices.value().is_some_and(|slices| !slices.is_empty());
            let (theirs, loads) = (Arc::clone(&of_gpu.start), Arc::clone(&of_gpu.loads));
            let read = move |gpu: &Device| {
                let mut start = std::mem::take(&mut *theirs.lock());
                if every == Duration::MAX {
                    start.take_first_samples(gpu, has_slices);
                }
                let loads = loads.lock().take_means(start.time.map(clock::since));
                let period = start.end_period(gpu, has_slices, has_slow_activity, loads);
                *theirs.lock() = start;
                Ok(period)
            };
            let work = Work { system, index: gpu.index, deadline };
            of_gpu.period.begin_if_due(work, "period", every, read);
            self.0.insert(gpu.index, of_gpu);
        }
        let latest = |(&index, OfGpu { period, .. }): (&u32, &mut OfGpu)| {
            let failed = |error| Period { errors: vec![error], ..Period::empty() };
            Some((index, period.latest()?.unwrap_or_else(|late| failed(late.error))))
        };
        self.0.iter_mut().filter_map(latest).collect()
    }
}

impl SnapshotLoads {
    /// A snapshot counts only if it has processes, and the load of each.
    fn add(&mut self, gpu: &DeviceSnapshot) {
        let gap = self.last_snapshot.replace(clock::now()).map_or(Duration::MAX, clock::since);
        let Some(processes) = gpu.processes.value().filter(|it| !it.is_empty()) else { return };
        let loads = processes.iter().map(|it| Some((it.pid(), it.utilization()?.gpu_percent)));
        let Some(loads) = loads.collect::<Option<Vec<_>>>() else { return };
        let seconds = gap.min(UTILIZATION_WINDOW).as_secs_f64();
        self.covered_seconds += seconds;
        for (pid, percent) in loads.into_iter().filter(|&(_, percent)| percent > 0) {
            *self.weighted_sums.entry(pid).or_default() += f64::from(percent) * seconds;
        }
    }

    /// Ends a period of this length. `None` if the snapshots have missed too much of it.
    fn take_means(&mut self, length: Option<Duration>) -> Option<Vec<(u32, u32)>> {
        let covered = std::mem::take(&mut self.covered_seconds);
        let sums = std::mem::take(&mut self.weighted_sums).into_iter();
        let needed = length.unwrap_or(SHORTEST_LOOK_BACK).as_secs_f64() * LEAST_COVERAGE;
        (covered > needed)
            .then(|| sums.map(|(pid, sum)| (pid, (sum / covered).round() as u32)).collect())
    }
}

impl Start {
    fn take_first_samples(&mut self, gpu: &Device, has_slices: bool) {
        // The read that follows meets the same failures, and reports them.
        self.samples = samples(gpu, has_slices, &mut Period::empty());
        if !self.samples.is_empty() {
            std::thread::sleep(SHORTEST_PERIOD);
        }
    }

    /// Measures up to now, which becomes the start of the next period. The driver is asked for the
    /// processes' loads unless they are given.
    fn end_period(
        &mut self,
        gpu: &Device,
        has_slices: bool,
        has_slow_activity: bool,
        loads: Option<Vec<(u32, u32)>>,
    ) -> Period {
        let mut period = Period::empty();
        let length = self.time.map(clock::since);
        // A read that was late may be followed at once by the next.
        let is_too_short = length.is_some_and(|length| length < SHORTEST_PERIOD);
        let earlier = std::mem::replace(&mut self.samples, samples(gpu, has_slices, &mut period));
        self.time = Some(clock::now());
        for (instance, sample) in self.samples.iter().filter(|_| !is_too_short) {
            let since = |earlier| period.note(sample.activity_since(earlier, has_slow_activity));
            let activity = earlier.get(instance).and_then(since);
            match instance {
                Some(id) => period.instance_activity.extend(activity.map(|it| (*id, it))),
                None => period.activity = activity,
            }
        }

        if let Some(activity) = period.activity {
            period.pcie_tx_bytes_per_second = activity.pcie_tx_bytes_per_second;
            period.pcie_rx_bytes_per_second = activity.pcie_rx_bytes_per_second;
        } else if !self.samples.contains_key(&None) {
            if let Some(traffic) = period.note(gpu.pcie_throughput()) {
                period.pcie_tx_bytes_per_second = traffic.tx_bytes_per_second.map(|it| it as f64);
                period.pcie_rx_bytes_per_second = traffic.rx_bytes_per_second.map(|it| it as f64);
            }
        }

        let look_back = length.unwrap_or_default().clamp(SHORTEST_LOOK_BACK, LONGEST_LOOK_BACK);
        period.process_gpu_percent = loads.or_else(|| {
            let all = period.note(gpu.process_utilization(look_back))?;
            let mut latest = BTreeMap::new();
            latest.extend(all.iter().map(|sample| (sample.pid, sample.utilization.gpu_percent)));
            Some(latest.into_iter().collect())
        });
        period
    }
}

fn samples(
    gpu: &Device,
    has_slices: bool,
    period: &mut Period,
) -> BTreeMap<Option<u32>, ActivitySample> {
    if period.note(gpu.supports_activity()) != Some(true) {
        return BTreeMap::new();
    }
    let mut devices = vec![(None, gpu.clone())];
    if has_slices {
        for slice in period.note(gpu.mig_slices()).unwrap_or_default() {
            if let Some(Some(instance)) = period.note(slice.mig_instance()) {
                // The compute instances of one GPU instance share its counters.
                let id = Some(instance.gpu_instance_id);
                devices.retain(|(other, _)| *other != id);
                devices.push((id, slice));
            }
        }
    }
    let sample = |(id, device): (_, Device)| Some((id, period.note(device.activity_sample())?));
    let mut samples = BTreeMap::new();
    samples.extend(devices.into_iter().filter_map(sample));
    samples
}

impl Period {
    fn empty() -> Period {
        Period {
            end: SystemTime::now(),
            activity: None,
            instance_activity: Vec::new(),
            pcie_tx_bytes_per_second: None,
            pcie_rx_bytes_per_second: None,
            process_gpu_percent: None,
            errors: Vec::new(),
        }
    }

    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.supported().map_err(|error| self.errors.push(error)).ok().flatten()
    }
}
