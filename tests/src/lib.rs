//! Helpers for the tests that span crates.

#[cfg(target_os = "linux")]
pub mod locale;
#[cfg(doctest)]
mod manual;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use cuda_system::System;
use nvml_mock::{Gpu, Mock, Process, Scenario};

/// A deadline that is never meant to pass, however loaded the machine.
pub const AMPLE: Duration = Duration::from_secs(60);

/// A deadline that a hung call is meant to miss, and that healthy ones easily meet.
pub fn short() -> Duration {
    Duration::from_secs(if std::env::var_os("UNDER_VALGRIND").is_some() { 4 } else { 1 })
}

/// A running machine, and a system on it.
pub fn start(scenario: Scenario) -> (Mock, System) {
    let mock = Mock::new(scenario).unwrap();
    let system = System::from_library(mock.library()).unwrap();
    (mock, system)
}

/// A built-in scenario.
pub fn builtin(name: &str) -> Scenario {
    Scenario::builtin(name).unwrap()
}

/// A GPU with these processes.
pub fn gpu_with(processes: impl IntoIterator<Item = Process>) -> Gpu {
    processes.into_iter().fold(Gpu::new("NVIDIA Test"), Gpu::process)
}

/// A native machine with one GPU and these processes.
pub fn one_gpu(processes: impl IntoIterator<Item = Process>) -> Scenario {
    Scenario::new().gpu(gpu_with(processes))
}

/// Waits for another thread to bring something about.
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < AMPLE, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// The mock as a shared library, which Cargo builds beside the tests.
pub fn mock_library() -> PathBuf {
    std::env::current_exe()
        .unwrap()
        .with_file_name(format!("{DLL_PREFIX}nvml_mock_library{DLL_SUFFIX}"))
}

/// Runs the calling test again in a process of its own, which `prepare` sets up and in which
/// `body` runs. This is for whatever is process-wide: the environment, the locale, loaded libraries.
pub fn in_fresh_process(prepare: impl FnOnce(&mut Command), body: impl FnOnce()) {
    const INNER: &str = "END_TO_END_INNER";
    if std::env::var_os(INNER).is_some() {
        return body();
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]).env(INNER, "1");
    prepare(command.env_remove("CUDA_SYSTEM_NVML").env_remove("CUDA_SYSTEM_HOST_PROC"));
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && text.contains("1 passed"), "{}\n{text}", output.status);
}

/// As [`in_fresh_process`], with the mock library as the machine's only NVML.
pub fn with_mock_as_driver(scenario: &str, body: impl FnOnce()) {
    let prepare = |command: &mut Command| {
        command.env("CUDA_SYSTEM_NVML", mock_library()).env("NVML_MOCK_SCENARIO", scenario);
    };
    in_fresh_process(prepare, body);
}
