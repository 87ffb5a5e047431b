//! The order in which installations are searched.

use std::path::PathBuf;

use super::place::{Layout, Place};
use super::{pth, python, system, toolkits};
use crate::catalog::Spec;
use crate::options::Options;
use crate::source::Source;
use crate::{sys, vars};

/// A group of places that costs something to work out, and so waits for its turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Given,
    Wheels,
    /// The wheels that `.pth` files add to a site folder with no NVIDIA wheels of its own, such as
    /// the overlay that `uv run --with` makes.
    OverlaidWheels,
    Conda,
    System,
    Variables,
    /// The toolkit that the system's loader takes cudart from.
    LoadersToolkit,
    Toolkits,
    /// The wheels that `.pth` files add to the other site folders. Those are slow to list and
    /// rarely add any, so they wait.
    ExtraWheels,
    DriverFolders,
    /// The loader's default folders. They are large, and its cache has normally covered them.
    SystemDefaults,
}

impl Stage {
    /// The order for whatever does not come with the driver.
    const ORDER: &[Self] = &[
        Self::Given,
        Self::Wheels,
        Self::OverlaidWheels,
        Self::Conda,
        Self::System,
        Self::Variables,
        Self::LoadersToolkit,
        Self::Toolkits,
        Self::ExtraWheels,
        Self::SystemDefaults,
    ];

    /// The stages whose places are whole installations, with headers and programs.
    pub fn installations() -> impl Iterator<Item = Self> {
        Self::ORDER.iter().copied().filter(|it| !matches!(it, Self::System | Self::SystemDefaults))
    }

    pub fn for_library(spec: &Spec) -> &'static [Self] {
        match spec.driver_file {
            Some(_) => &[Self::Given, Self::System, Self::DriverFolders, Self::SystemDefaults],
            None => Self::ORDER,
        }
    }
}

/// Works out the places of each stage of one search.
#[derive(Debug, Default)]
pub(crate) struct Places {
    /// What [`Stage::Wheels`] found.
    sites: Vec<PathBuf>,
}

impl Places {
    /// The places of `stage`, for the library `spec` or a file that comes with it.
    pub fn of(&mut self, stage: Stage, spec: Option<&Spec>, options: &Options) -> Vec<Place> {
        let at = |source, layout, roots: Vec<PathBuf>| {
            roots.into_iter().map(|root| Place { source, layout, root }).collect::<Vec<_>>()
        };
        match stage {
            Stage::Given => options.folders.iter().map(|root| Place::given(root)).collect(),
            Stage::Wheels => {
                self.sites = python::sites(options.python_env.as_deref());
                at(Source::Wheel, Layout::Site, self.sites.clone())
            }
            Stage::OverlaidWheels | Stage::ExtraWheels => {
                let mut sites = self.sites.clone();
                sites.retain(|site| site.join("nvidia").is_dir() == (stage == Stage::ExtraWheels));
                at(Source::Wheel, Layout::Site, pth::added_to(&sites))
            }
            Stage::Conda => {
                let prefix = vars::folder("CONDA_PREFIX");
                let root = prefix.map(|it| if cfg!(windows) { it.join("Library") } else { it });
                at(Source::Conda, Layout::Root, root.into_iter().collect())
            }
            Stage::System => spec.map(system::places).unwrap_or_default(),
            Stage::Variables => {
                let own = spec.and_then(|spec| spec.variable);
                let names = own.into_iter().chain(["CUDA_PATH", "CUDA_HOME", "CUDA_ROOT"]);
                let place = |name| {
                    let (source, layout) = (Source::Variable(name), Layout::FolderOrRoot);
                    Some(Place { source, layout, root: vars::folder(name)? })
                };
                names.filter_map(place).collect()
            }
            Stage::LoadersToolkit => at(Source::Toolkit, Layout::Root, toolkits::of_loader()),
            Stage::Toolkits => at(Source::Toolkit, Layout::Root, toolkits::default_roots(spec)),
            Stage::DriverFolders => {
                at(Source::Driver, system::driver_layout(), toolkits::driver_folders())
            }
            Stage::SystemDefaults if cfg!(windows) => Vec::new(),
            Stage::SystemDefaults => at(Source::System, Layout::Folder, sys::default_folders()),
        }
    }
}
