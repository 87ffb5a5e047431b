//! Writes the code that follows from `spec/`, and the manual's table of `nvml-wrapper`'s methods.

mod migration;
mod mock;
mod raw;
mod spec;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use self::spec::Spec;
use crate::shell;

/// Rust source by its path from the workspace's root. Each folder in it holds nothing else.
type Files = Vec<(PathBuf, String)>;

const NOTICE: &str =
    "// Written by `cargo xtask generate` from spec/. Edit that, not this file.\n\n";

/// `cargo xtask generate`
pub fn run(_: &[String]) -> Result<()> {
    let files = files()?;
    for path in strays(&files)? {
        fs::remove_file(path)?;
    }
    for (path, text) in files.iter().filter(|(path, text)| !holds(path, text)) {
        shell::write(path, text)?;
    }
    // It reads the aliases in the code that has just been written.
    let (path, text) = migration::page()?;
    shell::write(&path, &text)
}

/// Fails if what is checked in is not what the spec gives.
pub fn check() -> Result<()> {
    let files = files()?;
    let mut stale = strays(&files)?;
    let all = files.into_iter().chain([migration::page()?]);
    stale.extend(all.filter(|(path, text)| !holds(path, text)).map(|file| file.0));
    ensure!(stale.is_empty(), "run `cargo xtask generate`, since these are stale: {stale:?}");
    Ok(())
}

fn files() -> Result<Files> {
    let spec = Spec::read(&shell::root().join("spec"))?;
    let finish = |(path, text): (PathBuf, String)| {
        let text = rustfmt(&text).with_context(|| format!("{} is not Rust", path.display()))?;
        Ok((shell::root().join(path), format!("{NOTICE}{text}")))
    };
    [raw::files(&spec), mock::files(&spec)?].into_iter().flatten().map(finish).collect()
}

fn holds(path: &Path, text: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|old| old == text)
}

/// The files in the generated folders that the spec no longer gives.
fn strays(files: &Files) -> Result<Vec<PathBuf>> {
    let mut folders: Vec<_> = files.iter().filter_map(|file| file.0.parent()).collect();
    folders.dedup();
    let mut strays = Vec::new();
    for entry in folders.into_iter().flat_map(fs::read_dir).flatten() {
        let path = entry?.path();
        if path.is_file() && files.iter().all(|file| file.0 != path) {
            strays.push(path);
        }
    }
    Ok(strays)
}

fn rustfmt(text: &str) -> Result<String> {
    let mut command = shell::command("rustfmt");
    command.args(["--edition", "2024"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().context("cannot start rustfmt")?;
    child.stdin.take().context("no pipe")?.write_all(text.as_bytes())?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "rustfmt ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// `text` as comment lines that start with `prefix`, such as `/// `.
fn comment(prefix: &str, text: &str) -> String {
    let options = textwrap::Options::new(92).initial_indent(prefix).subsequent_indent(prefix);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
