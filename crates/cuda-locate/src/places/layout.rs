//! The folders inside each sort of installation.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use super::Spot;
use crate::catalog::Spec;

/// What a place's path points at.
#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// A folder of libraries.
    Folder,
    /// A folder in which only the driver's usual file name is tried.
    DriverFile,
    /// The root of a toolkit or of a conda environment.
    Root,
    /// Either of the two, since a person named it.
    FolderOrRoot,
    /// A Python `site-packages` folder.
    Site,
    LoaderCache,
}

impl Layout {
    pub fn spots(self, root: &Path, spec: &Spec) -> Vec<Spot> {
        let folders: Vec<_> = match self {
            Self::Folder => vec![root.into()],
            Self::DriverFile => {
                return spec.driver_file.iter().map(|file| Spot::File(root.join(file))).collect();
            }
            Self::LoaderCache => return vec![Spot::LoaderCache(root.into())],
            Self::Root => under_root(root, spec),
            Self::FolderOrRoot => [vec![root.into()], under_root(root, spec)].concat(),
            Self::Site => {
                // Since CUDA 13 most wheels share one folder; before, each had its own.
                let packages = ["nvidia/cu#"].iter().chain(spec.wheel);
                let packages = packages.flat_map(|package| expand(root, package));
                packages.flat_map(|package| under_root(&package, spec)).collect()
            }
        };
        if folders.is_empty() {
            return vec![Spot::Barren(root.into())];
        }
        folders.into_iter().map(Spot::Folder).collect()
    }
}

const ARM: bool = cfg!(target_arch = "aarch64");

/// Where an installation keeps libraries.
const LIBRARY_FOLDERS: &[&str] = match (cfg!(windows), ARM) {
    (true, _) => &["bin"],
    (false, false) => &["lib64", "lib", "targets/x86_64-linux/lib"],
    (false, true) => &["lib64", "lib", "targets/sbsa-linux/lib", "targets/aarch64-linux/lib"],
};

/// Since CUDA 13, Windows has one more level, for the processor.
const PROCESSOR_FOLDERS: &[&str] = match (cfg!(windows), ARM) {
    (true, false) => &["x64", "x86_64"],
    (true, true) => &["arm64"],
    (false, _) => &[],
};

fn under_root(root: &Path, spec: &Spec) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for folder in spec.subfolders.iter().chain(LIBRARY_FOLDERS).flat_map(|it| expand(root, it)) {
        folders.extend(PROCESSOR_FOLDERS.iter().flat_map(|processor| expand(&folder, processor)));
        folders.push(folder);
    }
    folders
}

/// The folders under `root` that fit `pattern`, newest first.
///
/// A `#` at the end of a part stands for a version, such as `13` or `12.9`.
pub(super) fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut paths = vec![root.to_path_buf()];
    for part in pattern.split('/') {
        match part.strip_suffix('#') {
            Some(prefix) => paths = paths.iter().flat_map(|it| versions(it, prefix)).collect(),
            None => paths.iter_mut().for_each(|path| path.push(part)),
        }
    }
    paths.retain(|path| path.is_dir());
    paths
}

fn versions(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let versioned = |entry: fs::DirEntry| {
        let name = entry.file_name();
        // Python's free-threaded builds put a `t` after the version.
        let numbers = name.to_str()?.strip_prefix(prefix)?.trim_end_matches('t').split('.');
        let numbers = numbers.map(|number| number.parse().ok()).collect::<Option<Vec<u32>>>()?;
        Some((Reverse(numbers), entry.path()))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().map_while(Result::ok);
    let mut found: Vec<_> = entries.filter_map(versioned).collect();
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}
