//! The log of what was asked.

use std::thread::ThreadId;

/// One call that reached the mock. It is logged on arrival, so a call that hangs is there too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The C function, such as `nvmlSystemGetProcessName`.
    pub function: &'static str,
    /// The index of the GPU that it was about; for a MIG slice, that of its GPU.
    pub gpu: Option<u32>,
    /// The process that it was about.
    pub pid: Option<u32>,
    /// The thread that made it.
    pub thread: ThreadId,
    /// That thread's `LC_CTYPE` locale at the time, such as `C` or `C.UTF-8`.
    pub locale: String,
}

impl Call {
    /// Whether this is one of the process lists, in any version.
    pub fn is_listing(&self) -> bool {
        self.function.contains("RunningProcesses")
    }
}
