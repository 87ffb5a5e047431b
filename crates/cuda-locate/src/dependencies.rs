//! Loads what a library needs from its own installation, before the system's loader picks another.

use std::path::{Path, PathBuf};

use crate::candidate::{Candidate, OnDisk};
use crate::catalog::{self, Spec};
use crate::error::Result;
use crate::file_name::FileName;
use crate::locator::Locator;
use crate::places::{self, Spot};
use crate::search::{Candidates, Goal};
use crate::sys;

/// Loads `owner`'s dependencies. Only one that it links to, from its own place, can fail it.
pub(crate) fn load(
    owner: &Candidate,
    spec: Option<&'static Spec>,
    on_disk: &OnDisk,
    waiting: &mut Vec<PathBuf>,
) -> Result<()> {
    let folder = owner.path().parent().unwrap_or(owner.path());
    let locator = Locator { major: None, cuda: None, ..on_disk.locator.clone() };
    let mut loader = Loader { folder, major: owner.major_version(), on_disk, locator, waiting };

    let mut linked = Vec::new();
    for file in &on_disk.needs {
        if let Some(needed) = FileName::native(file.as_bytes()).and_then(|name| name.library()) {
            loader.linked(needed, file)?;
            linked.push(needed.name);
        }
    }
    let Some(spec) = spec else { return Ok(()) };
    for name in spec.uses.iter().filter(|name| !linked.contains(name)) {
        loader.opened_later(catalog::get(name)?);
    }
    if let Some(prefix) = spec.parts {
        loader.parts(prefix);
    }
    Ok(())
}

struct Loader<'a> {
    /// The owner's folder.
    folder: &'a Path,
    /// The owner's version.
    major: Option<u32>,
    on_disk: &'a OnDisk,
    locator: Locator,
    waiting: &'a mut Vec<PathBuf>,
}

impl Loader<'_> {
    /// A library that the owner links to. It names the file, which settles the version.
    fn linked(&mut self, spec: &'static Spec, file: &str) -> Result<()> {
        let is_it = |path: &Path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(file));
        if sys::modules(spec).iter().any(|module| is_it(&module.path)) {
            return Ok(());
        }
        // The driver is no part of any installation.
        if spec.driver_file.is_none() {
            let own = self.in_folder(spec).into_iter().chain(self.on_disk.place.files(spec));
            let mut own =
                own.filter(|path| is_it(path)).map(|path| self.candidate(Some(spec), path));
            if let Some(own) = own.find(|own| !is_passed_over(own)) {
                return self.load(&own);
            }
        }
        // If no other copy loads either, the loader will say what is missing.
        let major = FileName::native(file.as_bytes()).and_then(|name| name.major());
        let others = Candidates::new(self.locator.clone(), spec, Goal::List);
        let mut others = others.filter(|other| other.major_version() == major);
        others.any(|other| other.problem().is_none() && self.load(&other).is_ok());
        Ok(())
    }

    /// A library that the owner may open by name later, and can often do without.
    fn opened_later(&mut self, spec: &'static Spec) {
        let major = |path: &PathBuf| FileName::of(path).and_then(|name| name.major());
        let mut copies = self.in_folder(spec);
        if copies.is_empty() {
            copies = self.on_disk.place.files(spec);
        }
        // Among several versions, only the owner's own number is a good guess.
        let mut majors = copies.iter().filter_map(major);
        let first = majors.next();
        let wanted = if majors.all(|other| Some(other) == first) { first } else { self.major };
        let is_loaded = sys::modules(spec).iter().any(|module| major(&module.path) == wanted);
        if let Some(path) = copies.into_iter().find(|path| !is_loaded && major(path) == wanted) {
            let _optional = self.load(&self.candidate(Some(spec), path));
        }
    }

    /// Files beside the owner that it opens by name later, such as NVRTC's builtins.
    fn parts(&mut self, prefix: &str) {
        let is_part = |name: &[u8]| {
            FileName::native(name).is_some_and(|name| {
                let stem = name.stem.to_ascii_lowercase();
                stem.starts_with(prefix) && !stem.contains('.') && name.major() == self.major
            })
        };
        for path in places::files_in(self.folder, is_part).unwrap_or_default() {
            let _optional = self.load(&self.candidate(None, path));
        }
    }

    fn in_folder(&self, spec: &Spec) -> Vec<PathBuf> {
        Spot::Folder(self.folder.into()).files(spec).unwrap_or_default()
    }

    fn candidate(&self, spec: Option<&'static Spec>, path: PathBuf) -> Candidate {
        Candidate::file(spec, path, &self.on_disk.place, &self.locator)
    }

    fn load(&mut self, dependency: &Candidate) -> Result<()> {
        if self.waiting.iter().any(|path| path == dependency.path()) {
            return Ok(());
        }
        dependency.load_for(self.waiting).map(drop)
    }
}

/// Whether a file does not count as a copy at all, as opposed to being a broken one.
fn is_passed_over(candidate: &Candidate) -> bool {
    candidate.problem().is_some_and(|problem| problem.kind() != crate::ErrorKind::LoadFailed)
}
