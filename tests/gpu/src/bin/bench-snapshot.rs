//! Snapshots against the bare driver calls and `nvitop`, and the command against `nvidia-smi`.
#![allow(unsafe_code, clippy::print_stdout)]

use std::hint::black_box;
use std::mem::zeroed;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use cuda_system::raw::{Library, sys};
use cuda_system::{Details, Monitor, SnapshotOptions, System};
use gpu_check::{Report, Workload, program, python_peer, race, shown};

/// The driver calls that a repeated default snapshot of the first GPU needs, and nothing else.
fn bare(nvml: &sys::NvmlLib) {
    macro_rules! call {
        ($function:ident($($arg:expr),*)) => {
            // SAFETY: the handle is live, and each pointer is to a local of the right type and size.
            black_box(unsafe { nvml.$function($($arg),*) })
        };
    }
    let (mut gpu, mut small, mut large) = (std::ptr::null_mut(), 0, 0);
    // SAFETY: these are plain C structs.
    let (mut rates, mut memory, mut heat, mut rows): (
        _,
        sys::nvmlMemory_v2_t,
        sys::nvmlTemperature_t,
        [sys::nvmlProcessInfo_t; 64],
    ) = unsafe { zeroed() };
    memory.version = size_of_val(&memory) as u32 | 2 << 24;
    heat.version = size_of_val(&heat) as u32 | 1 << 24;
    call!(nvmlDeviceGetCount_v2(&mut small));
    call!(nvmlDeviceGetHandleByIndex_v2(0, &mut gpu));
    call!(nvmlDeviceGetUtilizationRates(gpu, &mut rates));
    call!(nvmlDeviceGetMemoryInfo_v2(gpu, &mut memory));
    call!(nvmlDeviceGetTemperatureV(gpu, &mut heat));
    call!(nvmlDeviceGetPowerUsage(gpu, &mut small));
    call!(nvmlDeviceGetEnforcedPowerLimit(gpu, &mut small));
    call!(nvmlDeviceGetClockInfo(gpu, 1, &mut small));
    call!(nvmlDeviceGetClockInfo(gpu, 2, &mut small));
    call!(nvmlDeviceGetCurrentClocksEventReasons(gpu, &mut large));
    call!(nvmlDeviceGetPerformanceState(gpu, &mut small));
    call!(nvmlDeviceGetTotalEccErrors(gpu, 0, 0, &mut large));
    call!(nvmlDeviceGetTotalEccErrors(gpu, 1, 0, &mut large));
    call!(nvmlDeviceGetGraphicsRunningProcesses_v3(gpu, &mut 48, rows.as_mut_ptr()));
    call!(nvmlDeviceGetMPSComputeRunningProcesses_v3(gpu, &mut 48, rows.as_mut_ptr()));
    let mut count = 48;
    call!(nvmlDeviceGetComputeRunningProcesses_v3(gpu, &mut count, rows.as_mut_ptr()));
    for row in rows.iter().take(count as usize) {
        call!(nvmlSystemGetProcessName(row.pid, [0; 256].as_mut_ptr(), 256));
    }
}

/// Whether `bare` makes exactly a snapshot's calls, by the mock's log.
fn bare_is_fair() -> Result<bool> {
    let mock = nvml_mock::Mock::builtin("h100")?;
    let system = System::from_library(mock.library())?;
    let calls_of = |work: &dyn Fn()| {
        work();
        let mut calls: Vec<_> = mock.take_calls().iter().map(|call| call.function).collect();
        calls.sort_unstable();
        calls
    };
    let [_first, repeated] = [(); 2].map(|()| calls_of(&|| drop(system.snapshot())));
    Ok(repeated == calls_of(&|| bare(mock.library().sys())))
}

/// The least that a live view must do each second: the bare calls, and one for the processes' loads.
fn bare_each_second(nvml: &Library) -> Result<ExitCode> {
    let gpu = nvml.device_get_handle_by_index_v2(0)?;
    loop {
        let since = UNIX_EPOCH.elapsed()?.as_micros() as u64;
        println!("ready");
        std::thread::sleep(Duration::from_secs(1));
        bare(nvml.sys());
        black_box(gpu.get_processes_utilization_info(since, 128).ok());
    }
}

fn main() -> Result<ExitCode> {
    if let Some(mode) = std::env::args().nth(1) {
        let nvml = Library::open("libnvidia-ml.so.1")?;
        nvml.init_v2()?;
        bare(nvml.sys());
        return if mode == "bare" { Ok(ExitCode::SUCCESS) } else { bare_each_second(&nvml) };
    }
    let mut report = Report::default();
    report.check(bare_is_fair()?, "the bare calls are those of a repeated snapshot");
    let _jobs = Workload::several(8)?;
    let system = System::new()?;
    let nvml = system.raw()?;
    let take = |options: &SnapshotOptions| {
        let snapshot = system.snapshot_with(options);
        let named = snapshot.devices[0]
            .processes
            .value()
            .map(|rows| rows.iter().filter(|row| row.name().is_ok()).count());
        assert!(!snapshot.is_partial() && named == Some(8), "{snapshot:#?}");
    };

    let default = SnapshotOptions::new();
    let owners = default.clone().details(Details::new().user().container());
    let bounded = default.clone().timeout(Duration::from_secs(10));
    let [bare_time, default_time, owners_time, bounded_time] = race(
        100,
        [&mut || bare(nvml.sys()), &mut || take(&default), &mut || take(&owners), &mut || {
            take(&bounded)
        }],
    );
    println!(
        "     fields: memory, utilisation, temperature, power and limit, two clocks, clock events, P-state, ECC, 8 named processes"
    );
    let ratio = default_time / bare_time;
    report.check(
        ratio <= 1.25,
        format_args!(
            "default snapshot {}, bare calls {}: {ratio:.3}x (at most 1.25x)",
            shown(default_time),
            shown(bare_time)
        ),
    );
    let ratio = bounded_time / bare_time;
    let time = shown(bounded_time);
    report.check(ratio <= 1.4, format_args!("with a deadline {time}: {ratio:.3}x (at most 1.4x)"));

    let monitor = Monitor::builder().every(Duration::from_millis(10)).start()?;
    monitor.wait();
    let [latest] = race(100_000, [&mut || drop(black_box(monitor.latest()))]);
    let time = shown(latest);
    report.check(latest < 100e-9, format_args!("Monitor::latest {time} (under 100 ns)"));
    drop(monitor);

    let slow = default
        .details(Details::new().user().container().arguments().utilization())
        .fans()
        .max_clocks()
        .pcie_throughput();
    let [slow_time] = race(1, [&mut || take(&slow)]);
    let (nvitop, version) = python_peer(&["nvitop"])?;
    let ratio = nvitop / owners_time;
    let times = format!(
        "with user and container {}, nvitop {version} {}",
        shown(owners_time),
        shown(nvitop)
    );
    report.check(ratio >= 50.0, format_args!("{times}: {ratio:.0}x faster (at least 50x)"));
    println!(
        "     with arguments, process utilisation, fans, maximum clocks and PCIe throughput too {}: {:.2}x faster",
        shown(slow_time),
        nvitop / slow_time
    );

    let run = |command: &mut Command| {
        assert!(command.stdout(Stdio::null()).status().is_ok_and(|status| status.success()))
    };
    let (mut ours, mut theirs) = (program("cuda-system")?, Command::new("nvidia-smi"));
    let mut floor = program("bench-snapshot")?;
    floor.arg("bare");
    let [ours, theirs, floor] =
        race(4, [&mut || run(&mut ours), &mut || run(&mut theirs), &mut || run(&mut floor)]);
    println!(
        "     a program that only starts NVML and makes the bare calls {}: {:.2}x nvidia-smi",
        shown(floor),
        floor / theirs
    );
    let (time, ratio) = (shown(ours), ours / floor);
    report.check(ratio <= 1.1, format_args!("cold start {time}: {ratio:.3}x that (at most 1.10x)"));
    let (time, ratio) = (shown(theirs), ours / theirs);
    report.check(ratio < 1.0, format_args!("{ratio:.2}x nvidia-smi's {time} (less than 1x)"));
    Ok(report.finish())
}

#[test]
fn the_bare_calls_are_those_of_a_snapshot() {
    assert!(bare_is_fair().unwrap());
}
