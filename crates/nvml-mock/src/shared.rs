//! The machine behind the mock when it is loaded as a shared library.

use std::ffi::{CStr, CString};
use std::sync::{Arc, OnceLock};

use crate::machine::Machine;
use crate::{Error, Scenario, Status, slots};

/// Names the scenario: a built-in one, or a file.
const VARIABLE: &str = "NVML_MOCK_SCENARIO";

static MACHINE: OnceLock<Result<Arc<Machine>, CString>> = OnceLock::new();

/// Without a scenario there is no driver: the mock never stands in unasked.
pub(crate) fn machine() -> Result<Arc<Machine>, Status> {
    let loaded = MACHINE.get_or_init(|| {
        let name = std::env::var_os(VARIABLE).ok_or_else(|| Error::new("it is not set"));
        match name.and_then(Scenario::named) {
            Ok(scenario) => Ok(Arc::new(Machine::new(slots::SHARED, scenario))),
            Err(error) => {
                let message = format!("nvml-mock has no scenario from {VARIABLE}: {error}");
                Err(CString::new(message.replace('\0', " ")).unwrap_or_default())
            }
        }
    });
    loaded.as_ref().cloned().map_err(|_| Status::DRIVER_NOT_LOADED)
}

/// Why [`machine`] failed. A library must not print, so this goes out through `nvmlErrorString`.
pub(crate) fn failure() -> Option<&'static CStr> {
    MACHINE.get()?.as_ref().err().map(CString::as_c_str)
}
