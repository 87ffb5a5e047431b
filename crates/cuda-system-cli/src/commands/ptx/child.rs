//! Runs a program as if we were not in between: signals go to it, and its end becomes ours.
#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};

use nix::sys::prctl;
use nix::sys::signal::{SigHandler, SigSet, SigmaskHow, Signal, kill, signal};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use nix::unistd::{Pid, getpid, getsid};

const PASSED_ON: [Signal; 7] = [
    Signal::SIGHUP,
    Signal::SIGINT,
    Signal::SIGQUIT,
    Signal::SIGTERM,
    Signal::SIGUSR1,
    Signal::SIGUSR2,
    Signal::SIGALRM,
];

/// Holds signals back and reads them in turn. It installs no handler, so a signal that our parent
/// ignores, as `nohup` does, stays ignored in the program.
pub struct Supervisor {
    signals: SignalFd,
    first_mask: SigSet,
}

impl Supervisor {
    /// Call this before any thread starts, as threads inherit what is held back.
    pub fn new() -> io::Result<Self> {
        // SAFETY: the default action runs no code of ours. Were this one ignored, the program's
        // exit status would be lost.
        unsafe { signal(Signal::SIGCHLD, SigHandler::SigDfl) }?;
        let held: SigSet = PASSED_ON.into_iter().chain([Signal::SIGCHLD]).collect();
        let first_mask = held.thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
        Ok(Self { signals: SignalFd::with_flags(&held, SfdFlags::SFD_CLOEXEC)?, first_mask })
    }

    pub fn run(&self, command: &mut Command) -> io::Result<ExitStatus> {
        let first_mask = self.first_mask;
        let prepare = move || {
            // SIGKILL cannot be caught, so the kernel passes that one on.
            prctl::set_pdeathsig(Signal::SIGKILL)?;
            Ok(first_mask.thread_set_mask()?)
        };
        // SAFETY: `prepare` makes two system calls and allocates nothing.
        let mut child = unsafe { command.pre_exec(prepare) }.spawn()?;
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(status);
            }
            let Ok(Some(info)) = self.signals.read_signal() else { continue };
            let signal = Signal::try_from(info.ssi_signo as i32)?;
            // The terminal signals the whole job, so the program has had its Ctrl-C already. Only
            // a hang-up goes to the session's leader alone.
            let is_ours_alone = info.ssi_code != nix::libc::SI_KERNEL
                || signal == Signal::SIGALRM
                || signal == Signal::SIGHUP && getsid(None) == Ok(getpid());
            if signal != Signal::SIGCHLD && is_ours_alone {
                let _ = kill(Pid::from_raw(child.id() as i32), signal);
            }
        }
    }

    /// Dies of the signal that the program died of, or else gives its exit code.
    pub fn end_like(&self, status: ExitStatus) -> ExitCode {
        let Some(number) = status.signal() else {
            return ExitCode::from(status.code().unwrap_or(1) as u8);
        };
        if let Ok(fatal) = Signal::try_from(number) {
            // Our core would overwrite the program's.
            let _ = prctl::set_dumpable(false);
            // SAFETY: the default action runs no code of ours.
            let _ = unsafe { signal(fatal, SigHandler::SigDfl) };
            let _ = SigSet::from(fatal).thread_unblock();
            let _ = kill(getpid(), fatal);
        }
        ExitCode::from(128 + number as u8)
    }
}
