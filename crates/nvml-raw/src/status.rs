//! NVML's status codes.

use std::fmt;

use crate::sys;

/// What an NVML function returned. Codes that this crate does not know keep their number.
///
/// ```
/// use nvml_raw::Status;
///
/// assert_eq!(Status::NOT_FOUND.to_string(), "NOT_FOUND (6)");
/// assert_eq!(Status::from_code(77).to_string(), "status 77");
/// ```
#[doc(alias = "nvmlReturn_t")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Status(u32);

macro_rules! statuses {
    ($($name:ident = $code:literal, $meaning:literal;)*) => {
        impl Status {
            $(#[doc = concat!("Code ", $code, ": ", $meaning, ".")] pub const $name: Status = Status($code);)*
        }

        const KNOWN: &[(Status, &str, &str)] = &[$((Status::$name, stringify!($name), $meaning)),*];
    };
}

statuses! {
    SUCCESS = 0, "it worked";
    UNINITIALIZED = 1, "NVML has not been started in this process";
    INVALID_ARGUMENT = 2, "the driver rejected an argument";
    NOT_SUPPORTED = 3, "this GPU or driver does not offer it";
    NO_PERMISSION = 4, "this user may not ask";
    ALREADY_INITIALIZED = 5, "NVML had been started before";
    NOT_FOUND = 6, "the driver knows of no such thing";
    INSUFFICIENT_SIZE = 7, "the buffer is too small";
    INSUFFICIENT_POWER = 8, "a GPU lacks external power";
    DRIVER_NOT_LOADED = 9, "no NVIDIA kernel driver is running";
    TIMEOUT = 10, "the wait ran out";
    IRQ_ISSUE = 11, "a GPU has trouble with interrupts";
    LIBRARY_NOT_FOUND = 12, "a library that NVML needs is missing";
    FUNCTION_NOT_FOUND = 13, "this driver is too old for the function";
    CORRUPTED_INFOROM = 14, "the GPU's InfoROM is damaged";
    GPU_IS_LOST = 15, "the GPU can no longer be reached";
    RESET_REQUIRED = 16, "the GPU is unusable until it is reset";
    OPERATING_SYSTEM = 17, "the operating system blocks access to the GPU";
    LIB_RM_VERSION_MISMATCH = 18, "the library and the kernel module are of different versions";
    IN_USE = 19, "the GPU is busy with something else";
    MEMORY = 20, "the driver ran out of memory";
    NO_DATA = 21, "the driver has nothing to report";
    VGPU_ECC_NOT_SUPPORTED = 22, "this vGPU operation needs ECC off";
    INSUFFICIENT_RESOURCES = 23, "the driver ran out of a resource";
    FREQ_NOT_SUPPORTED = 24, "the GPU cannot run at that frequency";
    ARGUMENT_VERSION_MISMATCH = 25, "the driver does not know this version of the struct";
    DEPRECATED = 26, "the driver has retired the function";
    NOT_READY = 27, "the driver cannot answer yet";
    GPU_NOT_FOUND = 28, "the driver found no GPU";
    INVALID_STATE = 29, "the resource's state does not allow it";
    RESET_TYPE_NOT_SUPPORTED = 30, "the GPU cannot be reset in that way";
    UNKNOWN = 999, "the driver failed without saying why";
}

impl Status {
    /// Wraps any code.
    pub const fn from_code(code: sys::nvmlReturn_t) -> Status {
        Status(code)
    }

    /// The status of a [`name`](Status::name).
    pub fn from_name(name: &str) -> Option<Status> {
        KNOWN.iter().find(|known| known.1 == name).map(|known| known.0)
    }

    /// The number that the driver returned.
    pub const fn code(self) -> sys::nvmlReturn_t {
        self.0
    }

    /// The C constant's name less its prefix, such as `NOT_FOUND`.
    pub fn name(self) -> Option<&'static str> {
        KNOWN.iter().find(|known| known.0 == self).map(|known| known.1)
    }

    /// A few words on what the status means.
    pub fn meaning(self) -> Option<&'static str> {
        KNOWN.iter().find(|known| known.0 == self).map(|known| known.2)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => write!(f, "{name} ({})", self.0),
            None => write!(f, "status {}", self.0),
        }
    }
}

impl fmt::Debug for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
