//! Finding a copy of NVML that starts, and saying why none does.

use std::path::Path;

use nvml_raw::{Library, Status};

use crate::error::{Error, ErrorKind, Result};
use crate::exec::with_activity_label;
use crate::host::{Host, is_version};

/// Starts the first copy of NVML that works. A copy can load and still not match the kernel module.
pub(crate) fn any_copy(host: &Host) -> Result<Library> {
    let mut candidates = cuda_locate::Locator::new().candidates("nvml").map_err(no_library)?;
    let (mut attempts, mut best_error) = (Vec::new(), None::<Error>);
    for candidate in candidates.by_ref() {
        let loaded = while_loading(candidate.path(), || candidate.load());
        // If the loader finds no file by the bare name, the search's list of places is the better
        // error.
        let is_absent = loaded.is_err() && !candidate.path().is_absolute();
        let error =
            match loaded.map_err(no_library).and_then(|found| start_file(found.path(), host)) {
                Ok(library) => return Ok(library),
                Err(error) => error,
            };
        workaround!("passing over {}: {error}", candidate.path().display());
        if candidate.problem().is_none() && !is_absent {
            let path = candidate.path().display().to_string();
            let message = error.to_string();
            attempts
                .push(format!("\n  {path}: {}", message.trim_start_matches(&format!("{path}: "))));
        }
        // Prefer the error of a copy that reached the kernel module, since it says more.
        let rank = |error: &Error| {
            (error.kind() != ErrorKind::NoLibrary, error.kind() != ErrorKind::DriverNotLoaded)
        };
        if best_error.as_ref().is_none_or(|best| rank(best) < rank(&error)) {
            best_error = Some(error);
        }
    }
    match best_error.filter(|error| error.kind() != ErrorKind::NoLibrary) {
        Some(error) => {
            let advice = error.advice().map_or(String::new(), |advice| format!("{advice}. "));
            Err(error.with_advice(format!("{advice}Tried:{}", attempts.concat())))
        }
        None => {
            let search = candidates.into_error();
            let message = format!(
                "no NVIDIA driver library could be loaded; is the driver installed? {search}"
            );
            Err(Error::new(ErrorKind::NoLibrary, message + &attempts.concat()))
        }
    }
}

/// Starts exactly this file.
pub(crate) fn only(path: &Path, host: &Host) -> Result<Library> {
    let found = while_loading(path, || cuda_locate::load_path(path)).map_err(no_library)?;
    start_file(found.path(), host)
}

/// A library's constructor is the driver's code too, and can hang.
fn while_loading<T>(path: &Path, load: impl FnOnce() -> T) -> T {
    with_activity_label(|| format!("loading {}", path.display()), load)
}

fn start_file(path: &Path, host: &Host) -> Result<Library> {
    let library = Library::open(path).map_err(no_library)?;
    // Driver 580's start writes to all 13 MiB of its tables. With huge pages, that takes a third of
    // the page faults and no more memory.
    #[cfg(target_os = "linux")]
    if let Ok(function) = library.sys().nvmlInit_v2 {
        crate::os::prefer_huge_pages(function as usize);
    }
    start(library, host)
}

pub(crate) fn start(library: Library, host: &Host) -> Result<Library> {
    // SAFETY: the clone makes one call, which may run beside a shutdown. It must not wait for one,
    // since another session's may be stuck.
    #[allow(unsafe_code)]
    let started = unsafe { library.assume_started() }.init_v2();
    let Err(cause) = started else { return Ok(library) };
    let error = Error::from(cause);
    Err(match cause.status() {
        _ if cause.is_skipped() => error,
        _ if cause.is_missing_symbol() => {
            let path = library.path().unwrap_or(Path::new("it")).display();
            error
                .with_kind(ErrorKind::NoLibrary)
                .with_advice(format!("{path} is some other library"))
        }
        Status::LIB_RM_VERSION_MISMATCH => {
            let known = |version: Option<String>| version.unwrap_or_else(|| "unknown".to_owned());
            error.with_advice(format!(
                "the library is {} and the kernel module {}: reboot, or reload the nvidia modules, to \
                 finish the driver's upgrade",
                known(library_version(&library)),
                known(host.kernel_module_version()),
            ))
        }
        Status::UNKNOWN | Status::OPERATING_SYSTEM => error.with_advice(
            "a container gets this once it has lost access to /dev/nvidia*, as after `systemctl \
             daemon-reload` on the host: restart the container",
        ),
        Status::NO_PERMISSION => {
            error.with_advice("this user needs read and write access to /dev/nvidia*")
        }
        _ => error,
    })
}

/// The driver version that a library belongs to, as the library reports it or else from its file
/// name.
fn library_version(library: &Library) -> Option<String> {
    let reported = || {
        let version = library.system_get_nvml_version().ok()?.decode().ok()?;
        Some(version.split_once('.')?.1.to_owned())
    };
    let named = || {
        let file = library.path()?.canonicalize().ok()?;
        Some(file.to_str()?.rsplit_once(".so.")?.1.to_owned())
    };
    reported().or_else(named).filter(|version| is_version(version))
}

fn no_library(error: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::NoLibrary, error.to_string())
}
