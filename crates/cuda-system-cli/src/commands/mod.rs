//! One module for each command.

use std::process::ExitCode;

use crate::args::Cli;

pub fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = cli.command else { return Ok(ExitCode::SUCCESS) };
    match command {}
}
