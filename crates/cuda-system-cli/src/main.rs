//! The `cuda-system` command: arguments in, text out.

mod args;
mod cli;
mod commands;
mod exporter;
mod failures;
mod judging;
mod machine;
mod output;
mod text;
mod view;

use std::process::ExitCode;

fn main() -> ExitCode {
    cuda_system::use_helper_process();
    let mut cli = cli::parse();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    keep_memory_flat(cli.command.as_ref());
    if cli::shows_a_verdict(cli.command.as_ref()) {
        cli.common.read_saved_log(matches!(cli.command, Some(cli::Command::Check(_))));
    }
    let status_of_error = cli::status_of_error(&cli);
    let fail = |error: &anyhow::Error| {
        output::note(format_args!("error: {error:#}"));
        if error.is::<output::Usage>() { 2 } else { status_of_error }
    };
    let status = match cli::asks_the_driver_itself(&cli) {
        true => cuda_system::run_protected(|| run(cli, fail))
            .unwrap_or_else(|error| fail(&error.into())),
        false => run(cli, fail),
    };
    exit(status)
}

fn run(cli: cli::Cli, fail: impl Fn(&anyhow::Error) -> u8) -> u8 {
    match cli::run(cli) {
        // `ExitCode` does not give its number back.
        Ok(code) => (0..=u8::MAX).find(|&number| code == number.into()).unwrap_or(1),
        Err(error) if output::is_closed_pipe(&error) => 0,
        Err(error) => fail(&error),
    }
}

/// Sets up glibc's allocator so that a long run does not grow. Call it before any thread starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn keep_memory_flat(command: Option<&cli::Command>) {
    use nix::libc::{M_ARENA_MAX, M_MMAP_THRESHOLD, mallopt};

    // `ptx` keeps every core busy, and its threads must not wait for each other's allocations.
    if matches!(command, Some(cli::Command::Ptx(_))) {
        return;
    }
    // Threads get heaps of their own, and each keeps the most memory that it ever had. A reading is
    // made by whichever threads are free, so a run would grow until every heap could hold one.
    // SAFETY: it takes no pointer, and no other thread is running yet.
    unsafe { mallopt(M_ARENA_MAX, 1) };

    // `top` holds several readings at once. Their long lists would leave holes in the heap that
    // later ones do not fit, so each list of a MiB or more gets pages of its own.
    if matches!(command, Some(cli::Command::Top(_))) {
        // SAFETY: as above.
        unsafe { mallopt(M_MMAP_THRESHOLD, 1 << 20) };
    }
}

/// Where NVML had to be loaded into this process, a thread that is stuck in the driver could hold
/// up its destructors. So none is run.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn exit(status: u8) -> ExitCode {
    let _ = std::io::Write::flush(&mut std::io::stdout());
    // SAFETY: it takes no pointer, and the output has been flushed.
    unsafe { nix::libc::_exit(status.into()) }
}

#[cfg(not(target_os = "linux"))]
fn exit(status: u8) -> ExitCode {
    status.into()
}
