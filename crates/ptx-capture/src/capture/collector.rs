//! Turns the hook's events into modules and kernels, each given once.

use std::collections::HashSet;
use std::fs::File;
use std::sync::Arc;

use super::{Batch, Rejected, Summary};
use crate::hook::event::{Content, Event};
use crate::image::Contents;
use crate::{Digest, Error, ErrorKind, Image, Module, Origin};

#[derive(Debug)]
pub(super) struct Collector {
    max_module_bytes: usize,
    modules: HashSet<Digest>,
    kernels: HashSet<Digest>,
    rejected: HashSet<(Digest, i32)>,
    /// Events can be read out of order, so this may dip below zero.
    waiting: i64,
    pub summary: Summary,
}

impl Collector {
    pub fn new(max_module_bytes: usize) -> Self {
        let (modules, kernels, rejected, summary) = Default::default();
        Self { max_module_bytes, modules, kernels, rejected, waiting: 0, summary }
    }

    /// Passes what is new in `event` to `emit`, a module at a time.
    pub fn event(&mut self, event: Event, emit: &mut dyn FnMut(Batch)) {
        match event {
            Event::Waiting => self.waiting += 1,
            Event::Settled => self.waiting -= 1,
            Event::Load { call, status: 0, content } => {
                self.accepted(Origin::named(call), content, emit)
            }
            Event::Load { call, status, content } => {
                self.refused(Origin::named(call), status, content, emit)
            }
        }
        self.summary.unused_libraries = self.waiting.try_into().unwrap_or(0);
    }

    /// Adds what an executable holds and run time did not give.
    pub fn executable(&mut self, file: &File, emit: &mut dyn FnMut(Batch)) {
        let image = match Image::from_file(file) {
            Ok(image) => image.max_module_bytes(self.max_module_bytes),
            Err(error) => return self.failed(&Origin::EXECUTABLE, &error),
        };
        for module in image.modules_from(Origin::EXECUTABLE) {
            match module {
                Ok(module) => self.module(module, emit),
                Err(error) if error.kind() == ErrorKind::NoPtx => {}
                Err(error) => self.failed(&Origin::EXECUTABLE, &error),
            }
        }
    }

    fn accepted(&mut self, origin: Origin, content: Content, emit: &mut dyn FnMut(Batch)) {
        self.summary.without_ptx += u64::from(content.lacks_ptx());
        let Some(bytes) = self.unless_dropped(content) else { return };
        let image = Image::from_bytes(bytes).max_module_bytes(self.max_module_bytes);
        let mut modules = image.modules_from(origin.clone());
        let is_known = modules.contents() > Contents::Unknown;
        for module in &mut modules {
            match module {
                Ok(module) => self.module(module, emit),
                Err(error) if error.kind() == ErrorKind::NoPtx && is_known => {
                    self.summary.without_ptx += 1
                }
                Err(error) => self.failed(&origin, &error),
            }
        }
    }

    fn refused(
        &mut self,
        origin: Origin,
        status: i32,
        content: Content,
        emit: &mut dyn FnMut(Batch),
    ) {
        self.summary.rejected += 1;
        let Some(bytes) = self.unless_dropped(content) else { return };
        let mut keep = |bytes: Vec<u8>| {
            let rejected = Rejected { bytes, status, origin: origin.clone() };
            if self.rejected.insert((rejected.hash(), status)) {
                emit(Batch { rejected: vec![rejected], ..Batch::default() });
            }
        };
        // Only text is copied without a NUL. A broken header may be just why it was refused.
        if !bytes.contains(&0) {
            return keep(bytes);
        }
        let image = Image::from_bytes(bytes).max_module_bytes(self.max_module_bytes);
        image
            .modules_from(origin.clone())
            .flatten()
            .for_each(|module| keep(module.bytes().to_vec()));
    }

    fn unless_dropped(&mut self, content: Content) -> Option<Vec<u8>> {
        match content {
            Content::Image(bytes) => return Some(Arc::unwrap_or_clone(bytes)),
            Content::TooLarge => self.summary.dropped_too_large += 1,
            Content::NoRoom => self.summary.dropped_no_room += 1,
            Content::Unreadable => self.summary.unreadable += 1,
            Content::MachineCode | Content::LtoIr | Content::Skipped => {}
        }
        None
    }

    fn module(&mut self, module: Module, emit: &mut dyn FnMut(Batch)) {
        if !self.modules.insert(module.hash()) {
            return;
        }
        // A module that cannot be split is still kept whole.
        let mut kernels = module.kernels().unwrap_or_else(|error| {
            self.summary.unreadable += 1;
            self.summary.note(error.within(module.origin()));
            Vec::new()
        });
        kernels.retain(|kernel| self.kernels.insert(kernel.hash()));
        self.summary.modules += 1;
        self.summary.kernels += kernels.len() as u64;
        emit(Batch { modules: vec![module], kernels, rejected: Vec::new() });
    }

    fn failed(&mut self, origin: &Origin, error: &Error) {
        if error.kind() == ErrorKind::TooLarge {
            self.summary.dropped_too_large += 1;
        } else {
            self.summary.unreadable += 1;
            self.summary.note(format_args!("{origin}: {error}"));
        }
    }
}
