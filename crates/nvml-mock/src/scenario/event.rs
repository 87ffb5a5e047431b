//! Something that happens to a GPU.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::is_default;

/// An event, for [`Gpu::event`](crate::Gpu::event) or [`Mock::send_event`](crate::Mock::send_event).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Event {
    pub(crate) kind: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) data: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) after_ms: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) mig_instance: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Xid,
    /// Any `nvmlEventType`.
    Bits(u64),
    DriverBind,
    DriverUnbind,
}

impl Event {
    fn of(kind: Kind, data: u64) -> Event {
        Event { kind, data, after_ms: 0, mig_instance: None }
    }

    /// A device event with one of NVML's `nvmlEventType` bits, and its data.
    pub fn new(event_type: u64, data: u64) -> Event {
        Event::of(Kind::Bits(event_type), data)
    }

    /// An Xid error, such as 79 for a GPU that has fallen off the bus.
    pub fn xid(number: u32) -> Event {
        Event::of(Kind::Xid, number.into())
    }

    /// The system event of the kernel driver taking the GPU.
    pub fn driver_bind() -> Event {
        Event::of(Kind::DriverBind, 0)
    }

    /// The system event of the kernel driver letting the GPU go.
    pub fn driver_unbind() -> Event {
        Event::of(Kind::DriverUnbind, 0)
    }

    /// Holds it back this long, in whole milliseconds.
    pub fn after(self, delay: Duration) -> Event {
        Event { after_ms: u32::try_from(delay.as_millis()).unwrap_or(u32::MAX), ..self }
    }

    /// Lays it at one MIG slice's door.
    pub fn mig_instance(self, gpu_instance_id: u32, compute_instance_id: u32) -> Event {
        Event { mig_instance: Some((gpu_instance_id, compute_instance_id)), ..self }
    }

    /// Whether it is a system event, and its bit among the events of that sort.
    pub(crate) fn class(self) -> (bool, u64) {
        match self.kind {
            Kind::Xid => (false, 8),
            Kind::Bits(bits) => (false, bits),
            Kind::DriverUnbind => (true, 1),
            Kind::DriverBind => (true, 2),
        }
    }
}
