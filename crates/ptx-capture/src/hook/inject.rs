//! The entry point of the injected library. It writes only to the spool folder.
#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, SystemTime};
use std::{env, mem, panic, process};

use super::cupti::Subscription;
use super::event::{Event, Sink};
use super::spool::{CONFIG_FILE, Config, FOLDER_VARIABLE, LOST, Message, READY};
use super::tracker::Tracker;

const RTLD_LAZY: c_int = 1;
const RTLD_NOLOAD: c_int = 4;

/// The start of `dl_phdr_info`.
#[repr(C)]
struct LoadedObject {
    address: usize,
    name: *const c_char,
}

type Visitor = unsafe extern "C" fn(&LoadedObject, usize, &mut Vec<CString>) -> c_int;

#[allow(improper_ctypes, reason = "the loader only hands the vector back")]
unsafe extern "C" {
    fn dl_iterate_phdr(visit: Visitor, names: &mut Vec<CString>) -> c_int;
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn dlerror() -> *const c_char;
}

/// The driver calls this in `cuInit`. It reports success whatever happens, so that the program
/// runs as it would without us.
#[unsafe(export_name = "InitializeInjection")]
extern "C" fn initialize() -> c_int {
    static STARTED_IN: AtomicU32 = AtomicU32::new(0);
    if STARTED_IN.swap(process::id(), Ordering::Relaxed) != process::id() {
        // This library has its own copy of `std`, so the program's panic hook is not touched.
        panic::set_hook(Box::new(|_| {}));
        let _ = panic::catch_unwind(attach);
    }
    1
}

fn attach() -> Option<()> {
    let folder = PathBuf::from(env::var_os(FOLDER_VARIABLE)?);
    let config = Config::decode(fs::read(folder.join(CONFIG_FILE)).ok()?)?;
    let mut spool = Spool::new(folder.clone());
    let outcome = open_cupti(config.cupti).and_then(|library| {
        let tracker = Tracker::new(config.settings, Box::new(Spool::new(folder)));
        // SAFETY: the library is open, and the name is a C string.
        let symbol = |name: &CStr| unsafe { dlsym(library, name.as_ptr()) };
        // SAFETY: the library is CUPTI, and is never closed.
        let subscription = unsafe { Subscription::start(&symbol, tracker) };
        mem::forget(subscription.map_err(|failure| Message::Failed(failure.to_string()))?);
        Ok(Message::Attached(env::current_exe().unwrap_or_default().into_os_string().into_vec()))
    });
    spool.write(&outcome.unwrap_or_else(|failure| failure)).map(drop)
}

/// The CUPTI that the program has loaded, or else the one that we were told of.
fn open_cupti(fallback: Vec<u8>) -> Result<*mut c_void, Message> {
    let mut loaded = Vec::new();
    // SAFETY: the visitor has the signature that the loader expects, and gets back our vector.
    unsafe { dl_iterate_phdr(collect_cupti, &mut loaded) };
    let (path, flags) = match loaded.into_iter().next() {
        Some(path) => (path, RTLD_LAZY | RTLD_NOLOAD),
        None if fallback.is_empty() => return Err(Message::NoCupti),
        None => (CString::new(fallback).unwrap_or_default(), RTLD_LAZY),
    };
    // SAFETY: the path is a C string that names CUPTI, whose initialisers are sound.
    let library = unsafe { dlopen(path.as_ptr(), flags) };
    if !library.is_null() {
        return Ok(library);
    }
    // SAFETY: `dlerror` gives null, or a C string that lasts until this thread calls it again.
    let why = unsafe {
        Some(dlerror()).filter(|why| !why.is_null()).map_or(&*path, |why| CStr::from_ptr(why))
    };
    Err(Message::Failed(format!("cannot load CUPTI: {}", why.to_string_lossy())))
}

unsafe extern "C" fn collect_cupti(
    object: &LoadedObject,
    _: usize,
    found: &mut Vec<CString>,
) -> c_int {
    if !object.name.is_null() {
        // SAFETY: the loader's names are C strings.
        let path = unsafe { CStr::from_ptr(object.name) };
        found.extend(is_cupti(path.to_bytes()).then(|| path.to_owned()));
    }
    0
}

/// `libcupti.so` with any version, and perhaps the hash that auditwheel adds.
fn is_cupti(path: &[u8]) -> bool {
    let name =
        String::from_utf8_lossy(path.rsplit(|&byte| byte == b'/').next().unwrap_or_default());
    let Some((hash, _)) = name.strip_prefix("libcupti").and_then(|rest| rest.split_once(".so"))
    else {
        return false;
    };
    hash.is_empty()
        || hash.strip_prefix('-').is_some_and(|h| h.chars().all(|c| c.is_ascii_hexdigit()))
}

struct Spool {
    folder: PathBuf,
    /// Files are named by time, so that those of all processes sort into one order.
    last_time: Duration,
    /// Images that the collector, which deletes what it reads, may not have read.
    images: VecDeque<(PathBuf, usize)>,
}

impl Spool {
    fn new(folder: PathBuf) -> Self {
        Self { folder, last_time: Duration::ZERO, images: VecDeque::new() }
    }

    fn write(&mut self, message: &Message) -> Option<PathBuf> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        self.last_time = now.max(self.last_time + Duration::from_nanos(1));
        let draft =
            self.folder.join(format!("{:024}-{}", self.last_time.as_nanos(), process::id()));
        let ready = draft.with_extension(READY);
        let (line, rest) = message.encode();
        let written = File::create_new(&draft).and_then(|mut file| {
            file.write_all((line + "\n").as_bytes())?;
            file.write_all(rest)?;
            fs::rename(&draft, &ready)
        });
        if written.is_err() {
            let _ = fs::remove_file(&draft);
            let _ = File::create(draft.with_extension(LOST));
        }
        written.ok().map(|()| ready)
    }
}

impl Sink for Spool {
    fn send(&mut self, event: Event) -> bool {
        let size = event.size();
        let Some(path) = self.write(&Message::Event(event)) else { return false };
        self.images.extend((size > 0).then_some((path, size)));
        true
    }

    fn pending_bytes(&mut self) -> usize {
        while self.images.front().is_some_and(|(path, _)| !path.exists()) {
            self.images.pop_front();
        }
        self.images.iter().map(|(_, size)| size).sum()
    }
}

#[test]
fn cupti_is_known_by_a_rule() {
    for name in
        ["libcupti.so", "/a/libcupti.so.13", "libcupti.so.2031.4.0", "libcupti-ae79a72e.so.12"]
    {
        assert!(is_cupti(name.as_bytes()), "{name}");
    }
    for name in ["", "/libcupti.so/libc.so.6", "libcupti_helper.so", "libcupti-shim.so"] {
        assert!(!is_cupti(name.as_bytes()), "{name}");
    }
}
