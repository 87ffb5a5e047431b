//! Drivers that hang.

use std::time::Duration;

use cuda_system::{Details, ErrorKind, Health, SnapshotOptions, System};
use end_to_end::{AMPLE, builtin, gpu_with, one_gpu, short, start, wait_until};
use nvml_mock::{Fault, Mock, Process, Scenario};

const LIST: &str = "nvmlDeviceGetComputeRunningProcesses_v3";

fn within(timeout: Duration) -> SnapshotOptions {
    SnapshotOptions::new().timeout(timeout)
}

fn count(mock: &Mock, function: &str) -> usize {
    mock.calls().iter().filter(|call| call.function == function).count()
}

#[test]
fn a_hung_gpu_costs_the_others_nothing_and_comes_back() {
    for name in ["h100", "wsl"] {
        let scenario = builtin(name).gpu(gpu_with([Process::new(70, "second")]));
        let (mock, system) = start(scenario.fault(Fault::hang().gpu(0).function(LIST)));
        for _ in 0..2 {
            let snapshot = system.snapshot_with(&within(short()));
            let [hung, healthy] = &snapshot.devices[..] else { panic!("{snapshot:#?}") };
            assert_eq!((hung.health, healthy.health), (Health::Hung, Health::Ok), "{snapshot:#?}");
            assert_eq!(healthy.processes.value().unwrap()[0].name().unwrap(), "second");
            assert!(hung.uuid.value().is_some() && hung.processes.value().is_none());
            let [failure] = &hung.errors[..] else { panic!("{snapshot:#?}") };
            assert_eq!(
                (failure.error.kind(), failure.error.function()),
                (ErrorKind::Timeout, Some(LIST))
            );
        }
        mock.clear_faults();
        assert!(!system.snapshot_with(&within(AMPLE)).is_partial());
    }
}

#[test]
fn what_a_gpu_answered_before_it_hung_is_kept() {
    let (mock, system) =
        start(builtin("h100").fault(Fault::hang().function("nvmlDeviceGetPowerUsage")));
    let gpu = &system.snapshot_with(&within(short())).devices[0];
    assert!(gpu.memory.value().is_some() && gpu.power_milliwatts.error().is_some());
    assert!(matches!(gpu.energy_millijoules, cuda_system::Field::NotRequested));
    mock.clear_faults();
}

#[test]
#[cfg(target_os = "linux")]
fn a_thousand_polls_of_a_hung_gpu_keep_a_few_threads() {
    let body = || {
        let (mock, system) =
            start(builtin("h100").gpu(gpu_with([])).fault(Fault::hang().gpu(0).function(LIST)));
        let threads = || std::fs::read_dir("/proc/self/task").unwrap().count();
        let before = threads();
        system.snapshot_with(&within(short()));
        for _ in 0..1000 {
            system.snapshot_with(&within(Duration::from_millis(1)));
        }
        // One each for the count, the versions and the two GPUs.
        assert!(threads() - before <= 4, "{before} threads became {}", threads());
        assert_eq!(
            mock.calls().iter().filter(|call| call.function == LIST && call.gpu == Some(0)).count(),
            1
        );
        mock.clear_faults();
        assert!(!system.snapshot_with(&within(AMPLE)).is_partial());
    };
    end_to_end::in_fresh_process(|_| {}, body);
}

#[test]
fn a_start_that_hangs_is_named_and_keeps_one_thread() {
    let mock = Mock::new(builtin("h100").fault(Fault::hang().function("nvmlInit"))).unwrap();
    let try_start = |timeout| System::builder().library(mock.library()).build_within(timeout);
    assert_eq!(try_start(short()).unwrap_err().function(), Some("nvmlInit_v2"));
    for _ in 0..20 {
        assert_eq!(
            try_start(Duration::from_millis(1)).unwrap_err().function(),
            Some("nvmlInit_v2")
        );
    }
    assert_eq!(count(&mock, "nvmlInit_v2"), 1);

    mock.clear_faults();
    let system = try_start(AMPLE).unwrap();
    wait_until(|| mock.open_sessions() == 1);
    assert_eq!(system.device_count().unwrap(), 1);
}

#[test]
fn a_driver_that_hangs_everywhere_gives_errors_and_a_drop_that_returns() {
    let (mock, system) = start(builtin("h100"));
    mock.add_fault(Fault::hang());
    let snapshot = system.snapshot_with(&within(short()));
    assert_eq!(snapshot.errors[0].error.function(), Some("nvmlDeviceGetCount_v2"));
    let error = system.process_name_within(644, short()).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!("process 644: nvmlSystemGetProcessName did not return within {:?}", short())
    );

    drop(system);
    assert_eq!(count(&mock, "nvmlShutdown"), 0, "it must wait for the stuck calls");
    mock.clear_faults();
    wait_until(|| mock.open_sessions() == 0);
}

#[test]
fn a_shutdown_that_hangs_does_not_hang_the_drop() {
    let (mock, system) = start(builtin("h100").fault(Fault::hang().function("nvmlShutdown")));
    system.process_name_within(644, AMPLE).unwrap();
    drop(system);
    mock.clear_faults();
    wait_until(|| mock.open_sessions() == 0);
}

#[test]
fn a_process_stuck_in_teardown_loses_only_its_name() {
    let processes =
        [Process::new(1, "stuck").user(5, "owner").memory_bytes(9), Process::new(2, "fine")];
    for fault in [Fault::hang().pid(1), Fault::hang().file("/proc/1/cmdline")] {
        let (mock, system) = start(one_gpu(processes.clone()).fault(fault));
        for _ in 0..2 {
            let options = within(2 * short()).details(Details::new().user().arguments());
            let snapshot = system.snapshot_with(&options);
            let rows = snapshot.devices[0].processes.value().unwrap();
            let error = rows[0].name().unwrap_err().to_string();
            assert!(
                error.contains("nvmlSystemGetProcessName did not")
                    || error.contains("cmdline did not"),
                "{error}"
            );
            assert_eq!((rows[0].used_memory_bytes(), rows[0].user().unwrap().uid), (Some(9), 5));
            assert_eq!((rows[1].name().unwrap(), snapshot.devices[0].health), ("fine", Health::Ok));
        }
        mock.clear_faults();
    }
}

#[test]
fn a_stuck_file_about_one_process_costs_only_that_row_its_details() {
    let processes = [Process::new(1, "stuck").memory_bytes(9), Process::new(2, "fine")];
    for file in ["status", "cgroup"] {
        let fault = Fault::hang().file(format!("/proc/1/{file}"));
        let (mock, system) = start(one_gpu(processes.clone()).fault(fault));
        let options = within(3 * short()).details(Details::new().user().container());
        let gpu = &system.snapshot_with(&options).devices[0];
        let rows = gpu.processes.value().unwrap();
        assert!(rows[0].name().unwrap_err().to_string().contains(file));
        assert_eq!((rows[0].used_memory_bytes(), rows[0].user()), (Some(9), None));
        assert_eq!((rows[1].name().unwrap(), gpu.health), ("fine", Health::Ok));
        mock.clear_faults();
    }
}

#[test]
fn lookups_of_ever_new_pids_keep_a_bounded_number_of_threads() {
    let (mock, system) =
        start(builtin("h100").fault(Fault::hang().function("nvmlSystemGetProcessName")));
    for pid in 0..200 {
        assert_eq!(
            system.process_name_within(pid, Duration::ZERO).unwrap_err().kind(),
            ErrorKind::Timeout
        );
    }
    wait_until(|| count(&mock, "nvmlSystemGetProcessName") >= 128);
    assert!(!system.device_within(0, AMPLE, |gpu| gpu.name()).unwrap().is_empty());
    assert_eq!(count(&mock, "nvmlSystemGetProcessName"), 128);
    let gpu = &system.snapshot_with(&within(AMPLE)).devices[0];
    assert_eq!(gpu.health, Health::Ok, "a GPU is not blamed for lookups that are stuck");
    let error = gpu.processes.value().unwrap()[0].name().unwrap_err().to_string();
    assert!(error.contains("128 other lookups"), "{error}");
    mock.clear_faults();
    assert_eq!(system.process_name_within(644, Duration::MAX).unwrap(), "/usr/bin/python3");
}

#[test]
fn a_panic_reaches_the_caller_and_frees_the_lane() {
    let (_, system) = start(builtin("h100"));
    let work = std::panic::AssertUnwindSafe(|| {
        system.device_within::<()>(0, AMPLE, |_| panic!("on purpose"))
    });
    assert_eq!(std::panic::catch_unwind(work).unwrap_err().downcast_ref(), Some(&"on purpose"));
    assert_eq!(system.device_within(0, AMPLE, |gpu| Ok(gpu.index())).unwrap(), 0);
}

#[test]
fn many_stuck_processes_cost_no_other_its_name() {
    let jobs = |pids: std::ops::Range<u32>| gpu_with(pids.map(|pid| Process::new(pid, "job")));
    let machine = Scenario::new().gpu(jobs(1..51)).gpu(jobs(100..120));
    let (mock, system) =
        start((1..41).map(|pid| Fault::hang().pid(pid)).fold(machine, Scenario::fault));
    system.snapshot_with(&within(2 * short()));
    // Each stuck process is known by now, or after one more poll on a busy machine.
    system.snapshot_with(&within(2 * short()));
    let snapshot = system.snapshot_with(&within(AMPLE));
    let named = |gpu: &cuda_system::DeviceSnapshot| {
        (gpu.health, gpu.processes.value().unwrap().iter().filter(|row| row.name().is_ok()).count())
    };
    assert_eq!(
        snapshot.devices.iter().map(named).collect::<Vec<_>>(),
        [(Health::Ok, 10), (Health::Ok, 20)]
    );
    mock.clear_faults();
}

#[test]
fn on_wsl_a_hung_gpu_hides_no_name_on_another() {
    let scenario = builtin("wsl").gpu(gpu_with([Process::new(70, "/bin/second")]));
    let (mock, system) = start(scenario.fault(Fault::hang().gpu(0).function(LIST)));
    for _ in 0..2 {
        assert_eq!(system.process_name_within(70, 4 * short()).unwrap(), "second");
    }
    let error = system.process_name_within(4242, short()).unwrap_err();
    assert_eq!((error.kind(), error.device_index()), (ErrorKind::Timeout, Some(0)));
    mock.clear_faults();
}

#[test]
fn a_callers_slow_work_does_not_make_a_gpu_look_hung() {
    let (_, system) = start(builtin("h100"));
    let inside =
        system.device_within(0, AMPLE, |gpu| Ok(gpu.system().snapshot_with(&within(AMPLE / 2))));
    assert_eq!(inside.unwrap().devices[0].health, Health::Ok);
}

#[test]
fn a_scope_reaches_into_a_deadline() {
    let (_, system) = start(builtin("h100"));
    let name = system.scope(|| system.within(AMPLE, |_| cuda_system::process_name(644)));
    assert_eq!(name.unwrap(), "/usr/bin/python3");
}
