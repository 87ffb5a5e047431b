//! Taking every file from one installation.

use std::fmt::Write as _;
use std::path::Path;

use crate::candidate::Candidate;
use crate::error::{Error, ErrorKind, Result};
use crate::found::Found;
use crate::kind::Kind;
use crate::options::Options;
use crate::places::{Layout, Place, Places, Stage};
use crate::search::{Goal, Search};
use crate::source::Source;
use crate::{files, names, packages, release, sys};

/// One installation of CUDA: a toolkit, a conda environment, or a Python environment's wheels for
/// one major version of CUDA.
///
/// Separate searches can mix installations, and give you the headers of a wheel with the `ptxas`
/// of an older toolkit. An `Installation` gives only its own files, apart from the driver's
/// libraries.
///
/// ```no_run
/// use cuda_locate::{Kind, Locator};
///
/// let needs = [(Kind::Headers, "cudart"), (Kind::Program, "ptxas"), (Kind::Library, "nvrtc")];
/// let cuda = Locator::new().installation(&needs)?;
///
/// let include = cuda.find_headers("cudart")?;
/// let ptxas = cuda.find_program("ptxas")?;
/// let nvrtc = cuda.find("nvrtc")?.load()?;
/// # Ok::<(), cuda_locate::Error>(())
/// ```
///
/// The crate's `examples/build.rs` is a whole build script.
#[derive(Clone, Debug)]
#[doc(alias = "toolkit", alias = "CUDA_HOME")]
pub struct Installation {
    place: Place,
    options: Options,
}

impl Installation {
    /// Its top folder. For wheels, that is `site-packages`.
    pub fn root(&self) -> &Path {
        &self.place.root
    }

    /// Which step of the search found it.
    pub fn source(&self) -> Source {
        self.place.source
    }

    /// Its copy of a shared library, even if another copy is in the process. Nothing is loaded.
    ///
    /// The driver's libraries belong to no installation, so they are found as usual.
    ///
    /// # Errors
    ///
    /// As [`Locator::find`](crate::Locator::find).
    pub fn find(&self, name: &str) -> Result<Candidate> {
        let (spec, options) = (names::library(name)?, self.options.clone());
        sys::check_supported()?;
        let search = match spec.driver_file {
            Some(_) => Search::new(options, spec, Goal::List),
            None => Search::within(options, spec, self.place.clone()),
        };
        search.first_usable().map(|copy| Candidate { copy })
    }

    /// Its folder with a library's headers.
    ///
    /// # Errors
    ///
    /// As [`Locator::find_file`](crate::Locator::find_file).
    pub fn find_headers(&self, name: &str) -> Result<Found> {
        self.find_file(Kind::Headers, name)
    }

    /// Its copy of a program.
    ///
    /// # Errors
    ///
    /// As [`Locator::find_file`](crate::Locator::find_file).
    pub fn find_program(&self, name: &str) -> Result<Found> {
        self.find_file(Kind::Program, name)
    }

    /// Its copy of a static library.
    ///
    /// # Errors
    ///
    /// As [`Locator::find_file`](crate::Locator::find_file).
    pub fn find_static_library(&self, name: &str) -> Result<Found> {
        self.find_file(Kind::StaticLibrary, name)
    }

    /// Its copy of a bitcode file.
    ///
    /// # Errors
    ///
    /// As [`Locator::find_file`](crate::Locator::find_file).
    pub fn find_bitcode(&self, name: &str) -> Result<Found> {
        self.find_file(Kind::Bitcode, name)
    }

    fn find_file(&self, kind: Kind, name: &str) -> Result<Found> {
        if kind == Kind::Library {
            return Ok(Found::library(self.find(name)?.copy));
        }
        let item = names::item(kind, name)?;
        files::Search::within(item, &self.options, self.place.clone()).first_usable()
    }

    /// The installations at `place`. A site folder has one for each major version of CUDA.
    fn all_at(place: Place, options: &Options) -> Vec<Self> {
        let is_split = place.layout == Layout::Site && options.cuda.is_none();
        let majors = if is_split { release::of_site(&place.root) } else { Vec::new() };
        if majors.is_empty() {
            return vec![Self { place, options: options.clone() }];
        }
        let of_major = |major| Self {
            place: place.clone(),
            options: Options { cuda: Some(major), accepts_unknown_cuda: true, ..options.clone() },
        };
        majors.into_iter().map(of_major).collect()
    }

    /// The needs that it does not meet.
    fn lacks(&self, needs: &[Need]) -> Result<Vec<Need>> {
        let mut lacking = Vec::new();
        for &(kind, name) in needs {
            match self.find_file(kind, name) {
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Unsupported => return Err(error),
                Err(_) => lacking.push((kind, name)),
            }
        }
        Ok(lacking)
    }
}

/// A wanted file, with its name as the catalogue spells it.
type Need = (Kind, &'static str);

/// The first installation that has all of `needs`.
pub(crate) fn first_with(needs: &[(Kind, &str)], options: &Options) -> Result<Installation> {
    let known = |&(kind, name): &(Kind, &str)| match kind {
        Kind::Library => Ok((kind, names::library(name)?.name)),
        _ => Ok((kind, names::item(kind, name)?.name)),
    };
    let mut needs = needs.iter().map(known).collect::<Result<Vec<Need>>>()?;
    if needs.is_empty() {
        // Otherwise any Python without a single NVIDIA wheel would do.
        needs.push((Kind::Headers, "cudart"));
    }

    // No installation can supply the driver, so its own error says more than their list would.
    for &(_, name) in needs.iter().filter(|(kind, _)| *kind == Kind::Library) {
        let spec = names::library(name)?;
        if spec.driver_file.is_some() {
            sys::check_supported()?;
            Search::new(options.clone(), spec, Goal::List).first_usable()?;
        }
    }

    let (mut places, mut rejected) = (Places::default(), Vec::new());
    let stages = Stage::installations().flat_map(|stage| places.of(stage, None, options));
    for installation in stages.flat_map(|place| Installation::all_at(place, options)) {
        let lacking = installation.lacks(&needs)?;
        if lacking.is_empty() {
            return Ok(installation);
        }
        rejected.push((installation, lacking));
    }
    Err(none_has(&needs, &rejected, options))
}

fn none_has(needs: &[Need], rejected: &[(Installation, Vec<Need>)], options: &Options) -> Error {
    let list = |needs: &[Need]| {
        needs.iter().map(|(kind, name)| format!("{kind} {name}")).collect::<Vec<_>>().join(", ")
    };
    let version = options.cuda.map(|cuda| format!(" {cuda}")).unwrap_or_default();
    let mut text = format!("no single installation of CUDA{version} has all of: {}", list(needs));

    // The advice completes the installation that lacks the least.
    let nearest = rejected.iter().min_by_key(|(_, lacking)| lacking.len());
    let (cuda, lacking) = match nearest {
        Some((installation, lacking)) => (installation.options.cuda, lacking.as_slice()),
        None => (options.cuda, needs),
    };
    for &(kind, name) in lacking {
        text.push_str(&packages::advice(kind, name, cuda));
    }
    text.push_str("\n  searched:");
    for (Installation { place, options }, lacking) in rejected {
        let error = place.root.metadata().err().map(|error| error.kind());
        text.push_str(&place.source.line(place.root.display(), error));
        if error.is_none() {
            let version = options.cuda.map(|cuda| format!(" for CUDA {cuda}")).unwrap_or_default();
            let _ = write!(text, " lacks{version}: {}", list(lacking));
        }
    }
    Error::new(ErrorKind::NotFound, text)
}
