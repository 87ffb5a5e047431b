//! The command line.

use clap::{Args, Parser, Subcommand};

/// Shows this machine's NVIDIA GPUs and who is using them.
#[derive(Debug, Parser)]
#[command(name = "cuda-system", version)]
pub struct Cli {
    #[command(flatten)]
    pub common: Common,
    #[command(subcommand)]
    pub command: Option<Command>,
}

/// Flags that every command takes.
#[derive(Debug, Args)]
pub struct Common {
    /// Print JSON instead of text
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Show which NVIDIA libraries would load, and from where
    Libs(crate::commands::libs::Args),
}
