//! The mock as a shared library, for NVML clients in any language.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo, command};
use crate::{product, tools};

/// The Python clients that must run on it.
pub const CLIENTS: &[&str] = &["nvidia-ml-py==13.615.71", "nvitop==1.7.2"];
/// Between them, these have an answer to every query.
const SCENARIOS: &[&str] = &[
    "h100",
    "wsl",
    "8-gpu",
    "mig",
    "unified-memory",
    "driver-535",
    "everything",
    "crates/nvml-mock/tests/data/version-1.toml",
];

/// `cargo xtask mock-library [FOLDER]`
pub fn run(args: &[String]) -> Result<()> {
    let folder =
        args.first().map_or_else(|| shell::target_dir().join("mock-library"), PathBuf::from);
    let file = build_release(&std::path::absolute(folder)?)?;
    println!(
        "Built {}. Name a built-in scenario or a file in NVML_MOCK_SCENARIO:\n",
        file.display()
    );
    if cfg!(windows) {
        println!(
            "  set NVML_MOCK_SCENARIO=8-gpu\n  and have the program load that file in place of the system's nvml.dll"
        );
    } else {
        println!(
            "  LD_LIBRARY_PATH={:?} NVML_MOCK_SCENARIO=8-gpu nvitop --once",
            file.parent().unwrap_or(&file)
        );
    }
    Ok(())
}

/// Builds an optimised library into `folder`, and gives its path.
pub fn build_release(folder: &Path) -> Result<PathBuf> {
    shell::run(&mut cargo("build --release --locked -p nvml-mock-library"))?;
    install(&shell::target_dir().join("release"), folder)
}

/// Copies the library from Cargo's folder `built` into `folder`, under the real one's name.
pub fn install(built: &Path, folder: &Path) -> Result<PathBuf> {
    let built = built.join(format!("{DLL_PREFIX}nvml_mock_library{DLL_SUFFIX}"));
    let file = folder.join(if cfg!(windows) { "nvml.dll" } else { "libnvidia-ml.so.1" });
    // Writing over a library that a process has loaded would crash that process.
    let fresh = file.with_extension("new");
    let copy =
        || fs::create_dir_all(folder).and(fs::copy(&built, &fresh)).and(fs::rename(&fresh, &file));
    copy().with_context(|| format!("cannot write {}", file.display()))?;
    // Some clients, such as nvtop and btop, try the name without a number first.
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink("libnvidia-ml.so.1", folder.join("libnvidia-ml.so"));
    Ok(file)
}

/// Builds a debug library and the other programs, and gives the folder that has the library.
pub fn build_for_checks() -> Result<PathBuf> {
    product::build_as_for_tests()?;
    let folder = shell::target_dir().join("mock-clients");
    install(&shell::target_dir().join("debug"), &folder)?;
    Ok(folder)
}

/// `cargo xtask mock-clients`
pub fn clients(_: &[String]) -> Result<()> {
    let folder = build_for_checks()?;
    let python = tools::python_env("mock-clients", CLIENTS)?.join("bin/python");
    let binding = tools::python_env("binding", &[tools::NVIDIA_ML_PY])?.join("bin/python");
    let on = |python: &Path, scenario: &str, args: &[&str]| {
        let mut client = command(python);
        client.args(args).env("LD_LIBRARY_PATH", &folder).env("NVML_MOCK_SCENARIO", scenario);
        client.env("PATH", shell::target_dir().join("debug")).env("PYTHONDONTWRITEBYTECODE", "1");
        client
    };
    for scenario in SCENARIOS {
        println!("== {scenario}");
        let script = ["tests/gpu/bundle/python/check_queries.py", "--idle"];
        shell::run(&mut on(&binding, scenario, &script))?;
    }
    for (scenario, wanted) in [
        ("h100", "79.65GiB"),
        ("8-gpu", "9103"),
        ("mig", "3g.40gb"),
        ("wsl", "RTX 4090"),
        ("driver-535", "A100"),
    ] {
        let screen = shell::read(&mut on(&python, scenario, &["-m", "nvitop", "--once"]))?;
        ensure!(screen.contains(wanted), "nvitop does not show {wanted} on {scenario}:\n{screen}");
    }
    println!("nvidia-ml-py agrees with cuda-system on each scenario, and nvitop runs");
    Ok(())
}
