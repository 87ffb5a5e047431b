//! Decides which loads count, and keeps within the limits.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use super::event::{Content, Event, Settings, Sink};

/// The statuses by which the driver refuses the code itself, rather than the call.
const REFUSALS: [i32; 9] = [
    200, // CUDA_ERROR_INVALID_IMAGE
    209, // CUDA_ERROR_NO_BINARY_FOR_GPU
    218, // CUDA_ERROR_INVALID_PTX
    221, // CUDA_ERROR_JIT_COMPILER_NOT_FOUND
    222, // CUDA_ERROR_UNSUPPORTED_PTX_VERSION
    223, // CUDA_ERROR_JIT_COMPILATION_DISABLED
    300, // CUDA_ERROR_INVALID_SOURCE
    302, // CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND
    303, // CUDA_ERROR_SHARED_OBJECT_INIT_FAILED
];

/// A library that no call has accepted yet.
struct Library {
    call: &'static str,
    content: Content,
    /// It stays even then, as another GPU may accept what one refuses.
    was_refused: bool,
}

pub struct Tracker {
    settings: Settings,
    sink: Box<dyn Sink>,
    libraries: HashMap<usize, Library>,
    library_bytes: usize,
    /// The images that were sent, so that loading one in a loop costs no room.
    sent: HashSet<(u64, usize, i32)>,
    hasher: RandomState,
}

impl Tracker {
    pub fn new(settings: Settings, sink: Box<dyn Sink>) -> Self {
        let (libraries, sent, hasher) = Default::default();
        Self { settings, sink, libraries, library_bytes: 0, sent, hasher }
    }

    /// Lets every image be sent again, and announces the waiting libraries anew.
    pub fn reset(&mut self) {
        self.sent.clear();
        for _ in self.libraries.values().filter(|library| !library.was_refused) {
            self.sink.send(Event::Waiting);
        }
    }

    /// A call that compiles its input at once has returned.
    pub fn loaded(
        &mut self,
        call: &'static str,
        status: i32,
        copy: impl FnOnce(&Settings) -> Content,
    ) {
        let is_refusal = REFUSALS.contains(&status);
        if status == 0 || is_refusal && self.settings.keep_rejected {
            let content = self.admit(copy(&self.settings), status);
            self.send(call, status, content);
        } else if is_refusal {
            self.send(call, status, Content::Skipped);
        }
    }

    /// A library loads before it is compiled, and its caller may then free the image.
    pub fn library_loaded(
        &mut self,
        call: &'static str,
        handle: usize,
        copy: impl FnOnce(&Settings) -> Content,
    ) {
        self.library_unloaded(handle);
        let content = self.admit(copy(&self.settings), 0);
        if content.lacks_ptx() {
            return self.send(call, 0, content);
        }
        self.library_bytes += content.bytes().len();
        self.libraries.insert(handle, Library { call, content, was_refused: false });
        self.sink.send(Event::Waiting);
    }

    pub fn library_used(&mut self, handle: usize, status: i32) {
        let Some(library) = self.libraries.get_mut(&handle) else { return };
        if status != 0 && (library.was_refused || !REFUSALS.contains(&status)) {
            return;
        }
        let wanted = status == 0 || self.settings.keep_rejected;
        let (call, content) =
            (library.call, if wanted { library.content.clone() } else { Content::Skipped });
        if !std::mem::replace(&mut library.was_refused, true) {
            self.sink.send(Event::Settled);
        }
        if status == 0 {
            self.library_unloaded(handle);
        }
        self.send(call, status, content);
    }

    pub fn library_unloaded(&mut self, handle: usize) {
        if let Some(library) = self.libraries.remove(&handle) {
            self.library_bytes -= library.content.bytes().len();
        }
    }

    fn key(&self, content: &Content, status: i32) -> Option<(u64, usize, i32)> {
        let bytes = content.bytes();
        (!bytes.is_empty()).then(|| (self.hasher.hash_one(bytes), bytes.len(), status))
    }

    /// Drops a copy that does not fit. A repeat of what was sent is no loss.
    fn admit(&mut self, content: Content, status: i32) -> Content {
        let size = content.bytes().len();
        if size == 0
            || size + self.library_bytes + self.sink.pending_bytes()
                <= self.settings.max_pending_bytes
        {
            content
        } else if self.key(&content, status).is_some_and(|key| self.sent.contains(&key)) {
            Content::Skipped
        } else {
            Content::NoRoom
        }
    }

    fn send(&mut self, call: &'static str, status: i32, content: Content) {
        let key = self.key(&content, status);
        let is_repeat = key.is_some_and(|key| self.sent.contains(&key));
        let content = if is_repeat { Content::Skipped } else { content };
        let is_news = status != 0 || content != Content::Skipped;
        if is_news && self.sink.send(Event::Load { call: call.into(), status, content }) {
            self.sent.extend(key);
        }
    }
}
