//! Unpacks an image's pieces in order, a bounded batch at a time.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt, thread};

use super::piece::Piece;
use super::scan::{Contents, Scan};
use crate::{Module, Origin, Result};

const BATCH_BYTES: usize = 48 << 20;
/// Each may be a bundle of a thousand tiny modules, which take far more room than their text.
const BATCH_PIECES: usize = 256;
/// Less than this is not worth a thread.
const BYTES_PER_THREAD: usize = 2 << 20;
const MAX_THREADS: usize = 8;

/// The iterator of [`Image::modules`](crate::Image::modules).
pub struct Modules<'a> {
    pieces: VecDeque<Piece<'a>>,
    ready: VecDeque<Result<Module>>,
    limit: usize,
    origin: Option<Origin>,
    contents: Contents,
    gave_any: bool,
}

impl<'a> Modules<'a> {
    pub(super) fn new(file: &'a [u8], limit: usize, origin: Option<Origin>) -> Self {
        let Scan { pieces, errors, contents, .. } = Scan::new(file, limit);
        let ready = errors.into_iter().map(Err).collect();
        Self { pieces: pieces.into(), ready, limit, origin, contents, gave_any: false }
    }

    /// What the image holds other than PTX.
    pub(crate) fn contents(&self) -> Contents {
        self.contents
    }

    fn unpack_batch(&mut self) {
        let mut bytes = 0_usize;
        let fits = |piece: &&Piece<'_>| {
            bytes = bytes.saturating_add(piece.plain_size);
            bytes <= BATCH_BYTES
        };
        let count = self.pieces.iter().take(BATCH_PIECES).take_while(fits).count().max(1);
        let batch: Vec<_> = self.pieces.drain(..count).map(|p| (p, OnceLock::new())).collect();

        let next = AtomicUsize::new(0);
        let work = || {
            while let Some((piece, result)) = batch.get(next.fetch_add(1, Ordering::Relaxed)) {
                result.get_or_init(|| piece.modules(self.limit, self.origin.as_ref()));
            }
        };
        let mut threads = (bytes / BYTES_PER_THREAD).min(count).min(MAX_THREADS);
        if threads > 1 {
            threads = threads.min(thread::available_parallelism().map_or(1, usize::from));
        }
        thread::scope(|scope| {
            for _ in 1..threads {
                // If no thread can be had, this one does it all.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });

        for result in batch.into_iter().filter_map(|(_, result)| result.into_inner()) {
            match result {
                Ok(modules) => self.ready.extend(modules.into_iter().map(Ok)),
                Err(error) => self.ready.push_back(Err(error)),
            }
        }
    }
}

impl Iterator for Modules<'_> {
    type Item = Result<Module>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.pieces.is_empty() {
            self.unpack_batch();
        }
        let is_first = !std::mem::replace(&mut self.gave_any, true);
        self.ready.pop_front().or_else(|| is_first.then(|| Err(self.contents.error())))
    }
}

impl fmt::Debug for Modules<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Modules").finish_non_exhaustive()
    }
}
