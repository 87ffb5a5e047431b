//! Where libraries live: stages of places, each of which has spots that hold files.

mod layout;
mod python;
mod toolkits;

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use self::layout::Layout;
use crate::catalog::Spec;
use crate::file_name::FileName;
use crate::locator::Locator;
use crate::source::Source;
use crate::{sys, vars};

/// A group of places that costs something to work out, and so waits for its turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Given,
    Wheels,
    Conda,
    System,
    Variables,
    /// The toolkit that the system's loader takes cudart from.
    LoadersToolkit,
    Toolkits,
    DriverFolders,
    /// The loader's default folders. They are large, and its cache has normally covered them.
    SystemDefaults,
}

impl Stage {
    pub fn all(spec: &Spec) -> &'static [Self] {
        use Stage::*;
        match spec.driver_file {
            Some(_) => &[Given, System, DriverFolders, SystemDefaults],
            None => {
                &[Given, Wheels, Conda, System, Variables, LoadersToolkit, Toolkits, SystemDefaults]
            }
        }
    }

    pub fn places(self, spec: &Spec, locator: &Locator) -> Vec<Place> {
        let at = |source, layout, roots: Vec<PathBuf>| {
            roots.into_iter().map(|root| Place { source, layout, root }).collect::<Vec<_>>()
        };
        match self {
            Self::Given => locator.folders.iter().map(|root| Place::given(root)).collect(),
            Self::Wheels => {
                at(Source::Wheel, Layout::Site, python::sites(locator.python_env.as_deref()))
            }
            Self::Conda => {
                let prefix = vars::folder("CONDA_PREFIX");
                let root = prefix.map(|it| if cfg!(windows) { it.join("Library") } else { it });
                at(Source::Conda, Layout::Root, root.into_iter().collect())
            }
            Self::System => system(spec),
            Self::Variables => {
                let names =
                    spec.variable.into_iter().chain(["CUDA_PATH", "CUDA_HOME", "CUDA_ROOT"]);
                let place = |name| {
                    let (source, layout) = (Source::Variable(name), Layout::FolderOrRoot);
                    Some(Place { source, layout, root: vars::folder(name)? })
                };
                names.filter_map(place).collect()
            }
            Self::LoadersToolkit => at(Source::Toolkit, Layout::Root, toolkits::of_loader()),
            Self::Toolkits => at(Source::Toolkit, Layout::Root, toolkits::usual(spec)),
            Self::DriverFolders => at(Source::Driver, by_name(), toolkits::driver_folders()),
            Self::SystemDefaults if cfg!(windows) => Vec::new(),
            Self::SystemDefaults => at(Source::System, Layout::Folder, sys::default_folders()),
        }
    }
}

/// How a folder is searched for the driver. On Windows its files have one name each.
fn by_name() -> Layout {
    if cfg!(windows) { Layout::DriverFile } else { Layout::Folder }
}

/// Where the system's loader looks, in its order.
fn system(spec: &Spec) -> Vec<Place> {
    let at = |layout, root| Place { source: Source::System, layout, root };
    let all = |layout, roots: Vec<PathBuf>| roots.into_iter().map(move |root| at(layout, root));
    let cache = sys::LOADER_CACHE.map(|path| at(Layout::LoaderCache, path.into()));
    if spec.driver_file.is_none() {
        return all(Layout::Folder, sys::loader_folders()).chain(cache).collect();
    }
    // Other programs get the driver by its usual name, so a file with that name comes first.
    let folders = if cfg!(windows) { Vec::new() } else { sys::loader_folders() };
    let by_name = all(Layout::DriverFile, folders.clone()).chain(cache);
    let by_name = by_name.chain(all(Layout::DriverFile, sys::default_folders()));
    by_name.chain(all(Layout::Folder, folders)).collect()
}

/// One installation. A library's dependencies come from its own.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Source,
    layout: Layout,
    root: PathBuf,
}

impl Place {
    pub fn folder(source: Source, folder: &Path) -> Self {
        Self { source, layout: Layout::Folder, root: folder.into() }
    }

    pub fn given(root: &Path) -> Self {
        Self { source: Source::Given, layout: Layout::FolderOrRoot, root: root.into() }
    }

    /// The installation that `file`, found here, is part of. A wheel's is its whole site folder.
    pub fn around(&self, file: &Path) -> Self {
        match file.ancestors().find(|folder| is_site(folder)) {
            Some(site) => Self { source: self.source, layout: Layout::Site, root: site.into() },
            None => self.clone(),
        }
    }

    pub fn spots(&self, spec: &Spec) -> Vec<Spot> {
        self.layout.spots(&self.root, spec)
    }

    /// The files of every spot that can be read.
    pub fn files(&self, spec: &Spec) -> Vec<PathBuf> {
        self.spots(spec).iter().flat_map(|spot| spot.files(spec).unwrap_or_default()).collect()
    }
}

pub(crate) fn is_site(folder: &Path) -> bool {
    folder.ends_with("site-packages") || folder.ends_with("dist-packages")
}

/// One thing to read in search of files.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spot {
    Folder(PathBuf),
    File(PathBuf),
    LoaderCache(PathBuf),
    /// An installation with no folder for the library. It is kept for the error to name.
    Barren(PathBuf),
}

impl Spot {
    /// The files here that are named like `spec`, best first.
    pub fn files(&self, spec: &Spec) -> io::Result<Vec<PathBuf>> {
        let matches = |name: &[u8]| FileName::matching(spec, name).is_some();
        match self {
            Self::Folder(folder) => files_in(folder, matches),
            Self::File(path) => path.symlink_metadata().map(|_| vec![path.clone()]),
            Self::LoaderCache(path) => sys::read_loader_cache(path, matches).map(best_first),
            Self::Barren(root) => root.metadata().map(|_| Vec::new()),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Folder(path) | Self::File(path) | Self::LoaderCache(path) | Self::Barren(path)) =
            self;
        path.display().fmt(f)
    }
}

/// The files in `folder` whose names pass a test, best first.
pub(crate) fn files_in(folder: &Path, test: impl Fn(&[u8]) -> bool) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder)?.map_while(Result::ok).map(|entry| entry.file_name());
    let names = names.filter(|name| test(name.as_encoded_bytes()));
    let mut files: Vec<_> = names.map(|name| folder.join(name)).collect();
    files.sort();
    Ok(best_first(files))
}

fn best_first(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.sort_by_cached_key(|path| FileName::of(path).map(|name| name.rank()));
    files
}
