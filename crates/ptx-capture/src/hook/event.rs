//! What the hook reports.

use std::borrow::Cow;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The driver call `call` took an image, or refused it with `status`.
    Load { call: Cow<'static, str>, status: i32, content: Content },
    /// A library with PTX was loaded, and waits for a call that compiles it.
    Waiting,
    /// Such a call came.
    Settled,
}

impl Event {
    /// The size of its image.
    pub fn size(&self) -> usize {
        if let Self::Load { content, .. } = self { content.bytes().len() } else { 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A copy of the parts that may hold PTX.
    Image(Arc<Vec<u8>>),
    MachineCode,
    LtoIr,
    TooLarge,
    /// The limit on pending bytes was reached.
    NoRoom,
    Unreadable,
    /// Not copied: a repeat, or rejected PTX that nobody asked for.
    Skipped,
}

impl Content {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Image(bytes) => bytes,
            _ => &[],
        }
    }

    pub fn lacks_ptx(&self) -> bool {
        matches!(self, Self::MachineCode | Self::LtoIr)
    }
}

/// Where events go.
pub trait Sink: Send {
    /// Returns whether the event was stored.
    fn send(&mut self, event: Event) -> bool;
    /// The bytes of images that were sent and have not been collected.
    fn pending_bytes(&mut self) -> usize;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub max_module_bytes: usize,
    pub max_pending_bytes: usize,
    pub keep_rejected: bool,
}
