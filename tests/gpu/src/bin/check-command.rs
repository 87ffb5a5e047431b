//! Runs the `cuda-system` command on the real driver, beside processes that it starts.

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use gpu_check::{Report, Workload, program};
use serde_json::Value;

const HOSTILE: &[u8] = b"a\x1b[2J\ncaf\xe9";
const HOSTILE_SHOWN: &str = r"a\u{1b}[2J\ncaf\xe9";
const CHINESE: &str = "/opt/训练";

struct Outcome {
    status: Option<i32>,
    out: String,
}

fn main() -> Result<ExitCode> {
    let mut report = Report::default();
    let (busy, idle) = (Workload::busy(CHINESE, 1024)?, Workload::idle(HOSTILE, 64)?);
    processes(&mut report, &busy, &idle)?;
    gpus(&mut report)?;
    doctor(&mut report)?;
    Ok(report.finish())
}

fn processes(report: &mut Report, busy: &Workload, idle: &Workload) -> Result<()> {
    let names = run(&format!("name {} {}", busy.pid(), idle.pid()), None)?;
    report.equal(
        "name",
        (names.status, names.out),
        (Some(0), format!("{CHINESE}\n{HOSTILE_SHOWN}\n")),
    );
    for args in ["", "ps"] {
        let Outcome { status, out } = run(args, None)?;
        let has = |process: &Workload, name| {
            out.lines()
                .any(|line| line.contains(&format!(" {} ", process.pid())) && line.ends_with(name))
        };
        let is_right = has(busy, CHINESE) && has(idle, HOSTILE_SHOWN) && !out.contains('\x1b');
        report.check(
            status == Some(0) && is_right,
            format_args!("the table of `cuda-system {args}`"),
        );
    }

    let row = &run(&format!("ps --json --arguments {}", busy.pid()), None)?.json()?["processes"][0];
    report.equal("ps: arguments", &row["arguments"], &serde_json::json!(["busy", "1024"]));
    report.check(row["used_memory_bytes"].as_u64() >= Some(1 << 30), "ps: memory");
    report.check(row["user"]["uid"].is_u64(), "ps: user");
    let watched = run("--json --watch 50ms --count 3", None)?.out;
    report.equal("--watch", watched.lines().filter(|line| line.contains(CHINESE)).count(), 3);
    Ok(())
}

fn gpus(report: &mut Report) -> Result<()> {
    let query =
        ["-i", "0", "--query-gpu=uuid,pci.bus_id,name,vbios_version", "--format=csv,noheader"];
    let theirs = String::from_utf8(Command::new("nvidia-smi").args(query).output()?.stdout)?;
    let theirs: Vec<_> = theirs.trim().split(", ").collect();
    let [uuid, bus_id, name, vbios] = theirs[..].try_into().context("nvidia-smi's answer")?;
    for choice in ["0", uuid, &uuid[..10], bus_id] {
        let gpu = &run(&format!("--json -g {choice}"), None)?.json()?["devices"][0];
        let ours = [&gpu["uuid"], &gpu["bus_id"], &gpu["name"]].map(Value::as_str);
        report.equal(format_args!("-g {choice}"), ours, [uuid, bus_id, name].map(Some));
    }

    let info = run("info --json", None)?;
    let gpu = &info.json()?["devices"][0];
    report.equal(
        "info: no failure",
        (info.status, gpu["errors"].to_string()),
        (Some(0), "[]".into()),
    );
    report.equal("info: VBIOS", gpu["vbios_version"].as_str(), Some(vbios));
    let topology = run("topology", None)?;
    report.check(topology.status == Some(0) && topology.out.contains(bus_id), "topology");
    report.equal("events", run("events --duration 600ms", None)?.status, Some(0));
    Ok(())
}

fn doctor(report: &mut Report) -> Result<()> {
    let mut expect = |what: &str, variable, wanted: &[&str]| -> Result<()> {
        let outcome = run("doctor --json", variable)?;
        let diagnosis = outcome.json()?;
        let findings = diagnosis["findings"].as_array().context("no findings")?;
        let problems = findings.iter().filter(|finding| finding["severity"] == "problem");
        let mut checks: Vec<_> = problems.filter_map(|finding| finding["check"].as_str()).collect();
        checks.dedup();
        let status = Some((!wanted.is_empty()).into());
        report.equal(
            format_args!("doctor: {what}"),
            (outcome.status, &checks[..]),
            (status, wanted),
        );
        Ok(())
    };
    expect("no false alarm", None, &[])?;
    expect("one visible GPU", Some(("CUDA_VISIBLE_DEVICES", "0")), &[])?;
    for value in ["", "-1", "all", "0,0"] {
        let what = format!("CUDA_VISIBLE_DEVICES={value}");
        expect(&what, Some(("CUDA_VISIBLE_DEVICES", value)), &["visible_devices"])?;
    }

    let stubs = Path::new("/usr/local/cuda/lib64/stubs");
    if !stubs.join("libnvidia-ml.so").exists() {
        report.skip("doctor: a stub, as there is no toolkit");
        return Ok(());
    }
    // As many a Dockerfile does, which makes the loader take the stub for the driver.
    let linked = tempfile::tempdir()?;
    #[cfg(unix)]
    std::os::unix::fs::symlink(
        stubs.join("libnvidia-ml.so"),
        linked.path().join("libnvidia-ml.so.1"),
    )?;
    let usual = std::env::var("LD_LIBRARY_PATH").unwrap_or_default();
    let paths = [stubs, linked.path()].map(|folder| format!("{}:{usual}", folder.display()));
    for (what, path) in ["the toolkit's stubs first", "a link to a stub first"].iter().zip(&paths) {
        expect(what, Some(("LD_LIBRARY_PATH", path)), &["library"])?;
    }
    Ok(())
}

fn run(args: &str, variable: Option<(&str, &str)>) -> Result<Outcome> {
    let mut command = program("cuda-system")?;
    command.args(args.split_whitespace()).envs(variable).stderr(std::process::Stdio::inherit());
    let output = command.output()?;
    Ok(Outcome { status: output.status.code(), out: String::from_utf8(output.stdout)? })
}

impl Outcome {
    fn json(&self) -> Result<Value> {
        serde_json::from_str(&self.out).with_context(|| format!("not JSON: {}", self.out))
    }
}
