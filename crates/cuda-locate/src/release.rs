//! Which major version of CUDA a library belongs to. For many, the file's name does not say.

use std::fs;
use std::path::Path;

use crate::catalog::{self, Spec};
use crate::file_name::FileName;
use crate::places::{self, Place};

/// The CUDA major version of the copy of `spec` at `path`, whose own is `major`.
pub(crate) fn cuda_version(spec: &Spec, path: &Path, major: Option<u32>) -> Option<u32> {
    if spec.numbered_like_cuda {
        return major;
    }
    // The deepest layouts are like `site-packages/nvidia/cuda_nvcc/nvvm/bin/x64`.
    let folders: Vec<_> = path.ancestors().skip(1).take(6).collect();
    match folders.iter().position(|folder| places::is_site(folder)) {
        Some(site) => {
            let inner = &folders[..site];
            inner
                .iter()
                .find_map(|folder| name(folder).strip_prefix("cu")?.parse().ok())
                .or_else(|| of_wheel(spec, folders[site], inner))
        }
        // A toolkit's or a conda environment's root is at most three folders further up.
        None => folders.iter().take(4).find_map(|folder| of_cudart(folder))?,
    }
}

/// The CUDA major version that is given away by the files that a library links to.
pub(crate) fn of_needs(needs: &[String]) -> Option<u32> {
    let names = needs.iter().filter_map(|file| FileName::native(file.as_bytes()));
    let telling = names.filter(|name| name.library().is_some_and(|spec| spec.numbered_like_cuda));
    telling.filter_map(|name| name.major()).next()
}

/// The number in the name of the wheel's record, such as `nvidia_cufft_cu12-11.0.2.54.dist-info`.
fn of_wheel(spec: &Spec, site: &Path, inner: &[&Path]) -> Option<u32> {
    let mut entries = fs::read_dir(site).ok()?.map_while(Result::ok);
    entries.find_map(|entry| {
        let record = entry.file_name();
        let (wheel, _) = record.to_str()?.split_once('-')?;
        let (package, cuda) = wheel.trim_start_matches("nvidia_").rsplit_once("_cu")?;
        let is_ours = package == spec.name || inner.iter().any(|folder| name(folder) == package);
        cuda.parse().ok().filter(|_| is_ours)
    })
}

/// `None` if `root` has no cudart, and `Some(None)` if it has several versions.
fn of_cudart(root: &Path) -> Option<Option<u32>> {
    // Whatever is in `/lib` says nothing about `/opt/app`.
    root.parent()?;
    let cudart = catalog::get("cudart").ok()?;
    let files = Place::given(root).files(cudart);
    let mut majors = files.iter().filter_map(|file| FileName::of(file)?.major());
    let first = majors.next()?;
    Some(majors.all(|other| other == first).then_some(first))
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
