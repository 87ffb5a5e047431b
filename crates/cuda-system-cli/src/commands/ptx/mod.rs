//! `cuda-system ptx`: PTX from a file, or from a running program.

#[cfg_attr(not(target_os = "linux"), path = "child_elsewhere.rs")]
mod child;
mod dump;
mod print;
mod run;

use std::process::ExitCode;

use clap::Subcommand;

use crate::args::Common;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run a program and capture the PTX that it loads
    Run(run::Args),
    /// Read the PTX in a file, kernel by kernel
    Dump(dump::Args),
}

pub fn run(common: &Common, args: &Args) -> anyhow::Result<ExitCode> {
    match &args.command {
        Command::Run(args) => run::run(args, common.json),
        Command::Dump(args) => dump::run(args, common.json),
    }
}

/// Reads a limit in MiB, as bytes.
fn mebibytes(text: &str) -> Result<usize, &'static str> {
    let bytes = text.parse::<usize>().ok().filter(|&n| n > 0).and_then(|n| n.checked_mul(1 << 20));
    bytes.ok_or("expected a whole number of MiB, such as 64")
}
