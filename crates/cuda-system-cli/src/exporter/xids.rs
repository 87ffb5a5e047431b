//! Counts the driver's Xid reports. They are events, so no snapshot has them.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use cuda_system::{DeviceSnapshot, Error, ErrorKind, Event, EventKinds, System, Xid};

use super::exposition::{Page, metrics};
use super::{Source, gpus};
use crate::output;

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
    has_thread: bool,
    /// Whether listening works, once that has been tried.
    state: Option<Result<(), ErrorKind>>,
    /// How often each came, and when it last did. The driver may not know an Xid's number.
    reports: BTreeMap<Option<Xid>, (f64, Duration)>,
}

impl Xids {
    /// Gives each new GPU a thread, so that one that hangs or fails deafens us to no other.
    pub fn listen(&self, source: &Source) -> io::Result<()> {
        for &index in &source.choice.indices {
            if std::mem::replace(&mut self.lock().entry(index).or_default().has_thread, true) {
                continue;
            }
            let (xids, system) = (self.clone(), source.system.clone());
            thread::Builder::new().name(format!("xids-{index}")).spawn(move || {
                loop {
                    let Err(error) = xids.count(&system, index);
                    xids.set_state(index, Err(&error));
                    if error.is_unsupported() {
                        break;
                    }
                    thread::sleep(RETRY);
                }
            })?;
        }
        Ok(())
    }

    fn count(&self, system: &System, index: u32) -> cuda_system::Result<Infallible> {
        let mut events = system.device(index)?.events(EventKinds::XID)?;
        // It listens only if waiting works too.
        let mut event = events.wait(Duration::ZERO)?;
        self.set_state(index, Ok(()));
        loop {
            if let Some(Event { xid, .. }) = event {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
                let mut heard = self.lock();
                let report = heard.entry(index).or_default().reports.entry(xid).or_default();
                *report = (report.0 + 1.0, now);
            }
            event = events.wait(Duration::MAX)?;
        }
    }

    /// Logs a failure that is new, and the end of one.
    fn set_state(&self, index: u32, state: Result<(), &Error>) {
        let now = state.map_err(Error::kind);
        let before = self.lock().entry(index).or_default().state.replace(now);
        match state {
            _ if before.unwrap_or(Ok(())) == now => {}
            Ok(()) => output::note(format_args!("the Xids of GPU {index} are heard again")),
            Err(error) => {
                output::note(format_args!("cannot hear the Xids of GPU {index}: {error}"))
            }
        }
    }

    pub fn write(&self, page: &mut Page, gpu: &DeviceSnapshot) {
        let of_gpu = gpus::labels(gpu);
        let mut heard = self.lock();
        let heard = heard.entry(gpu.index).or_default();
        page.flag(LISTENING, &of_gpu, heard.state == Some(Ok(())));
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
