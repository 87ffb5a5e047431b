//! Counts the driver's Xid reports. They are events, so no snapshot has them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use cuda_system::{DeviceSnapshot, EventKinds, System, Xid};

use super::exposition::{Page, metrics};
use super::{Source, gpus};

metrics! {
    LISTENING = "cuda_gpu_xid_listening", "Whether the GPU's Xid reports are being heard.";
    COUNT = "cuda_gpu_xid_errors_total", "Xid reports since the exporter started.";
    LAST = "cuda_gpu_last_xid_timestamp_seconds", "When this Xid was last reported.";
}

const RETRY: Duration = Duration::from_secs(5);

/// What has been heard from each GPU, by its index.
#[derive(Clone, Default)]
pub struct Xids(Arc<Mutex<BTreeMap<u32, Heard>>>);

#[derive(Default)]
struct Heard {
    is_listening: bool,
    /// How often each came, and when it last did. The driver may not know an Xid's number.
    reports: BTreeMap<Option<Xid>, (f64, Duration)>,
}

impl Xids {
    /// Gives each GPU a thread, so that one that hangs or fails deafens us to no other.
    pub fn listen(&self, source: &Source) -> io::Result<()> {
        for &index in &source.gpus {
            let (xids, system) = (self.clone(), source.system.clone());
            thread::Builder::new().name(format!("xids-{index}")).spawn(move || {
                while xids.count(&system, index).is_err_and(|error| !error.is_unsupported()) {
                    xids.lock().entry(index).or_default().is_listening = false;
                    thread::sleep(RETRY);
                }
                xids.lock().entry(index).or_default().is_listening = false;
            })?;
        }
        Ok(())
    }

    /// Returns only if the driver fails.
    fn count(&self, system: &System, index: u32) -> cuda_system::Result<()> {
        let mut events = system.device(index)?.events(EventKinds::XID)?;
        self.lock().entry(index).or_default().is_listening = true;
        for event in events.iter(Duration::MAX) {
            let xid = event?.xid;
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            let mut heard = self.lock();
            let report = heard.entry(index).or_default().reports.entry(xid).or_default();
            *report = (report.0 + 1.0, now);
        }
        Ok(())
    }

    pub fn write(&self, page: &mut Page, gpu: &DeviceSnapshot) {
        let of_gpu = gpus::labels(gpu);
        let mut heard = self.lock();
        let heard = heard.entry(gpu.index).or_default();
        page.flag(LISTENING, &of_gpu, heard.is_listening);
        for (xid, &(count, last)) in &heard.reports {
            let labels = of_gpu.and_known("xid", xid.map(Xid::number));
            page.set(COUNT, &labels, count);
            page.set(LAST, &labels, last.as_secs() as f64);
        }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<u32, Heard>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
