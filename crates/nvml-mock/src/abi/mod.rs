//! NVML's C functions. A module for each family declares them with the macros in `declare`.
#![allow(unsafe_code, non_snake_case)]

#[macro_use]
mod declare;

pub(crate) mod device;
mod events;
mod gpm;
mod identity;
mod memory;
mod mig;
pub(crate) mod out;
mod processes;
mod readings;
mod system;
mod topology;

use std::sync::Arc;

use nvml_raw::{Library, sys};

pub(crate) use self::out::{Places, char_array};
use crate::machine::Machine;
use crate::{Error, Status};

/// What a function's body returns.
pub(crate) type Reply = Result<(), Status>;

/// One of the mock's functions, and its field in NVML's table.
pub(crate) struct Symbol {
    pub name: &'static str,
    /// Puts the function for a slot into a table.
    pub install: fn(&mut sys::NvmlLib, usize),
    pub is_in: fn(&sys::NvmlLib) -> bool,
}

/// Every function that the mock has.
pub(crate) fn symbols() -> impl Iterator<Item = &'static Symbol> {
    [
        crate::queries::DEVICE,
        events::DEVICE,
        events::SYSTEM,
        gpm::DEVICE,
        gpm::SYSTEM,
        identity::DEVICE,
        memory::DEVICE,
        mig::DEVICE,
        processes::DEVICE,
        processes::SYSTEM,
        readings::DEVICE,
        system::SYSTEM,
        system::ERROR_STRING,
        topology::DEVICE,
        topology::SYSTEM,
    ]
    .into_iter()
    .flatten()
}

/// A library with each function that the machine's driver has.
pub(crate) fn library(machine: &Arc<Machine>) -> Result<Library, Error> {
    // The table's type cannot be built by hand, so start from a library without any NVML symbol.
    let blank = match std::env::consts::OS {
        "windows" => "kernel32.dll",
        "macos" => "libSystem.B.dylib",
        _ => "libc.so.6",
    };
    // SAFETY: the system's own library is loaded already, so no code runs.
    let mut table = unsafe { sys::NvmlLib::new(blank) }.map_err(|error| {
        Error::new(format_args!("the mock needs a dynamically linked program: {error}"))
    })?;
    let driver = machine.state.lock().scenario.driver.clone();
    for symbol in symbols().filter(|symbol| driver.has_symbol(symbol.name)) {
        (symbol.install)(&mut table, machine.slot);
    }
    // SAFETY: each function keeps to NVML's header, and `machine` keeps its slot while it lives.
    Ok(unsafe { Library::from_table(table, machine.clone()) })
}

pub(crate) fn code(reply: Reply) -> sys::nvmlReturn_t {
    reply.err().unwrap_or(Status::SUCCESS).code()
}
