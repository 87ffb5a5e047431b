//! What a capture kept and what it could not.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The counts of a capture. Its `Display` is a few lines for a person, with remedies. With serde
/// it has the fields of the last line of a capture's index.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Summary {
    /// Processes that were watched.
    pub processes: u64,
    /// Distinct modules kept.
    pub modules: u64,
    /// Distinct kernels kept.
    pub kernels: u64,
    /// Loads that the driver refused.
    pub rejected: u64,
    /// Loads that held only machine code or LTO IR.
    pub without_ptx: u64,
    /// Libraries that were loaded but never used, so that the driver never accepted them.
    pub unused_libraries: u64,
    /// Modules dropped for being past the limit on one module.
    pub dropped_too_large: u64,
    /// Modules dropped because the limit on pending bytes was reached.
    pub dropped_no_room: u64,
    /// Modules that could not be copied, unpacked or split.
    pub unreadable: u64,
    /// What else went wrong, such as a process in which CUPTI was taken. Each appears once.
    pub problems: Vec<String>,
}

const MAX_PROBLEMS: usize = 20;

impl Summary {
    /// Whether no PTX was lost: nothing was dropped or unreadable, and there was no problem.
    pub fn is_complete(&self) -> bool {
        [self.dropped_too_large, self.dropped_no_room, self.unreadable] == [0; 3]
            && self.problems.is_empty()
    }

    pub(super) fn note(&mut self, problem: impl fmt::Display) {
        let problem = problem.to_string();
        if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some =
            |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(f, "captured {} in {}", some(self.kernels, "kernel"), some(self.modules, "module"))?;
        if self.processes > 1 {
            write!(f, " from {} processes", self.processes)?;
        } else if self.processes == 0 && self.problems.is_empty() {
            write!(
                f,
                "\nno process started CUDA, or the one that did had lost CUDA_INJECTION64_PATH"
            )?;
        }
        let lines = [
            (
                self.without_ptx,
                "held no PTX. To keep it, build with -lineinfo or -gencode arch=compute_XX,code=compute_XX; \
                 for CuPy, set CUPY_COMPILE_WITH_PTX=1; for Numba, pass lineinfo=True",
            ),
            (self.rejected, "rejected by the driver"),
            (self.unused_libraries, "left out: loaded, but never used"),
            (self.dropped_too_large, "dropped: past the limit on one module's size"),
            (self.dropped_no_room, "dropped: past the limit on pending bytes"),
            (self.unreadable, "could not be read"),
        ];
        for (count, what) in lines.into_iter().filter(|&(count, _)| count > 0) {
            write!(f, "\n{} {what}", some(count, "module"))?;
        }
        self.problems.iter().try_for_each(|problem| write!(f, "\nwarning: {problem}"))
    }
}
