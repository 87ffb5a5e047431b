//! One event, as text and as JSON.

use std::time::SystemTime;

use cuda_system::{DriverEvent, Event, MigInstance, Xid};
use serde::{Serialize, Serializer};

use crate::view::gpus;
use crate::view::{BAD, DIM, paint};

/// What is known of a GPU. It is read at the start, as the event may be that it has gone.
#[derive(Clone, Default, Serialize)]
pub struct Identity {
    pub gpu_index: Option<u32>,
    pub gpu_uuid: Option<String>,
    pub bus_id: Option<String>,
}

/// Every event has the same fields, and `kind` alone tells them apart.
#[derive(Serialize)]
pub struct Line {
    #[serde(rename = "unix_time_ms", serialize_with = "unix_time_ms")]
    time: SystemTime,
    kind: String,
    #[serde(flatten)]
    gpu: Identity,
    mig_instance: Option<MigInstance>,
    xid: Option<Xid>,
    data: Option<u64>,
}

impl Line {
    pub fn of_gpu(event: Event, gpu: &Identity) -> Line {
        let Event { kind, xid, data, mig_instance, .. } = event;
        let (time, kind) = (SystemTime::now(), kind.to_string());
        Line { time, kind, gpu: gpu.clone(), mig_instance, xid, data: Some(data) }
    }

    pub fn of_driver(event: DriverEvent, gpus: &[Identity]) -> Line {
        let bus_id = Some(event.bus_id);
        let known = gpus.iter().find(|gpu| gpu.bus_id == bus_id).cloned();
        let gpu = known.unwrap_or(Identity { bus_id, ..Identity::default() });
        let (time, kind) = (SystemTime::now(), format!("driver_{}", event.kind));
        Line { time, kind, gpu, mig_instance: None, xid: None, data: None }
    }

    pub fn text(&self) -> String {
        let label = self.gpu.gpu_index.map(|index| gpus::label(index, self.mig_instance));
        let gpu = label.or(self.gpu.bus_id.clone()).unwrap_or_default();
        let what = match (self.xid, self.data) {
            (Some(xid), _) => paint(BAD, xid),
            (None, None | Some(0)) => self.kind.clone(),
            (None, Some(data)) => format!("{} ({data})", self.kind),
        };
        format!("{}  GPU {gpu}  {what}", paint(DIM, humantime::format_rfc3339_millis(self.time)))
    }
}

fn unix_time_ms<S: Serializer>(time: &SystemTime, serializer: S) -> Result<S::Ok, S::Error> {
    let since = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    since.as_millis().serialize(serializer)
}
