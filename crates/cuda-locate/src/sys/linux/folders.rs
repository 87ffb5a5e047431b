//! The folders that glibc's loader searches.

use std::ffi::{CStr, OsStr, c_char, c_uint};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::error::ErrorKind;
use crate::{binary, vars};

/// Those searched before the cache: `LD_LIBRARY_PATH`, and the program's run path.
pub(crate) fn loader_folders() -> Vec<PathBuf> {
    let mut folders: Vec<_> =
        vars::list("LD_LIBRARY_PATH").iter().map(|it| vars::absolute(it)).collect();
    for folder in search_path() {
        if folder.is_absolute() && !is_default(&folder) && !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}

/// Those searched after the cache.
pub(crate) fn default_folders() -> Vec<PathBuf> {
    search_path().into_iter().filter(|folder| is_default(folder)).collect()
}

/// Whether the loader may be left to pick a file for this bare name.
///
/// An empty entry in `LD_LIBRARY_PATH` means the current folder, and a file that is cut short
/// kills the process that maps it.
pub(crate) fn may_open_by_name(name: &str) -> bool {
    let folders = search_path();
    let files = folders.iter().map(|folder| folder.join(name)).filter(|file| file.exists());
    let mut faults = files.map(|file| binary::inspect(&file).err().map(|error| error.kind()));
    folders.iter().all(|folder| folder.is_absolute())
        && faults.find(|&fault| fault != Some(ErrorKind::WrongArchitecture)).flatten()
            != Some(ErrorKind::LoadFailed)
}

/// Whether the loader looks in the current folder, though nobody has named it.
pub(crate) fn strays_into_current_folder() -> bool {
    let has_it = |folders: Vec<PathBuf>| folders.iter().any(|folder| folder == Path::new("."));
    has_it(search_path()) && !has_it(vars::list("LD_LIBRARY_PATH"))
}

fn is_default(folder: &Path) -> bool {
    let is_multiarch = folder.as_os_str().as_bytes().ends_with(b"-linux-gnu");
    let base = if is_multiarch { folder.parent().unwrap_or(folder) } else { folder };
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64"].map(Path::new).contains(&base)
}

/// `Dl_serinfo` in `<dlfcn.h>`. The paths, and then their text, run on past its end.
#[repr(C)]
#[derive(Clone, Copy)]
struct SearchInfo {
    size: usize,
    count: c_uint,
    paths: [SearchPath; 0],
}

/// `Dl_serpath`.
#[repr(C)]
#[derive(Clone, Copy)]
struct SearchPath {
    name: *const c_char,
    flags: c_uint,
}

/// Every folder that the loader searches for the program, as it worked them out at the start.
fn search_path() -> Vec<PathBuf> {
    // SAFETY: a null name gives the program's own handle, and loads nothing.
    let program = unsafe { libc::dlopen(std::ptr::null(), libc::RTLD_LAZY) };
    if program.is_null() {
        return Vec::new();
    }
    let mut sizes = SearchInfo { size: 0, count: 0, paths: [] };
    // SAFETY: the handle is good, and this request writes only the size and the count.
    if unsafe { libc::dlinfo(program, libc::RTLD_DI_SERINFOSIZE, (&raw mut sizes).cast()) } != 0 {
        return Vec::new();
    }
    let mut buffer = vec![sizes; sizes.size.div_ceil(size_of::<SearchInfo>()) + 1];
    // SAFETY: the buffer starts with the size and count just given, and is at least that large.
    if unsafe { libc::dlinfo(program, libc::RTLD_DI_SERINFO, buffer.as_mut_ptr().cast()) } != 0 {
        return Vec::new();
    }
    // SAFETY: `count` entries follow the header. Any that glibc left alone are skipped below.
    let paths = unsafe {
        std::slice::from_raw_parts(
            buffer.as_ptr().add(1).cast::<SearchPath>(),
            sizes.count as usize,
        )
    };
    let written = paths.iter().filter(|path| buffer.as_ptr_range().contains(&path.name.cast()));
    // SAFETY: each name is a C string within the buffer.
    written
        .map(|path| OsStr::from_bytes(unsafe { CStr::from_ptr(path.name) }.to_bytes()).into())
        .collect()
}
