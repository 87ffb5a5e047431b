//! The command line as a whole, and which command runs.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::args::Common;
use crate::commands::*;
use crate::output::Usage;
use crate::view::watch::Watch;

/// The commands that judge the GPUs.
const JUDGES: [&str; 5] = ["check", "doctor", "metrics", "top", "pick"];
/// The one form of `ptx` that asks the GPUs, and so takes the flags that choose them.
const INSPECT_FOR_GPUS: &str = "ptx inspect --for";

/// Shows this machine's NVIDIA GPUs and who is using them.
#[derive(Debug, Parser)]
#[command(name = "cuda-system", version, subcommand_precedence_over_arg = true)]
#[command(after_help = "Exit status: 0 done, 1 failed, 2 usage, 3 partial.")]
pub struct Cli {
    #[command(flatten)]
    pub watch: Watch,
    #[command(flatten)]
    pub common: Common,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// Only the command that is named has its flags built, which shortens every start.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the name of each process, one a line
    Name(name::Args),
    /// List the processes on the GPUs, with their users, containers and load
    Ps(ps::Args),
    /// Watch the GPUs and their processes live, and sort, search and filter them
    Top(top::Args),
    /// Print chosen fields as CSV, as nvidia-smi --query-gpu does
    Query(query::Args),
    /// Choose the best GPUs for a job, for CUDA_VISIBLE_DEVICES
    Pick(pick::Args),
    /// Show the answer to every query, for each GPU
    Info,
    /// Show how the GPUs are joined to each other, and to the CPUs
    Topology,
    /// Print events, such as Xid errors, as they happen
    Events(events::Args),
    /// Tell whether each GPU is fit for the next job, and what to do if not
    Check(check::Args),
    /// Explain an Xid error: its meaning, its likely cause, and what to do
    Xid(xid::Args),
    /// Find out why a GPU is not found, and what to do about it
    Doctor,
    /// Show which of NVIDIA's libraries, headers and programs would be used
    Libs(libs::Args),
    /// Print this machine as a scenario, which --mock and tests can replay
    Record(record::Args),
    /// Print Prometheus metrics, or serve them
    Metrics(metrics::Args),
    /// Read PTX and machine code from a file, or capture them from a running program
    Ptx(ptx::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Write the man pages into a folder
    ManPages(man_pages::Args),
}

/// Reads the command line, or ends the process with the help or with what is wrong.
pub fn parse() -> Cli {
    let mut words: Vec<_> = std::env::args_os().collect();
    // The usual line for `nvidia-smi` is known at sight, which saves parsing it twice. Any other is
    // rewritten only if the parser turns it down, so the program's of `ptx run` never is.
    if words.get(1).is_some_and(is_query_flag) {
        words = from_nvidia_smi_syntax(words);
    }
    Cli::try_parse_from(&words).unwrap_or_else(|error| match error.kind() {
        ErrorKind::DisplayHelp => {
            definition().try_get_matches_from(words).err().unwrap_or(error).exit()
        }
        _ => Cli::parse_from(from_nvidia_smi_syntax(words)),
    })
}

fn is_query_flag(word: &OsString) -> bool {
    word.to_str().is_some_and(|it| it.starts_with("--query-") || it.starts_with("--help-query-"))
}

/// Lets a line that was written for `nvidia-smi` do without the word `query`, and have `-lms`.
fn from_nvidia_smi_syntax(mut words: Vec<OsString>) -> Vec<OsString> {
    if !words.iter().any(is_query_flag) {
        return words;
    }
    for word in &mut words {
        if let Some(rest) = word.to_str().and_then(|word| word.strip_prefix("-lms")) {
            *word = format!("--loop-ms{rest}").into();
        }
    }
    // In `--query-gpu name`, the second word is a field, and not our command of that name.
    let takes_text = |word: &OsString| {
        ["--query-gpu", "--query-compute-apps", "-f", "--filename"].iter().any(|flag| word == flag)
    };
    let is_command = |pair: &[OsString]| {
        !takes_text(&pair[0]) && pair[1].to_str().is_some_and(Command::has_subcommand)
    };
    if !words.windows(2).any(is_command) {
        words.insert(1, "query".into());
    }
    words
}

/// The parser, with each command's help rid of the common flags that it refuses.
fn definition() -> clap::Command {
    fn hide(command: clap::Command, name: &str) -> clap::Command {
        let command = command.mut_args(|arg| match arg.get_long() {
            Some(flag) if arg.is_global_set() && refusal(name, flag).is_some() => arg.hide(true),
            _ => arg,
        });
        command.mut_subcommands(|below| match below.get_name() {
            "inspect" => hide(below, INSPECT_FOR_GPUS),
            _ => hide(below, name),
        })
    }
    let mut all = Cli::command();
    // This hands the common flags down to the commands.
    all.build();
    all.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        hide(command, &name)
    })
}

impl Command {
    fn name(&self) -> &'static str {
        match self {
            Command::Name(_) => "name",
            Command::Ps(_) => "ps",
            Command::Top(_) => "top",
            Command::Query(_) => "query",
            Command::Pick(_) => "pick",
            Command::Info => "info",
            Command::Topology => "topology",
            Command::Events(_) => "events",
            Command::Check(_) => "check",
            Command::Xid(_) => "xid",
            Command::Doctor => "doctor",
            Command::Libs(_) => "libs",
            Command::Record(_) => "record",
            Command::Metrics(_) => "metrics",
            Command::Ptx(args) if args.asks_the_driver() => INSPECT_FOR_GPUS,
            Command::Ptx(_) => "ptx",
            Command::Completions(_) => "completions",
            Command::ManPages(_) => "man-pages",
        }
    }
}

/// Whether the command would load the real driver into this process. One that watches or serves
/// does not: its monitor has a helper process.
pub fn asks_the_driver_itself(cli: &Cli) -> bool {
    let asks = match &cli.command {
        None => !cli.watch.is_given(),
        Some(Command::Ps(args)) => !args.watch.or(cli.watch).is_given(),
        Some(Command::Metrics(args)) => args.listen.is_none(),
        Some(Command::Ptx(args)) => args.asks_the_driver(),
        Some(
            Command::Top(_)
            | Command::Libs(_)
            | Command::Xid(_)
            | Command::Completions(_)
            | Command::ManPages(_),
        ) => false,
        Some(_) => true,
    };
    asks && cli.common.mock.is_none()
}

/// Whether the command judges the GPUs. No command at all is the overview.
pub fn shows_a_verdict(command: Option<&Command>) -> bool {
    command.is_none_or(|command| JUDGES.contains(&command.name()))
}

/// The exit status if the command ends in an error.
pub fn status_of_error(cli: &Cli) -> u8 {
    if matches!(cli.command, Some(Command::Check(_))) { check::COULD_NOT_TELL } else { 1 }
}

pub fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = cli.command else {
        return overview::run(&cli.common, cli.watch.checked()?);
    };
    refuse_idle_flags(&command, &cli.common)?;
    match command {
        Command::Ps(args) => ps::run(&cli.common, &args, cli.watch),
        _ if cli.watch.is_given() => {
            Err(Usage("--watch and its --count go with no command, or with `ps`".to_owned()).into())
        }
        Command::Top(args) => top::run(&cli.common, &args),
        Command::Query(args) => query::run(&cli.common, &args),
        Command::Pick(args) => pick::run(&cli.common, &args),
        Command::Info => info::run(&cli.common),
        Command::Topology => topology::run(&cli.common),
        Command::Events(args) => events::run(&cli.common, &args),
        Command::Check(args) => check::run(&cli.common, &args),
        Command::Xid(args) => xid::run(&cli.common, &args),
        Command::Doctor => doctor::run(&cli.common),
        Command::Name(args) => name::run(&cli.common, &args),
        Command::Libs(args) => libs::run(&cli.common, &args),
        Command::Metrics(args) => metrics::run(&cli.common, &args),
        Command::Completions(args) => completions::run(&args, &definition()),
        Command::ManPages(args) => man_pages::run(&args, definition()),
        Command::Record(args) => record::run(&cli.common, &args),
        Command::Ptx(args) => ptx::run(&cli.common, &args),
    }
}

/// Every command parses the common flags, and one that it would ignore is a mistake.
fn refuse_idle_flags(command: &Command, common: &Common) -> Result<(), Usage> {
    let flags = [
        ("policy", common.policy.is_some()),
        ("kernel-log", common.kernel_log.is_some()),
        ("json", common.json),
        ("gpu", !common.gpus.is_empty()),
        ("timeout", common.timeout.is_some()),
        ("mock", common.mock.is_some()),
        ("host-proc", common.host_proc.is_some()),
    ];
    let mut given = flags.into_iter().filter(|(_, is_given)| *is_given);
    match given.find_map(|(flag, _)| Some((flag, refusal(command.name(), flag)?))) {
        Some((flag, reason)) => Err(Usage(format!("--{flag} does not apply: {reason}"))),
        None => Ok(()),
    }
}

/// Why a command has no use for a common flag, if it has none.
fn refusal(command: &str, flag: &str) -> Option<&'static str> {
    let is_of_driver = matches!(flag, "gpu" | "timeout" | "mock" | "host-proc");
    Some(match (command, flag) {
        ("events", "kernel-log") => return None,
        (_, "policy" | "kernel-log") if !JUDGES.contains(&command) => {
            "this command shows no verdict"
        }
        ("name", "gpu") => "a process has the same name on every GPU",
        ("doctor", "gpu") => "`doctor` examines every GPU",
        ("record", "json") => "a scenario is TOML",
        ("metrics", "json") => "metrics have no JSON form; try `cuda-system --json`",
        ("top", "json") => "`top` draws a screen; try `cuda-system --json --watch`",
        ("query", "json") => "`query` prints CSV; try `cuda-system info --json`",
        ("libs", _) if is_of_driver => "`libs` reads this machine's files, and asks no GPU",
        ("ptx", _) if is_of_driver => "`ptx` reads a file or a program, and asks no GPU",
        ("xid", _) if is_of_driver => "`xid` explains a number, and asks no GPU",
        ("completions", _) => "a completion script has one form",
        ("man-pages", _) => "the man pages have one form",
        _ => return None,
    })
}
