//! What the workspace ships: its published crates, and the command as a user sees it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{self, cargo};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A crate that goes to crates.io.
pub struct Crate {
    pub name: String,
    pub is_library: bool,
    /// Its entry in `cargo metadata`.
    pub metadata: Value,
}

pub fn published_crates() -> Result<Vec<Crate>> {
    let metadata = shell::read(&mut cargo("metadata --no-deps --format-version 1"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let published = list(&metadata["packages"]).filter(|package| package["publish"].is_null());
    let describe = |package: &Value| Crate {
        name: package["name"].as_str().unwrap_or_default().to_owned(),
        is_library: list(&package["targets"])
            .flat_map(|target| list(&target["kind"]))
            .any(|kind| kind == "lib" || kind == "rlib"),
        metadata: package.clone(),
    };
    Ok(published.map(describe).collect())
}

/// The entries in `cargo metadata` of the workspace's crates, and of all that they depend on.
pub fn packages() -> Result<Vec<Value>> {
    // Without a filter, Cargo would download the crates of every platform.
    let metadata = "metadata --locked --format-version 1 --filter-platform host-tuple";
    let metadata: Value = serde_json::from_str(&shell::read(&mut cargo(metadata))?)?;
    Ok(list(&metadata["packages"]).cloned().collect())
}

/// The folder of a dependency's source, in its newest version.
pub fn dependency_folder(name: &str) -> Result<PathBuf> {
    let package = packages()?.into_iter().rfind(|it| it["name"] == name);
    let manifest = package.as_ref().and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.with_context(|| format!("{name} is no dependency"))?).with_file_name(""))
}

/// The folders of built-in scenarios, and of the command's test scenarios.
const SCENARIOS: [&str; 2] =
    ["crates/nvml-mock/scenarios", "crates/cuda-system-cli/tests/scenarios"];
/// A file with PTX in it.
pub const FATBIN: &str = "crates/ptx-capture/tests/corpus/multi_default.fatbin";

/// The file of every scenario, by its name and from the workspace's root.
pub fn machines() -> Result<BTreeMap<String, String>> {
    let mut machines = BTreeMap::new();
    for folder in SCENARIOS {
        for entry in std::fs::read_dir(shell::root().join(folder))? {
            if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".toml") {
                machines.insert(name.to_owned(), format!("{folder}/{name}.toml"));
            }
        }
    }
    Ok(machines)
}

/// The README's shell command that begins with `start`, less its comment.
pub fn readme_command(start: &str) -> Result<String> {
    let readme = std::fs::read_to_string(shell::root().join("README.md"))?;
    let line = readme.lines().find(|line| line.starts_with(start));
    let line = line.with_context(|| format!("the README has no `{start}…`"))?;
    Ok(line.split(" #").next().unwrap_or(line).trim_end().to_owned())
}

/// What is in each fenced block of a language, whatever attributes follow the language's name.
pub fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(move |(fence, _)| fence.split(',').next() == Some(language)).map(|(_, text)| text)
}

/// Fails unless `table` is what the README shows for `--mock wsl`.
pub fn check_readme_shows(table: &str) -> Result<()> {
    let readme = std::fs::read_to_string(shell::root().join("README.md"))?;
    ensure!(table.contains("python3") && readme.contains(table), "the README must show:\n{table}");
    Ok(())
}

/// The items of a JSON array.
pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Builds the whole workspace with the features of `cargo test`, so that what that has built is
/// used again.
pub fn build_as_for_tests() -> Result<()> {
    shell::run(&mut cargo("build --locked --workspace --lib --bins --tests"))
}

/// A `cuda-system` binary, and the folder to run it in.
pub struct Program {
    path: PathBuf,
    folder: PathBuf,
}

impl Program {
    pub fn at(path: PathBuf, folder: &Path) -> Program {
        Program { path, folder: folder.to_owned() }
    }

    /// Builds the workspace's, to run in the workspace's root.
    pub fn build() -> Result<Program> {
        build_as_for_tests()?;
        Ok(Program::at(shell::target_dir().join("debug/cuda-system"), shell::root()))
    }

    /// The command, with `args` split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(&self.path);
        command.args(args.split_whitespace()).current_dir(&self.folder);
        command
    }

    /// Its stdout. A partial result will do.
    pub fn read(&self, args: &str) -> Result<String> {
        let output = self.command(args).output().context("cannot start cuda-system")?;
        let (status, stderr) = (output.status, String::from_utf8_lossy(&output.stderr));
        let is_done = matches!(status.code(), Some(0 | 3));
        ensure!(is_done, "`cuda-system {args}` ended with {status}:\n{stderr}");
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Its stdout about a scenario, however ill that machine is.
    pub fn read_mock(&self, args: &str, scenario: &str) -> Result<String> {
        // A scenario that hangs takes the whole timeout.
        let hangs = std::fs::read_to_string(self.folder.join(scenario))?.contains("\"hang\"");
        let timeout = if hangs { "2s" } else { "60s" };
        let output =
            self.command(args).args(["--timeout", timeout, "--mock", scenario]).output()?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(matches!(output.status.code(), Some(0 | 1 | 3)), "{args} on {scenario}:\n{stderr}");
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Each command, such as `ptx dump`, with its short help. The first is the empty one.
    pub fn commands(&self) -> Result<Vec<(String, String)>> {
        let mut found = Vec::new();
        let mut pending = vec![String::new()];
        while let Some(command) = pending.pop() {
            let help = self.read(&format!("{command} -h"))?;
            let names = entries(&help).filter(|entry| entry.0 == "Commands");
            let names = names.filter_map(|entry| entry.1.split(' ').next().map(str::to_owned));
            let children = names.filter(|name| name != "help");
            pending.extend(children.map(|name| format!("{command} {name}").trim().to_owned()));
            found.push((command, help));
        }
        Ok(found)
    }
}

/// The entries of a help text, each on one line and with its section's heading.
pub fn entries(help: &str) -> impl Iterator<Item = (&str, String)> {
    let mut entries: Vec<(&str, String)> = Vec::new();
    let mut heading = None;
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        let indent = line.len() - line.trim_start().len();
        match (heading, entries.last_mut()) {
            _ if indent == 0 => heading = line.strip_suffix(':'),
            (Some(_), Some((_, entry))) if indent > 6 => *entry += &format!("  {}", line.trim()),
            (Some(heading), _) => entries.push((heading, line.trim().to_owned())),
            (None, _) => {}
        }
    }
    entries.into_iter()
}
