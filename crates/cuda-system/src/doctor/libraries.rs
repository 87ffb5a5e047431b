//! What the system's loader gives other programs, which do not move on from a bad copy as we do.

use std::path::{Path, PathBuf};

use cuda_locate::{Candidate, ErrorKind, Locator, Source};

use super::{Check, Finding};
use crate::{Builder, System};

/// The copies of the driver's two libraries on the loader's path, in its order.
pub(super) struct Copies {
    nvml: Vec<Candidate>,
    cuda: Vec<Candidate>,
    /// Whether the caller chose the copy to start, which says nothing against the others.
    one_is_named: bool,
}

impl Copies {
    pub fn list(builder: &Builder) -> Copies {
        let on_path = |name| {
            let mut copies = Locator::new().find_all(name).unwrap_or_default();
            copies.retain(|copy| matches!(copy.source(), Source::System | Source::AlreadyLoaded));
            copies
        };
        let one_is_named = builder.library.is_some()
            || builder.path.is_some()
            || std::env::var_os("CUDA_SYSTEM_NVML").is_some_and(|path| !path.is_empty());
        Copies { nvml: on_path("nvml"), cuda: on_path("cuda"), one_is_named }
    }

    pub fn check(&self, system: Option<&System>) -> Vec<Finding> {
        let stubs = [&self.nvml, &self.cuda].into_iter().filter_map(|copies| leading_stub(copies));
        let mut stubs: Vec<_> = stubs.map(Candidate::path).collect();
        stubs.dedup_by_key(|stub| stub.parent());
        if !stubs.is_empty() {
            return stubs.into_iter().map(stub_first).collect();
        }
        let started = system.and_then(|system| Some(system.raw().ok()?.path()?.to_owned()));
        started.map(|started| self.compare(&started)).into_iter().collect()
    }

    fn compare(&self, started: &Path) -> Finding {
        let is_started = |copy: &Path| copy.canonicalize().ok() == started.canonicalize().ok();
        // The loader passes over other architectures by itself.
        let first = self.nvml.iter().find(|copy| !has(copy, ErrorKind::WrongArchitecture));
        match first.map(Candidate::path).filter(|first| !self.one_is_named && !is_started(first)) {
            None => Check::Library.ok(format!("NVML is {}.", started.display())),
            Some(first) => Check::Library.problem(
                format!(
                    "Other programs get {}, which does not start; {} does.",
                    first.display(),
                    started.display()
                ),
                "Remove the first, which is left from another driver, and run `ldconfig`; or put \
                 the second's folder first on LD_LIBRARY_PATH.",
            ),
        }
    }
}

fn has(copy: &Candidate, problem: ErrorKind) -> bool {
    copy.problem().is_some_and(|found| found.kind() == problem)
}

/// A stub that comes before any real copy: under the driver's own file name, or under the
/// unversioned one, which many programs load.
fn leading_stub(copies: &[Candidate]) -> Option<&Candidate> {
    let mut copies: Vec<_> =
        copies.iter().filter(|copy| !has(copy, ErrorKind::WrongArchitecture)).collect();
    let by_name = copies.first().copied();
    let path = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let folders: Vec<PathBuf> =
        std::env::split_paths(&path).filter_map(|folder| folder.canonicalize().ok()).collect();
    copies.sort_by_cached_key(|copy| {
        let folder = copy.path().parent().and_then(|folder| folder.canonicalize().ok());
        folders.iter().position(|it| Some(it) == folder.as_ref()).unwrap_or(usize::MAX)
    });
    by_name.into_iter().chain(copies.first().copied()).find(|copy| has(copy, ErrorKind::Stub))
}

fn stub_first(stub: &Path) -> Finding {
    Check::Library.problem(
        format!("A stub comes first on the library path: {}.", stub.display()),
        format!(
            "Take {} off LD_LIBRARY_PATH and out of /etc/ld.so.conf.d. Stubs are only for linking: \
             a program that loads one finds no driver.",
            stub.parent().unwrap_or(stub).display()
        ),
    )
}
