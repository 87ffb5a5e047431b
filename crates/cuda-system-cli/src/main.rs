//! The `cuda-system` command: arguments in, text out.

mod args;
mod choice;
mod commands;
mod exporter;
mod failures;
mod machine;
mod output;
mod text;
mod view;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let status = run();
    #[cfg(target_os = "linux")]
    machine::exit_if_started(status);
    status
}

fn run() -> ExitCode {
    match commands::run(args::Cli::parse()) {
        Ok(code) => code,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            if error.is::<output::Usage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}
