//! One module for each command.

pub mod completions;
pub mod libs;
pub mod metrics;
pub mod name;
pub mod ptx;
pub mod record;

use std::process::ExitCode;

use crate::args::{Cli, Command};

pub fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = cli.command else { return Ok(ExitCode::SUCCESS) };
    match command {
        Command::Name(args) => name::run(&cli.common, &args),
        Command::Libs(args) => libs::run(&cli.common, &args),
        Command::Metrics(args) => metrics::run(&cli.common, &args),
        Command::Completions(args) => completions::run(&cli.common, &args),
        Command::Record(args) => record::run(&cli.common, &args),
        Command::Ptx(args) => ptx::run(&cli.common, &args),
    }
}
