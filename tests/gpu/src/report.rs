//! The tally that each check prints.

use std::fmt::{Debug, Display};
use std::process::ExitCode;

/// Prints a line for each check and remembers the failures.
#[derive(Debug, Default)]
pub struct Report {
    passed: u32,
    failed: u32,
    skipped: u32,
}

impl Report {
    /// Records a check.
    pub fn check(&mut self, ok: bool, what: impl Display) {
        *(if ok { &mut self.passed } else { &mut self.failed }) += 1;
        println!("{} {what}", if ok { "ok  " } else { "FAIL" });
    }

    /// Records a comparison, showing both sides if they differ.
    pub fn equal<T: PartialEq + Debug>(&mut self, what: impl Display, got: T, want: T) {
        if got == want {
            self.check(true, what);
        } else {
            self.check(false, format_args!("{what}: got {got:?}, want {want:?}"));
        }
    }

    /// Records something that this host cannot exercise.
    pub fn skip(&mut self, what: impl Display) {
        self.skipped += 1;
        println!("skip {what}");
    }

    /// Prints the totals. A run in which nothing passed is a failure.
    pub fn finish(self) -> ExitCode {
        println!("{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped);
        if self.failed == 0 && self.passed > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
