//! One copy of a library, checked but not loaded.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::binary::{self, Binary};
use crate::catalog::Spec;
use crate::error::{Error, ErrorKind, Result};
use crate::file_name::FileName;
use crate::library::Library;
use crate::locator::Locator;
use crate::places::Place;
use crate::source::Source;
use crate::sys::{self, Handle, Module};
use crate::{dependencies, release, vars};

/// One copy of a library. Finding it has run none of its code.
#[derive(Clone, Debug)]
pub struct Candidate {
    spec: Option<&'static Spec>,
    path: PathBuf,
    source: Source,
    major: Option<u32>,
    problem: Option<Error>,
    route: Route,
}

/// How a candidate gets into the process.
#[derive(Clone, Debug)]
enum Route {
    /// It is there, and the loader knows it by this name.
    Loaded(PathBuf),
    /// The loader picks a file for the bare name, and the search is told which.
    ByName(Arc<OnceLock<PathBuf>>),
    File(Box<OnDisk>),
}

/// What it takes to find a file's dependencies.
#[derive(Clone, Debug)]
pub(crate) struct OnDisk {
    pub needs: Vec<String>,
    pub place: Place,
    pub locator: Locator,
}

impl Candidate {
    fn new(spec: Option<&'static Spec>, path: PathBuf, source: Source, route: Route) -> Self {
        let major = FileName::of(&path).and_then(|name| name.major());
        Self { spec, path, source, major, problem: None, route }
    }

    pub(crate) fn explicit(path: &Path) -> Self {
        let spec = FileName::of(path).and_then(|name| name.library());
        let place = Place::folder(Source::Given, path.parent().unwrap_or(path));
        Self::file(spec, path.into(), &place, &Locator::new())
    }

    pub(crate) fn file(
        spec: Option<&'static Spec>,
        path: PathBuf,
        place: &Place,
        locator: &Locator,
    ) -> Self {
        let mut binary = binary::inspect(&path);
        let needs = binary.as_mut().map(|it| std::mem::take(&mut it.needs)).unwrap_or_default();
        let on_disk = OnDisk { needs, place: place.around(&path), locator: locator.clone() };
        let file = Self::new(spec, path, place.source, Route::File(Box::new(on_disk)));
        file.with(binary).requiring(locator)
    }

    pub(crate) fn loaded(spec: &'static Spec, module: Module, locator: &Locator) -> Self {
        let route = Route::Loaded(module.name);
        let mut loaded = Self::new(Some(spec), module.path, Source::AlreadyLoaded, route);
        let needs_version = locator.major.or(locator.cuda).is_some();
        if module.may_be_stub || (needs_version && loaded.major.is_none()) {
            // Its file may have been deleted or replaced since, which is no fault of the module.
            match binary::inspect(&loaded.path) {
                Err(error) if error.kind() != ErrorKind::Stub => {}
                binary => loaded = loaded.with(binary),
            }
        }
        loaded.requiring(locator)
    }

    pub(crate) fn by_name(spec: &'static Spec, name: &str, picked: Arc<OnceLock<PathBuf>>) -> Self {
        Self::new(Some(spec), name.into(), Source::System, Route::ByName(picked))
    }

    fn with(mut self, binary: Result<Binary>) -> Self {
        match binary {
            Ok(Binary { soname: Some(soname), .. }) if self.major.is_none() => {
                self.major = FileName::native(soname.as_bytes()).and_then(|name| name.major());
            }
            Ok(_) => {}
            Err(problem) => self.problem = Some(problem),
        }
        self
    }

    fn requiring(mut self, locator: &Locator) -> Self {
        let mismatch = |what, found, wanted| match found {
            Some(found) if found == wanted => None,
            Some(found) => Some(format!("its {what} is {found}, and {wanted} is required")),
            None => Some(format!("its {what} cannot be told, and {wanted} is required")),
        };
        let own = locator.major.and_then(|wanted| mismatch("version", self.major, wanted));
        let reason = own.or_else(|| {
            let (wanted, spec) = (locator.cuda?, self.spec.filter(|it| it.driver_file.is_none())?);
            mismatch("CUDA version", release::cuda_version(spec, &self.path, self.major), wanted)
        });
        let problem = reason.map(|reason| Error::at(&self.path, ErrorKind::WrongVersion, reason));
        self.problem = self.problem.or(problem);
        self
    }

    /// The library's short name, as [`names`](crate::names) spells it.
    pub fn name(&self) -> &'static str {
        self.spec.map_or("", |spec| spec.name)
    }

    /// The file's full path, with links left as they are.
    ///
    /// [`Locator::candidates`] describes the one case in which it is a bare file name.
    pub fn path(&self) -> &Path {
        match &self.route {
            Route::ByName(picked) => picked.get().unwrap_or(&self.path),
            _ => &self.path,
        }
    }

    /// How it was come by.
    pub fn source(&self) -> Source {
        self.source
    }

    /// Its major version, in the sense of [`Locator::major_version`], if that can be told.
    pub fn major_version(&self) -> Option<u32> {
        self.major
    }

    /// Why this copy is passed over: it is a stub, damaged, or of the wrong architecture or version.
    pub fn problem(&self) -> Option<&Error> {
        self.problem.as_ref()
    }

    /// Loads this very copy, after its dependencies.
    ///
    /// # Errors
    ///
    /// Its [`problem`](Self::problem), or [`ErrorKind::LoadFailed`] with the loader's reason.
    pub fn load(&self) -> Result<Library> {
        self.load_for(&mut Vec::new())
    }

    /// Loads it for the files in `waiting`, which are kept track of in case they form a ring.
    pub(crate) fn load_for(&self, waiting: &mut Vec<PathBuf>) -> Result<Library> {
        if let Some(problem) = &self.problem {
            return Err(problem.clone());
        }
        match &self.route {
            Route::Loaded(name) => match sys::keep_loaded(name) {
                Some(handle) => Ok(self.library(handle, true)),
                None => Err(Error::at(&self.path, ErrorKind::NotFound, "it has been unloaded")),
            },
            Route::ByName(picked) => self.load_by_name(picked),
            Route::File(on_disk) => self.load_file(on_disk, waiting),
        }
    }

    fn load_file(&self, on_disk: &OnDisk, waiting: &mut Vec<PathBuf>) -> Result<Library> {
        if let Some(handle) = sys::keep_loaded(&self.path) {
            return Ok(self.library(handle, true));
        }
        waiting.push(self.path.clone());
        let ready = dependencies::load(self, self.spec, on_disk, waiting);
        waiting.pop();
        let failed = |reason| Error::at(&self.path, ErrorKind::LoadFailed, reason);
        ready.map_err(|error| failed(format!("it needs {error}")))?;
        let deep_bind = self.spec.is_some_and(|spec| spec.deep_bind);
        let handle = sys::open(&self.path, deep_bind, &on_disk.needs).map_err(failed)?;
        Ok(self.library(handle, false))
    }

    fn load_by_name(&self, picked: &OnceLock<PathBuf>) -> Result<Library> {
        let (handle, path) = sys::open_by_name(&self.path, |module| {
            picked.get_or_init(|| module.path.clone());
            match module.may_be_stub.then(|| binary::inspect(&module.path)) {
                Some(Err(stub)) if stub.kind() == ErrorKind::Stub => Err(stub),
                _ => Ok(()),
            }
        })?;
        Ok(Library { path: vars::absolute(&path), ..self.library(handle, false) })
    }

    fn library(&self, handle: Handle, was_already_loaded: bool) -> Library {
        Library { handle, path: self.path.clone(), source: self.source, was_already_loaded }
    }
}
