//! The files of a release: a tarball, a Debian package and two wheels.

mod formats;
mod prefix;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::old_glibc::{self, OldGlibc};
use crate::{mock_wheel, shell};

const COMMAND: &str = "cuda-system";
const MOCK: &str = "libnvml_mock_library.so";

/// `cargo xtask dist [--debug]`: builds the files, then installs and tries each.
pub fn run(args: &[String]) -> Result<()> {
    let built = compile(args.iter().any(|arg| arg == "--debug"))?;
    let out = shell::target_dir().join("dist");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    fs::create_dir_all(&out)?;
    let prefix = tempfile::tempdir()?;
    prefix::fill(prefix.path(), &built.join(COMMAND))?;
    formats::tarball(prefix.path(), &out)?;
    formats::debian_package(prefix.path(), &out)?;
    formats::wheel(prefix.path(), &out)?;
    let mock = mock_wheel::build(&built.join(MOCK), &out)?;

    trial::install_each(&out)?;
    mock_wheel::test(&mock)?;
    println!("Every file in {} installs and works.", out.display());
    Ok(())
}

/// Builds the command and the mock's library, and gives the folder that has them.
pub fn compile(is_debug: bool) -> Result<PathBuf> {
    let glibc = OldGlibc::install()?;
    let mut cargo = glibc.cargo("build --locked -p cuda-system-cli -p nvml-mock-library");
    if is_debug {
        cargo.args(shell::UNOPTIMISED);
    } else {
        cargo.arg("--profile=dist");
    }
    shell::run(&mut cargo)?;
    let built = glibc.target_dir().join(if is_debug { "debug" } else { "dist" });
    old_glibc::check_symbols(&built.join(COMMAND))?;
    old_glibc::check_symbols(&built.join(MOCK))?;
    Ok(built)
}

/// Writes only the command's wheel, from the folder that [`compile`] gave into the folder `out`.
pub fn wheel(built: &Path, out: &Path) -> Result<()> {
    let prefix = tempfile::tempdir()?;
    prefix::fill(prefix.path(), &built.join(COMMAND))?;
    formats::wheel(prefix.path(), out)
}
