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
use crate::{Driver, Error, Status};

/// What a function's body returns.
pub(crate) type Reply = Result<(), Status>;

/// A symbol table that is being filled in.
pub(crate) struct Table {
    pub symbols: sys::NvmlLib,
    slot: usize,
    pub driver: Driver,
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
    let symbols = unsafe { sys::NvmlLib::new(blank) }.map_err(|error| {
        Error::new(format_args!("the mock needs a dynamically linked program: {error}"))
    })?;
    let mut table =
        Table { symbols, slot: machine.slot, driver: machine.state.lock().scenario.driver.clone() };
    for install in [
        events::install,
        events::install_system,
        gpm::install,
        gpm::install_system,
        identity::install,
        memory::install,
        mig::install,
        processes::install,
        processes::install_system,
        readings::install,
        topology::install,
        topology::install_system,
        crate::queries::install,
        system::install_system,
        system::install_error_string,
    ] {
        install(&mut table);
    }
    // SAFETY: each function keeps to NVML's header, and `machine` keeps its slot while it lives.
    Ok(unsafe { Library::from_table(table.symbols, machine.clone()) })
}

pub(crate) fn code(reply: Reply) -> sys::nvmlReturn_t {
    reply.err().unwrap_or(Status::SUCCESS).code()
}
