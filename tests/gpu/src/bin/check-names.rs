//! Names, PIDs and memory of real CUDA processes, against what was started and against `nvidia-smi`.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::{Context, Result};
use cuda_system::{Details, ErrorKind, SnapshotOptions, System};
use gpu_check::{Report, Workload, program};

const MIB: u64 = 1 << 20;

fn main() -> Result<ExitCode> {
    let mut report = Report::default();
    let long = "long-".repeat(1000);
    // The most that Linux allows for one argument with 4 KiB pages.
    let longest = "x".repeat(131_071);
    let names: [(&str, &[u8]); 7] = [
        ("plain", b"/opt/jobs/train"),
        ("Chinese", "训练模型".as_bytes()),
        ("Latin-1", b"caf\xe9"),
        ("empty", b""),
        ("5,000-byte", long.as_bytes()),
        ("131,071-byte", longest.as_bytes()),
        ("control", b"a\x1b[2J\nb"),
    ];
    let mut jobs = Vec::new();
    for (n, (_, name)) in (1..).zip(names) {
        jobs.push(Workload::idle(name, 256 * n)?);
    }

    for ((label, name), job) in names.iter().zip(&jobs) {
        let pid = job.pid();
        report.check(
            cuda_system::process_name_bytes(pid)? == *name,
            format_args!("bytes of the {label} name"),
        );
        let want = std::str::from_utf8(name).map(str::to_owned).map_err(|_| ErrorKind::InvalidText);
        let in_time = |pid| cuda_system::process_name_within(pid, Duration::from_secs(10));
        let answers =
            [cuda_system::process_name(pid), cuda_system::get_process_name(pid), in_time(pid)];
        let agree = answers.into_iter().all(|answer| answer.map_err(|error| error.kind()) == want);
        report.check(
            agree,
            format_args!("text of the {label} name: plain, guarded and with a deadline"),
        );
    }

    let system = System::new()?;
    let gpu =
        system.devices_used_by(jobs[0].pid())?.pop().context("the first job is on no GPU")??;
    let rows = gpu.processes_with(Details::new().user().arguments().container())?;
    let row_of = |job: &Workload| {
        rows.iter().find(|row| row.pid() == job.pid()).context("a job is not listed")
    };
    let smi = smi_memory()?;
    let first = row_of(&jobs[0])?.used_memory_bytes().context("no memory")?;
    report.check(first > 256 * MIB, format_args!("256 MiB and a context are {} MiB", first / MIB));
    for ((n, (label, name)), job) in (0..).zip(names).zip(&jobs) {
        let row = row_of(job)?;
        report.check(row.name_bytes() == Some(name), format_args!("row of the {label} name"));
        report.equal(
            "  its memory, by what it allocated",
            row.used_memory_bytes(),
            Some(first + n * 256 * MIB),
        );
        report.equal(
            "  its memory, by nvidia-smi",
            row.used_memory_bytes().map(|b| b / MIB),
            smi.get(&job.pid()).copied(),
        );
    }
    report.equal(
        "the same PIDs as nvidia-smi",
        gpu.compute_processes()?.iter().map(|p| p.pid).collect(),
        smi.keys().copied().collect::<Vec<_>>(),
    );
    report.equal(
        "arguments",
        row_of(&jobs[0])?.arguments(),
        Some(&[b"idle".to_vec(), b"256".to_vec()][..]),
    );
    let user = row_of(&jobs[0])?.user().and_then(|user| user.name.clone());
    report.equal("user", user, Some(read(Command::new("id").arg("-un"))?.trim().to_owned()));

    let query = [
        "--query-gpu=name,uuid,driver_version,memory.total,memory.used",
        "--format=csv,noheader,nounits",
    ];
    let theirs = read(Command::new("nvidia-smi").args(query).arg(format!("--id={}", gpu.index())))?;
    let [total, used] =
        [gpu.memory()?.total_bytes, gpu.memory()?.used_bytes].map(|b| b.unwrap_or(0).div_ceil(MIB));
    let ours =
        format!("{}, {}, {}, {total}, {used}", gpu.name()?, gpu.uuid()?, system.driver_version()?);
    report.equal("name, UUID, driver and memory as nvidia-smi has them", &*ours, theirs.trim());

    let plain = jobs[0].pid();
    let named =
        read(program("cuda-system")?.args(["name", &plain.to_string()]).env("LC_ALL", "C.UTF-8"))?;
    report.equal("from a fresh process", &*named, "/opt/jobs/train\n");
    #[cfg(target_os = "linux")]
    {
        // SAFETY: the library's idle workers do not use the locale.
        let moved = !unsafe { libc::setlocale(libc::LC_ALL, c"C.UTF-8".as_ptr()) }.is_null();
        let chinese = jobs[1].pid();
        let thread = std::thread::spawn(move || cuda_system::get_process_name(chinese).ok())
            .join()
            .ok()
            .flatten();
        report.check(
            moved && thread.as_deref() == Some("训练模型"),
            "on another thread, in a UTF-8 locale",
        );
        report.check(
            works_after_fork(&gpu, plain),
            "a forked child starts afresh, and inherited handles refuse",
        );
        report.check(gpu.memory().is_ok(), "the parent goes on after the fork");
    }

    jobs[0].kill()?;
    let kind = || cuda_system::process_name(plain).err().map(|error| error.kind());
    let mut waits = (0..100).inspect(|_| std::thread::sleep(Duration::from_millis(50)));
    report.check(waits.any(|_| kind() == Some(ErrorKind::Zombie)), "a zombie");
    jobs.clear();
    report.equal("a vanished PID", kind(), Some(ErrorKind::NotFound));

    let (busy, idle) = (Workload::busy("busy", 64)?, Workload::idle("idle", 64)?);
    std::thread::sleep(Duration::from_secs(3));
    let options = SnapshotOptions::new()
        .details(Details::new().utilization())
        .timeout(Duration::from_secs(10));
    let snapshot = system.snapshot_with(&options.devices([gpu.index()]));
    report.equal(
        "a snapshot under a deadline is whole",
        snapshot.all_errors().map(|e| e.error.to_string()).collect(),
        Vec::<String>::new(),
    );
    let share = |job: &Workload| {
        let rows = snapshot.devices[0].processes.value()?;
        Some(rows.iter().find(|row| row.pid() == job.pid())?.utilization()?.gpu_percent)
    };
    report.check(
        share(&busy) >= Some(80),
        format_args!("a busy process's share: {:?} %", share(&busy)),
    );
    report.equal("an idle process's share", share(&idle), Some(0));

    drop((system, gpu));
    cuda_system::release();
    let holds_gpu = |fd: std::io::Result<std::fs::DirEntry>| {
        fd.and_then(|fd| fd.path().read_link())
            .is_ok_and(|to| to.to_string_lossy().starts_with("/dev/nvidia"))
    };
    report.check(
        !std::fs::read_dir("/proc/self/fd")?.any(holds_gpu),
        "release closes the GPU's device files",
    );
    report.equal(
        "and the next call starts again",
        cuda_system::process_name(idle.pid()).ok().as_deref(),
        Some("idle"),
    );
    Ok(report.finish())
}

#[cfg(target_os = "linux")]
fn works_after_fork(inherited: &cuda_system::Device, pid: u32) -> bool {
    // SAFETY: the child only uses the library under test, and leaves through `_exit`.
    let child = unsafe { libc::fork() };
    if child == 0 {
        let refuses = inherited.memory().is_err_and(|error| error.kind() == ErrorKind::Forked);
        let names = cuda_system::get_process_name(pid).is_ok_and(|name| name == "/opt/jobs/train");
        let queries =
            System::new().and_then(|system| system.device(inherited.index())?.memory()).is_ok();
        // SAFETY: it takes no pointer.
        unsafe { libc::_exit((!(refuses && names && queries)).into()) };
    }
    let mut status = 1;
    // SAFETY: `status` outlives the call.
    unsafe { libc::waitpid(child, &mut status, 0) == child && status == 0 }
}

/// Each compute process's MiB, by PID.
fn smi_memory() -> Result<BTreeMap<u32, u64>> {
    let query = ["--query-compute-apps=pid,used_memory", "--format=csv,noheader,nounits"];
    let row = |line: &str| {
        let (pid, memory) = line.split_once(", ").context("no comma")?;
        Ok((pid.parse()?, memory.parse()?))
    };
    read(Command::new("nvidia-smi").args(query))?.lines().map(row).collect()
}

fn read(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(command.output()?.stdout)?)
}
