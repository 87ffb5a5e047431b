//! One module for each command.

pub mod completions;
pub mod doctor;
pub mod events;
pub mod info;
pub mod libs;
pub mod metrics;
pub mod name;
pub mod overview;
pub mod ps;
pub mod ptx;
pub mod record;
pub mod topology;

use std::process::ExitCode;

use crate::args::{Cli, Command};
use crate::output::Usage;

pub fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = cli.command else { return overview::run(&cli.common, cli.watch) };
    match command {
        Command::Ps(args) => ps::run(&cli.common, &args, cli.watch),
        _ if cli.watch.watch.is_some() => {
            Err(Usage("--watch goes with no command, or with `ps`".to_owned()).into())
        }
        Command::Info => info::run(&cli.common),
        Command::Topology => topology::run(&cli.common),
        Command::Events(args) => events::run(&cli.common, &args),
        Command::Doctor => doctor::run(&cli.common),
        Command::Name(args) => name::run(&cli.common, &args),
        Command::Libs(args) => libs::run(&cli.common, &args),
        Command::Metrics(args) => metrics::run(&cli.common, &args),
        Command::Completions(args) => completions::run(&cli.common, &args),
        Command::Record(args) => record::run(&cli.common, &args),
        Command::Ptx(args) => ptx::run(&cli.common, &args),
    }
}
