//! `cuda-system completions`: a script that teaches a shell the commands and flags.

use std::io::Write;
use std::process::ExitCode;

use clap_complete::Shell;

use crate::output;

#[derive(Debug, clap::Args)]
#[command(after_help = "For example, in ~/.bashrc: source <(cuda-system completions bash)")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args, definition: &clap::Command) -> anyhow::Result<ExitCode> {
    // The generator panics if a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(
        args.shell,
        &mut without_hidden(definition),
        "cuda-system",
        &mut script,
    );
    // For bash it takes the hyphen in our name for a subcommand's, in only some of the places, and
    // then nothing after a subcommand completes.
    let script = String::from_utf8(script)?.replace("cuda__subcmd__system", "cuda__system");
    output::stdout().write_all(script.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// A copy without the flags that the help hides, which the generator would offer all the same.
fn without_hidden(command: &clap::Command) -> clap::Command {
    let shown = command.get_arguments().filter(|arg| !arg.is_hide_set());
    // The definition is built already, so it has its own help and version, and the common flags.
    clap::Command::new(command.get_name().to_owned())
        .about(command.get_about().cloned().unwrap_or_default())
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .args(shown.map(|arg| arg.clone().global(false)))
        .groups(
            command.get_groups().map(|group| clap::ArgGroup::new(group.get_id()).multiple(true)),
        )
        .subcommands(command.get_subcommands().filter(|it| !it.is_hide_set()).map(without_hidden))
}
