//! What a GPU's parts were doing between two moments: NVIDIA's GPM metrics, from Hopper on.
//!
//! [`Device::activity`] takes two samples of the GPU's counters and sleeps between them. A program
//! that polls anyway keeps each [`ActivitySample`], and compares the next one with it.
//! [`ActivitySample::metrics_since`] gives any of the driver's hundreds of metrics by its number.
//!
//! ```
//! use std::time::Duration;
//!
//! # let system = cuda_system::System::from_library(nvml_mock::Mock::builtin("h100")?.library())?;
//! let gpu = system.device(0)?;
//! let earlier = gpu.activity_sample()?;
//! std::thread::sleep(Duration::from_millis(100));
//! let activity = gpu.activity_sample()?.since(&earlier)?;
//! assert!(activity.sm_percent <= Some(100.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::sync::Arc;
use std::time::{Duration, Instant};

use nvml_raw::GpmSample;

use crate::device::Device;
use crate::device::plausible::{activity_bytes_per_second, activity_percent};
use crate::device::read::{FromRaw, no_value, parts};
#[cfg(feature = "query")]
use crate::entry::{Cost, Query, Scope, one};
use crate::error::{Error, ErrorKind, Result};
use crate::session::Owned;

/// The driver refreshes its counters this often.
const SHORTEST: Duration = Duration::from_millis(100);

/// How many metrics every driver takes in one call.
const MOST_METRICS: usize = 98;

/// What a GPU's parts were doing between two samples. Unlike
/// [`Utilization`](crate::Utilization), it tells a full GPU from a barely used one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Activity {
    /// Time with any work on the GPU.
    pub graphics_percent: Option<f64>,
    /// The share of multiprocessors that were busy.
    pub sm_percent: Option<f64>,
    /// Resident warps, against the most that fit.
    pub sm_occupancy_percent: Option<f64>,
    /// Time in integer arithmetic.
    pub integer_percent: Option<f64>,
    /// Time in the tensor cores.
    pub tensor_percent: Option<f64>,
    /// Memory bandwidth, against its peak.
    pub memory_bandwidth_percent: Option<f64>,
    /// Time in 64-bit arithmetic outside the tensor cores.
    pub fp64_percent: Option<f64>,
    /// Time in 32-bit arithmetic outside the tensor cores.
    pub fp32_percent: Option<f64>,
    /// Time in 16-bit arithmetic outside the tensor cores.
    pub fp16_percent: Option<f64>,
    /// PCIe traffic from the GPU.
    pub pcie_tx_bytes_per_second: Option<f64>,
    /// PCIe traffic to the GPU.
    pub pcie_rx_bytes_per_second: Option<f64>,
    /// Traffic to the GPU over all its NVLinks.
    pub nvlink_rx_bytes_per_second: Option<f64>,
    /// Traffic from the GPU over all its NVLinks.
    pub nvlink_tx_bytes_per_second: Option<f64>,
    /// Time in the tensor cores with 64-bit floats (DFMA).
    #[doc(alias = "DFMA")]
    pub tensor_fp64_percent: Option<f64>,
    /// Time in the tensor cores with 16-bit floats (HMMA).
    #[doc(alias = "HMMA")]
    pub tensor_fp16_percent: Option<f64>,
    /// Time in the tensor cores with integers (IMMA).
    #[doc(alias = "IMMA")]
    pub tensor_integer_percent: Option<f64>,
}

/// The `nvmlGpmMetricId_t` of each field of [`Activity`].
const METRICS: [u32; 16] = [1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 20, 21, 60, 61];
/// The driver takes 1 and 2 ms to work these out, and a microsecond for each of the others.
const SLOW_METRICS: [u32; 2] = [1, 10];

/// A device's counters at one moment. A monitor keeps the last one, and compares each poll's with it.
#[doc(alias = "nvmlGpmSample_t")]
#[derive(Clone, Debug)]
pub struct ActivitySample {
    device: Device,
    raw: Arc<Owned<GpmSample>>,
    taken: Instant,
}

impl Device {
    /// Whether the device has the counters behind [`activity`](Self::activity).
    #[doc(alias = "nvmlGpmQueryDeviceSupport", alias = "gpm_support")]
    pub fn supports_activity(&self) -> Result<bool> {
        self.read_known("nvmlGpmQueryDeviceSupport", |gpu| gpu.gpm_query_device_support())
    }

    /// Whether the counters are streamed.
    #[doc(alias = "nvmlGpmQueryIfStreamingEnabled", alias = "gpm_streaming_enabled")]
    #[inline]
    pub fn is_activity_streaming_on(&self) -> Result<bool> {
        self.read_known("nvmlGpmQueryIfStreamingEnabled", |gpu| {
            gpu.gpm_query_if_streaming_enabled()
        })
    }

    /// Reads the device's counters; for a MIG slice, those of its GPU instance. **Slow**: about 0.8 ms.
    ///
    /// # Errors
    /// The driver's refusal; [`Unsupported`](ErrorKind::Unsupported) before Hopper.
    #[doc(
        alias = "nvmlGpmSampleAlloc",
        alias = "nvmlGpmSampleGet",
        alias = "nvmlGpmMigSampleGet",
        alias = "gpm_sample",
        alias = "gpm_mig_sample"
    )]
    pub fn activity_sample(&self) -> Result<ActivitySample> {
        let (whole, instance) = (self.whole_gpu()?, self.mig_instance()?);
        let raw = whole.call(|gpu| {
            let mut sample = gpu.library().gpm_sample_alloc()?;
            match instance {
                Some(instance) => sample.mig_get(gpu, instance.gpu_instance_id)?,
                None => sample.get(gpu)?,
            }
            Ok(sample)
        })?;
        Ok(ActivitySample {
            device: self.clone(),
            raw: Arc::new(Owned::new(&self.system, raw)),
            taken: Instant::now(),
        })
    }

    /// Measures the device's activity, **sleeping** for `interval` or 100 ms, whichever is longer.
    ///
    /// # Errors
    /// As [`activity_sample`](Device::activity_sample).
    pub fn activity(&self, interval: Duration) -> Result<Activity> {
        let earlier = self.activity_sample()?;
        std::thread::sleep(interval.max(SHORTEST));
        self.activity_sample()?.since(&earlier)
    }
}

impl ActivitySample {
    /// The activity from an earlier sample of the same device up to this one. **Slow**: about 2 ms.
    ///
    /// # Errors
    /// [`InvalidInput`](ErrorKind::InvalidInput) unless `earlier` is of the same device and at
    /// least 100 ms older, or the driver's refusal.
    #[doc(alias = "nvmlGpmMetricsGet")]
    pub fn since(&self, earlier: &ActivitySample) -> Result<Activity> {
        self.activity_since(earlier, true)
    }

    /// As [`since`](ActivitySample::since). Unless `with_slow` is set, the slow fields are `None`.
    pub(crate) fn activity_since(
        &self,
        earlier: &ActivitySample,
        with_slow: bool,
    ) -> Result<Activity> {
        let is_wanted = |id: &u32| with_slow || !SLOW_METRICS.contains(id);
        let wanted: Vec<_> = METRICS.into_iter().filter(is_wanted).collect();
        let mut values = self.metrics_since(earlier, &wanted)?.into_iter();
        let value = |id| is_wanted(&id).then(|| values.next()).flatten();
        let values = parts(METRICS.map(value).map(|it| it.unwrap_or_else(|| Err(no_value()))))?;
        let metric = |id| values[METRICS.iter().position(|&it| it == id)?];
        let percent = |id| metric(id).and_then(activity_percent);
        let traffic = |id| metric(id).and_then(activity_bytes_per_second);
        Ok(Activity {
            graphics_percent: percent(1),
            sm_percent: percent(2),
            sm_occupancy_percent: percent(3),
            integer_percent: percent(4),
            tensor_percent: percent(5),
            memory_bandwidth_percent: percent(10),
            fp64_percent: percent(11),
            fp32_percent: percent(12),
            fp16_percent: percent(13),
            pcie_tx_bytes_per_second: traffic(20),
            pcie_rx_bytes_per_second: traffic(21),
            nvlink_rx_bytes_per_second: traffic(60),
            nvlink_tx_bytes_per_second: traffic(61),
            tensor_fp64_percent: percent(6),
            tensor_fp16_percent: percent(7),
            tensor_integer_percent: percent(9),
        })
    }

    /// Any of NVML's `nvmlGpmMetricId_t` metrics, in the driver's units. Each succeeds or fails by itself.
    ///
    /// # Errors
    /// As [`since`](ActivitySample::since).
    #[doc(alias = "gpm_metrics_get")]
    pub fn metrics_since(&self, earlier: &ActivitySample, ids: &[u32]) -> Result<Vec<Result<f64>>> {
        let device = &self.device;
        if *device != earlier.device
            || self.taken.saturating_duration_since(earlier.taken) < SHORTEST
        {
            let message =
                "the earlier sample must be of the same device, and at least 100 ms older";
            return Err(device.with_gpu_context(Error::new(ErrorKind::InvalidInput, message)));
        }
        let (from, to) = (earlier.raw.get()?, self.raw.get()?);
        let mut values = Vec::with_capacity(ids.len());
        for ids in ids.chunks(MOST_METRICS) {
            let raw = device.call(|gpu| gpu.library().gpm_metrics_get(from, to, ids))?;
            values.extend(raw.into_iter().map(|it| device.read_known("nvmlGpmMetricsGet", |_| it)));
        }
        Ok(values)
    }
}

impl FromRaw<f64> for f64 {
    fn from_raw(value: f64) -> Result<f64> {
        if value.is_finite() { Ok(value) } else { Err(no_value()) }
    }
}

#[cfg(feature = "query")]
pub(crate) const QUERIES: &[Query] = &[
    Query::new("supports_activity", "Whether it has the counters behind activity.", |gpu| {
        one(gpu.supports_activity())
    }),
    Query::new(
        "activity",
        "What its multiprocessors, tensor cores, memory and links did in the next 110 ms.",
        |gpu| one(gpu.activity(Duration::from_millis(110))),
    )
    .with_cost(Cost::Waits)
    .with_scope(Scope::GpuAndSlice),
    Query::new("is_activity_streaming_on", "Whether those counters are streamed.", |gpu| {
        one(gpu.is_activity_streaming_on())
    }),
];
