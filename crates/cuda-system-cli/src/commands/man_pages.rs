//! `cuda-system man-pages`: a man page for each command, made from its help.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap_mangen::Man;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to write them to, such as /usr/local/share/man/man1. It is made if need be
    folder: PathBuf,
}

pub fn run(args: &Args, definition: clap::Command) -> anyhow::Result<ExitCode> {
    fs::create_dir_all(&args.folder)
        .and_then(|()| write_pages(&definition, &args.folder))
        .with_context(|| format!("cannot write to {}", args.folder.display()))?;
    Ok(ExitCode::SUCCESS)
}

fn write_pages(command: &clap::Command, folder: &Path) -> std::io::Result<()> {
    // `help` gets no page, so no page may refer to it.
    let command = command.clone().mut_subcommands(|it| {
        let is_help = it.get_name() == "help";
        it.hide(is_help)
    });
    let source = concat!("cuda-system ", env!("CARGO_PKG_VERSION"));
    let (man, mut page) = (Man::new(command.clone()).source(source), Vec::new());
    man.render(&mut page)?;
    // What follows the options in the help gets the heading that man pages usually give it.
    let page = String::from_utf8_lossy(&page).replace("\n.SH EXTRA\n", "\n.SH NOTES\n");
    fs::write(folder.join(man.get_filename()), page)?;
    let mut below = command.get_subcommands().filter(|it| !it.is_hide_set());
    below.try_for_each(|it| write_pages(it, folder))
}
