//! Process names.

mod cache;
mod guarded;
mod read;

use std::sync::Arc;

pub(crate) use cache::{Guard, NameCache};
pub use read::MAX_NAME_BYTES;
use read::{FUNCTION, read, repair};

use crate::process::ProcEntry;
use crate::session::Session;
use crate::{Error, ErrorKind, Result, System, os};

impl System {
    /// As the free function [`process_name`](crate::process_name).
    ///
    /// # Errors
    /// As the free function.
    pub fn process_name(&self, pid: u32) -> Result<String> {
        text(&self.session, pid, usual(&self.session, pid)?)
    }

    /// As the free function [`process_name_bytes`](crate::process_name_bytes).
    ///
    /// # Errors
    /// As the free function.
    pub fn process_name_bytes(&self, pid: u32) -> Result<Vec<u8>> {
        usual(&self.session, pid)
    }

    /// As the free function [`get_process_name`](crate::get_process_name).
    ///
    /// # Errors
    /// As the free function.
    pub fn get_process_name(&self, pid: u32) -> Result<String> {
        text(&self.session, pid, guarded::name(self, pid)?)
    }
}

/// One read where that is enough, and the guarded sequence where the driver has a cache.
#[inline]
pub(crate) fn usual(session: &Arc<Session>, pid: u32) -> Result<Vec<u8>> {
    if session.driver.name_cache.exists() {
        return guarded::name(&System { session: Arc::clone(session) }, pid);
    }
    match read(session, pid) {
        Ok(name) if repair(&name).is_none() => Ok(name),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        first => suspect_a_cache(&System { session: Arc::clone(session) }, pid, first),
    }
}

/// WSL detection can miss, so a read that looks like WSL's gets a second look.
#[cold]
fn suspect_a_cache(system: &System, pid: u32, first: Result<Vec<u8>>) -> Result<Vec<u8>> {
    let session = &system.session;
    let entry = ProcEntry::ours(&session.driver.host, pid);
    match first {
        // A process may give itself such a name, which is no evidence about the driver.
        Ok(name) if entry.first_argument().is_ok_and(|own| own == name) => return Ok(name),
        Err(error) if entry.status().is_none() => return Err(error),
        _ => {}
    }
    // The process may just have started or changed its name, which is no cure by priming.
    let clean_read = || read(session, pid).ok().filter(|name| repair(name).is_none());
    if let Some(name) = clean_read() {
        return Ok(name);
    }
    let name = guarded::name(system, pid)?;
    if clean_read().is_some() {
        session.driver.name_cache.discovered();
    }
    Ok(name)
}

/// The name of a process that was listed a moment ago, which primed any cache. No GPU is touched.
pub(crate) fn of_listed(session: &Session, pid: u32) -> Result<String> {
    let cache = &session.driver.name_cache;
    let _guard = cache.exists().then(|| cache.guard());
    let name = read(session, pid).map_err(|error| guarded::explain(session, pid, error))?;
    let spoiled = repair(&name).filter(|_| cache.exists()).map(<[u8]>::to_vec);
    text(session, pid, spoiled.unwrap_or(name))
}

/// Decodes a name: from the ANSI code page on Windows, and as UTF-8 elsewhere.
#[inline]
pub(crate) fn text(session: &Session, pid: u32, name: Vec<u8>) -> Result<String> {
    let code_page = if name.is_ascii() { None } else { session.driver.host.code_page() };
    let converted = code_page.and_then(|code_page| os::from_code_page(code_page, &name));
    nvml_raw::decode(FUNCTION, converted.map_or(name, String::into_bytes))
        .map_err(|e| Error::from(e).for_pid(pid))
}
