//! Installs the command from each file of a release, far from the checkout, with the README's own commands.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::old_glibc::OldGlibc;
use crate::product::{self, Program};
use crate::shell::{self, command};

/// Tries the files in the folder `dist`.
pub fn install_each(dist: &Path) -> Result<()> {
    let far = tempfile::tempdir()?;
    let far = far.path();
    for file in fs::read_dir(dist)? {
        shell::copy_into(&file?.path(), far)?;
    }

    let local = far.join("local");
    fs::create_dir(&local)?;
    let unpack = product::readme_command("sudo tar ")?.replace("/usr/local", "local");
    shell::run(&mut without_root(&unpack, far))?;
    check_prefix(&local)?;
    check_table(&mut OldGlibc::install()?.command(&local.join("bin/cuda-system"))?)?;

    let root = far.join("debian");
    shell::write(&root.join("var/lib/dpkg/status"), "")?;
    let mut dpkg = without_root(&product::readme_command("sudo dpkg ")?, far);
    // That root is empty, so it is this machine that must meet the dependencies.
    shell::run(dpkg.env("DPKG_ROOT", &root).env("DPKG_FORCE", "depends,not-root,bad-path"))?;
    shell::run(&mut without_root("apt-get --simulate -qq install ./*.deb", far))?;
    check_prefix(&root.join("usr"))?;
    for folder in [&local, &root] {
        let unit = folder.join("lib/systemd/system/cuda-system-metrics.service");
        ensure!(unit.is_file(), "{} is missing", unit.display());
    }

    shell::run(command("python3").args(["-m", "venv"]).arg(far.join("env")))?;
    let pip = product::readme_command("pip install cuda_system")?;
    shell::run(&mut without_root(&format!(". env/bin/activate && {pip}"), far))?;
    check_prefix(&far.join("env"))
}

/// A line for the shell, less its `sudo`.
fn without_root(line: &str, folder: &Path) -> Command {
    let mut shell = command("sh");
    shell.arg("-c").arg(line.trim_start_matches("sudo ")).current_dir(folder);
    shell
}

/// Checks the command under `prefix`, and that it has its completions and each of its man pages.
fn check_prefix(prefix: &Path) -> Result<()> {
    let program = Program::at(prefix.join("bin/cuda-system"), prefix);
    check_table(&mut program.command(""))?;
    let script = fs::read_to_string(prefix.join("share/bash-completion/completions/cuda-system"))?;
    ensure!(script.contains("--listen"), "the completions lack the flags");
    for (name, _) in program.commands()? {
        let name = format!("cuda-system {name}").trim().replace(' ', "-");
        let page = prefix.join(format!("share/man/man1/{name}.1.gz"));
        ensure!(page.is_file(), "{} is missing", page.display());
    }
    Ok(())
}

fn check_table(program: &mut Command) -> Result<()> {
    product::check_readme_shows(&shell::read(program.args(["--mock", "wsl"]))?)
}
