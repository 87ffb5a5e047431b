//! Captures real programs with `cuda-system ptx run`.
#![allow(clippy::print_stdout)]

use std::path::Path;
use std::process::{Command, ExitCode, Output};

use anyhow::{Result, ensure};
use gpu_check::Report;
use ptx_capture::{Folder, Kernel};
use serde_json::Value;

/// In the order in which they sort.
const CALLS: [&str; 7] = [
    "cuLibraryLoadData",
    "cuLibraryLoadFromFile",
    "cuLinkAddData_v2",
    "cuLinkAddFile_v2",
    "cuModuleLoad",
    "cuModuleLoadData",
    "cuModuleLoadDataEx",
];

struct Captured {
    kernels: Vec<Kernel>,
    statuses: Vec<i32>,
    summary: Value,
    output: Output,
}

impl Captured {
    /// Each kernel's name and origin, sorted.
    fn found(&self) -> Vec<String> {
        let mut found: Vec<_> =
            self.kernels.iter().map(|k| format!("{} {}", k.name(), k.origin())).collect();
        found.sort();
        found
    }
}

fn main() -> Result<ExitCode> {
    let mut report = Report::default();
    for loading in ["LAZY", "EAGER"] {
        driver_calls(&mut report, &format!("env CUDA_MODULE_LOADING={loading} ptx-loads"))?;
    }
    guard_and_crash(&mut report)?;
    nvcc(&mut report)?;
    python(&mut report)?;
    Ok(report.finish())
}

fn driver_calls(report: &mut Report, program: &str) -> Result<()> {
    let steps = |verb: &str| CALLS.map(|call| format!("{verb}:{call}")).join(" ");
    let each_by_its_call = CALLS.map(|call| format!("{call} {call}")).to_vec();

    let run = unchanged(report, &format!("{program} {}", steps("load")))?;
    report.equal("each load call gives its kernel", run.found(), each_by_its_call.clone());

    let run = unchanged(report, &format!("{program} {}", steps("fallback")))?;
    report.equal("one kernel follows each refusal", run.found(), each_by_its_call);
    report.check(run.kernels.iter().all(|k| k.ptx().contains("[%p], 2;")), "it is the good one");
    report.equal("the refused ones are kept apart", run.statuses, vec![222; CALLS.len()]);

    let run = unchanged(report, &format!("{program} queries"))?;
    let good = ["count", "global", "module"].map(|q| format!("good_{q} cuLibraryLoadData"));
    report.equal("every query accepts only a sound library", run.found(), good.to_vec());
    Ok(())
}

fn guard_and_crash(report: &mut Report) -> Result<()> {
    for start in ["guard", "load:cuModuleLoad guard"] {
        let line = format!("ptx-loads {start} load:cuModuleLoadData fallback:cuLibraryLoadData");
        let text = String::from_utf8(command(&line).output()?.stdout)?;
        let found: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("guard: ")).collect();
        let wanted =
            vec!["cuModuleLoadData cuModuleLoadData", "cuLibraryLoadData cuLibraryLoadData"];
        report.equal(format_args!("a guard captures what follows it: {start}"), found, wanted);
    }

    let run = capture("ptx-loads guard load:cuModuleLoadData")?;
    let problems = run.summary["problems"].to_string();
    report.check(
        problems.contains("one subscriber"),
        format_args!("a rival is reported: {problems}"),
    );
    report.check(run.output.status.success(), "and the program runs on");

    let run = unchanged(report, "ptx-loads load:cuModuleLoadData abort")?;
    report.equal("a crash loses nothing", run.kernels.len(), 1);

    let late =
        command("env CUDA_INJECTION64_PATH=/gone/hook.so ptx-loads load:cuModuleLoad").output()?;
    report.check(late.status.success(), "a process that outlives the capture can still start CUDA");
    Ok(())
}

fn nvcc(report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("scale").display().to_string();
    let (ptx, sass) =
        ("-gencode arch=compute_75,code=compute_75", "-gencode arch=compute_90,code=sm_90");
    for (flags, loading, has_ptx) in [
        (format!("{ptx} {sass}"), "LAZY", true),
        (format!("{ptx} {sass}"), "EAGER", true),
        (format!("{ptx} {sass} -rdc=true"), "LAZY", true),
        ("-arch=native -lineinfo".into(), "LAZY", true),
        ("-arch=native".into(), "LAZY", false),
    ] {
        ensure!(
            command(&format!("nvcc {flags} ptx/scale.cu -o {program}")).status()?.success(),
            "nvcc failed"
        );
        println!("     nvcc {flags}");
        let run = unchanged(report, &format!("env CUDA_MODULE_LOADING={loading} {program}"))?;
        let mut found = run.found();
        found.retain(|kernel| kernel.contains("scale"));
        let wanted = Vec::from_iter(has_ptx.then(|| "_Z5scalePff cuLibraryLoadData".to_owned()));
        report.equal("the kernel is captured once, at run time, if it has PTX", found, wanted);
        if !has_ptx {
            report.check(run.summary["without_ptx"] != 0, "the module without PTX is counted");
        }
    }
    Ok(())
}

fn python(report: &mut Report) -> Result<()> {
    for (program, kernel) in [
        ("python3 ptx/with_cuda_core.py", "store_seven cuLibraryLoadData"),
        ("python3 ptx/with_triton.py", "add_one cuModuleLoadData"),
        ("env CUPY_COMPILE_WITH_PTX=1 python3 ptx/with_cupy.py", "twice cu"),
    ] {
        let run = unchanged(report, program)?;
        report.check(run.output.status.success(), "it succeeds");
        let found = run.found();
        report.check(
            found.iter().any(|k| k.starts_with(kernel)),
            format_args!("{kernel} is in {found:.60?}"),
        );
        report.check(run.kernels.iter().all(assembles), "ptxas accepts each kernel alone");
    }
    let run = capture("python3 ptx/with_cupy.py")?;
    report.check(
        run.kernels.is_empty() && run.summary["without_ptx"] != 0,
        "plain CuPy is told of its cubins",
    );
    Ok(())
}

fn assembles(kernel: &Kernel) -> bool {
    let run = || -> Result<bool> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, kernel.ptx())?;
        let mut ptxas = command(&format!("ptxas -c -o /dev/null -arch {}", kernel.arch()));
        Ok(ptxas.arg(file.path()).status()?.success())
    };
    run().unwrap_or(false)
}

/// Captures a command, and checks that it behaves as it does alone.
fn unchanged(report: &mut Report, line: &str) -> Result<Captured> {
    let (run, alone) = (capture(line)?, command(line).output()?);
    println!("     {}", run.summary);
    let seen = |output: &Output| {
        (output.status.code(), String::from_utf8_lossy(&output.stdout).into_owned())
    };
    report.equal(
        format_args!("output and status are unchanged: {line:.70}"),
        seen(&run.output),
        seen(&alone),
    );
    report.check(!alone.stdout.is_empty(), "it printed its result");
    if !alone.status.success() {
        println!("{}", String::from_utf8_lossy(&alone.stderr));
    }
    Ok(run)
}

fn capture(line: &str) -> Result<Captured> {
    let place = tempfile::tempdir()?;
    let path: &Path = place.path();
    let mut run = command("cuda-system ptx run --json --keep-rejected --output");
    let output = run.arg(path).arg("--").args(line.split(' ')).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let summary = serde_json::from_str(errors.lines().last().unwrap_or_default());
    let summary = summary.map_err(|_| anyhow::anyhow!("no summary from {line}: {errors}"))?;
    let folder = Folder::open(path)?;
    let statuses =
        folder.rejected().map(|rejected| Ok(rejected?.status())).collect::<Result<_>>()?;
    Ok(Captured { kernels: folder.kernels()?, statuses, summary, output })
}

fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}
