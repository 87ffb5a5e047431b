//! Other people's NVML programs and tests, on the mock library and never on a real driver.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo, command};
use crate::{mock_library, product, tools};

const WRAPPER: &str = "nvml-wrapper";
const EVERYTHING: &str = "crates/nvml-mock/scenarios/everything.toml";
/// The tests of `nvml-wrapper` that fail on `everything`, and why.
const KNOWN_FAILURES: &[(&str, &str)] = &[
    (
        "device::test::mig_device_by_index",
        "it needs MIG on, and its utilization tests need MIG off",
    ),
    ("device::test::mig_parent_device", "it asks a whole GPU for its parent"),
    ("test::discover_gpus", "it expects the operating system to refuse the search"),
];
/// The tests that pass only on a driver that `accepts_version_zero`.
const WITH_VERSION_ZERO: [&str; 4] = [
    "device::test::performance_modes",
    "vgpu::tests::vgpu_instance_get_placement_id",
    "vgpu::tests::vgpu_instance_get_runtime_state_size",
    "vgpu::tests::vgpu_type_get_bar1_info",
];

/// `cargo xtask mock-peers`
pub fn run(_: &[String]) -> Result<()> {
    let folder = mock_library::build_for_checks()?;
    wrapper_tests(&folder)?;
    monitors(&folder)
}

fn on_mock(program: impl AsRef<Path>, folder: &Path, scenario: &str) -> Command {
    let mut client = command(program.as_ref());
    client.env("LD_LIBRARY_PATH", folder).env("NVML_MOCK_SCENARIO", scenario);
    client
}

/// Builds the tests in a copy of the crate's source, which Cargo has fetched for the benchmarks.
fn build_wrapper_tests() -> Result<PathBuf> {
    let copy = tools::folder(WRAPPER)?;
    let _ = fs::remove_dir_all(copy.join("src"));
    fs::create_dir_all(&copy)?;
    shell::run(
        command("cp").arg("-Rp").arg(product::dependency_folder(WRAPPER)?.join(".")).arg(&copy),
    )?;
    let mut build = cargo("test --lib --no-run --message-format json --target-dir target");
    let messages = shell::read(build.current_dir(&copy).env("CARGO_PROFILE_DEV_DEBUG", "false"))?;
    let messages =
        messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    messages
        .filter_map(|it| it["executable"].as_str().map(PathBuf::from))
        .next_back()
        .context("no test was built")
}

fn wrapper_tests(folder: &Path) -> Result<()> {
    let tests = build_wrapper_tests()?;
    let run = |scenario: &str, filter: &[&str]| -> Result<String> {
        let output =
            on_mock(&tests, folder, scenario).args(filter).env("RUST_BACKTRACE", "0").output()?;
        let report = String::from_utf8_lossy(&output.stdout).into_owned();
        ensure!(
            report.contains("test result:"),
            "the tests crashed on {scenario}: {}",
            output.status
        );
        Ok(report)
    };
    // These tests call setters. A real driver would start with a scenario that does not exist.
    let refused = run("no-such-scenario", &["--exact", "test::device_count"])?;
    ensure!(refused.contains("DriverNotLoaded"), "the tests do not load the mock:\n{refused}");

    let builtins =
        product::machines()?.into_iter().filter(|(_, file)| file.contains("nvml-mock/scenarios"));
    for (scenario, _) in builtins {
        let report = run(&scenario, &["--test-threads", "1"])?;
        println!("{scenario}: {}", summary(&report));
        if scenario == "everything" {
            expect_failures(&report, KNOWN_FAILURES)?;
        }
    }

    let strict = tempfile::Builder::new().suffix(".toml").tempfile()?;
    let everything = fs::read_to_string(shell::root().join(EVERYTHING))?;
    fs::write(&strict, everything.replace("accepts_version_zero = true", ""))?;
    let report = run(&strict.path().to_string_lossy(), &["--test-threads", "1"])?;
    println!("everything, refusing version 0: {}", summary(&report));
    let cause = "nvml-wrapper leaves the struct's version at 0";
    expect_failures(&report, &[KNOWN_FAILURES, &WITH_VERSION_ZERO.map(|it| (it, cause))].concat())
}

fn summary(report: &str) -> &str {
    report.lines().rfind(|line| !line.is_empty()).unwrap_or_default()
}

/// Checks that these tests have failed and no other, and prints why.
fn expect_failures(report: &str, expected: &[(&str, &str)]) -> Result<()> {
    let failed: BTreeSet<_> = report
        .lines()
        .filter_map(|line| line.strip_suffix(" ... FAILED")?.split(' ').nth(1))
        .collect();
    ensure!(failed == expected.iter().map(|it| it.0).collect(), "other tests fail:\n{report}");
    for (test, cause) in expected {
        println!("  {test} fails: {cause}");
    }
    Ok(())
}

/// Unpacks nvtop and a btop with GPU support from Debian 13, with the C libraries that they need,
/// and gives their `usr` folder. Nothing is installed, and the machine's own sources stay as they are.
fn debian_monitors() -> Result<PathBuf> {
    let folder = tools::folder("mock-monitors")?;
    let unpacked = folder.join("root/usr");
    if unpacked.join("bin/nvtop").exists() {
        return Ok(unpacked);
    }
    fs::create_dir_all(folder.join("lists/partial"))?;
    let source = "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] \
        http://deb.debian.org/debian trixie main contrib\n";
    fs::write(folder.join("sources.list"), source)?;
    let packages = "libc6 libstdc++6 btop nvtop";
    let here = folder.display();
    let apt = format!(
        "apt-get -qq -o Dir::Etc::SourceList='{here}/sources.list' -o Dir::Etc::SourceParts=- \
         -o Dir::State::Lists='{here}/lists' -o Dir::Cache='{here}'"
    );
    let script = format!(
        "{apt} update; {apt} download {packages}; \
         for package in {packages}; do dpkg-deb -x \"$package\"_*.deb root; done"
    );
    shell::run(command("sh").args(["-ec", &script]).current_dir(&folder))?;
    Ok(unpacked)
}

/// Each monitor must show several of the values that the first GPU's power takes in `training`.
fn monitors(folder: &Path) -> Result<()> {
    let packages = [mock_library::CLIENTS, &["gpustat==1.1.1", "pyte==0.8.2"]].concat();
    let python = tools::python_env("mock-peers", &packages)?.join("bin");
    let debian = debian_monitors()?;
    let libraries = debian.join("lib/x86_64-linux-gnu");
    let path = format!("{}:{}", folder.display(), libraries.display());
    let through_loader = |name: &str| -> Vec<PathBuf> {
        vec![
            libraries.join("ld-linux-x86-64.so.2"),
            "--library-path".into(),
            (&path).into(),
            debian.join("bin").join(name),
        ]
    };
    let config = tempfile::tempdir()?;
    fs::create_dir(config.path().join("btop"))?;
    fs::write(config.path().join("btop/btop.conf"), "shown_boxes = \"gpu0\"\nupdate_ms = 500\n")?;

    let training: toml::Table =
        fs::read_to_string(shell::root().join("crates/nvml-mock/scenarios/training.toml"))?
            .parse()?;
    let steps = training["timeline"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|it| it["gpu"].as_integer() == Some(0));
    let watts: BTreeSet<_> = steps
        .filter_map(|it| it["answers"]["nvmlDeviceGetPowerUsage"].as_integer())
        .map(|it| it / 1000)
        .collect();

    for (program, arguments) in [
        (vec![python.join("nvitop")], "--monitor full --interval 0.5 --only 0"),
        (vec![python.join("gpustat")], "--show-power --interval 0.5 --id 0"),
        (through_loader("nvtop"), "--delay 5"),
        (through_loader("btop"), "--utf-force"),
    ] {
        let mut watch = on_mock(python.join("python"), folder, "training");
        watch.args(["xtask/python/watch_screen.py", "9"]).args(&program).args(arguments.split(' '));
        let screens = shell::read(watch.env("XDG_CONFIG_HOME", config.path()))?;
        let is_shown = |watts: &&i64| {
            ["W", " /"].iter().any(|unit| screens.contains(&format!("{watts}{unit}")))
        };
        let shown: Vec<_> = watts.iter().filter(is_shown).collect();
        let last = screens.rsplit('\u{c}').nth(1).unwrap_or_default();
        let name =
            program.last().and_then(|it| it.file_name()).unwrap_or_default().to_string_lossy();
        ensure!(shown.len() >= 3, "{name} showed only {shown:?} W:\n{last}");
        println!("{name} showed {shown:?} W");
    }
    Ok(())
}
