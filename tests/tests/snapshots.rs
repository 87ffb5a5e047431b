//! Snapshots, and the drivers that they must survive.

use cuda_system::{ErrorKind, Field, Health, SnapshotOptions, System};
use end_to_end::{AMPLE, builtin, gpu_with, one_gpu, start};
use nvml_mock::{Driver, Fault, Gpu, Mock, Process, Scenario, Status};
use serde_json::json;

fn three_gpus() -> Scenario {
    builtin("h100").gpu(Gpu::new("Second").uuid("GPU-2222")).gpu(Gpu::new("Third").uuid("GPU-3333"))
}

#[test]
fn the_json_has_the_fixed_names() {
    let (_, system) = start(
        one_gpu([Process::new(1, "job")])
            .gpu(Gpu::new("Lost"))
            .fault(Fault::status(Status::GPU_IS_LOST).gpu(1)),
    );
    let json = serde_json::to_value(system.snapshot()).unwrap();
    let (gpu, lost) = (&json["devices"][0], &json["devices"][1]);
    assert_eq!(
        (&gpu["index"], &gpu["name"], &gpu["errors"]),
        (&json!(0), &json!("NVIDIA Test"), &json!([]))
    );
    assert_eq!(
        (&gpu["memory"]["total_bytes"], &gpu["memory"]["used_bytes"]),
        (&json!(16u64 << 30), &json!(0))
    );
    let process = gpu["processes"][0].as_object().unwrap();
    assert_eq!(
        [&process["pid"], &process["name"], &process["used_memory_bytes"]],
        [&json!(1), &json!("job"), &json!(null)]
    );
    assert_eq!(
        (&lost["index"], &lost["processes"], &lost["errors"][0]["kind"]),
        (&json!(1), &json!(null), &json!("gpu_lost"))
    );
}

#[test]
fn a_dead_gpu_keeps_its_place_and_its_handle_is_never_used() {
    for status in [Status::UNKNOWN, Status::GPU_IS_LOST] {
        let (mock, system) = start(three_gpus());
        system.snapshot();
        mock.add_fault(Fault::status(status).gpu(1));
        mock.take_calls();

        let snapshot = system.snapshot();
        let health: Vec<_> = snapshot.devices.iter().map(|gpu| (gpu.index, gpu.health)).collect();
        assert_eq!(health, [(0, Health::Ok), (1, Health::Lost), (2, Health::Ok)]);
        assert_eq!(
            (snapshot.devices[1].uuid.value().unwrap().as_str(), snapshot.all_errors().count()),
            ("GPU-2222", 1)
        );
        let about_it: Vec<_> = mock
            .calls()
            .into_iter()
            .filter(|call| call.gpu == Some(1))
            .map(|call| call.function)
            .collect();
        assert_eq!(about_it, ["nvmlDeviceGetHandleByIndex_v2"]);
        assert_eq!(
            system.devices().unwrap().iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false, true]
        );
    }
}

#[test]
fn a_uuid_is_found_even_if_a_lost_gpu_breaks_the_drivers_lookup() {
    let lookup = Fault::status(Status::GPU_IS_LOST).function("nvmlDeviceGetHandleByUUID");
    let (_, system) =
        start(three_gpus().fault(Fault::status(Status::UNKNOWN).gpu(1)).fault(lookup));
    assert_eq!(system.find_device("GPU-3333").unwrap().index(), 2);
    assert_eq!(system.find_device("GPU-2222").unwrap_err().kind(), ErrorKind::GpuLost);
}

#[test]
fn what_is_no_gpu_gets_an_error_that_says_so() {
    let (_, system) = start(three_gpus());
    for (text, kind) in [
        ("3", ErrorKind::NotFound),
        ("GPU-9", ErrorKind::NotFound),
        ("ff:00.0", ErrorKind::NotFound),
    ] {
        assert_eq!(system.find_device(text).unwrap_err().kind(), kind, "{text}");
    }
    for text in ["", "-1", "first", "GPU-", "GPU-\0", "1:2", "zz:00.0"] {
        assert_eq!(
            system.find_device(text).unwrap_err().kind(),
            ErrorKind::InvalidInput,
            "{text:?}"
        );
    }
}

#[test]
fn unsupported_differs_from_failed_and_each_stays_with_its_field() {
    let power = Fault::status(Status::from_code(4242)).function("nvmlDeviceGetPowerUsage");
    let limit = Fault::status(Status::NOT_SUPPORTED).function("nvmlDeviceGetEnforcedPowerLimit");
    let gpu = start(builtin("h100").fault(power).fault(limit)).1.snapshot().devices.remove(0);
    assert_eq!(gpu.power_milliwatts.error().unwrap().status().unwrap().code(), 4242);
    assert!(
        gpu.power_limit_milliwatts.is_unsupported()
            && gpu.unsupported.contains(&"power_limit_milliwatts")
    );
    assert_eq!(
        gpu.errors.iter().map(|error| error.field).collect::<Vec<_>>(),
        [Some("power_milliwatts")]
    );
    assert_eq!((gpu.health, gpu.temperature_celsius.value()), (Health::Degraded, Some(&42)));
}

#[test]
fn rows_survive_the_failure_of_another_list() {
    let fault = Fault::status(Status::UNKNOWN).function("nvmlDeviceGetGraphicsRunningProcesses");
    let gpu = start(builtin("h100").fault(fault)).1.snapshot().devices.remove(0);
    assert_eq!((gpu.processes.value().unwrap().len(), gpu.errors[0].field), (3, Some("processes")));
}

#[test]
fn chosen_gpus_are_the_only_ones_touched() {
    for name in ["h100", "wsl"] {
        let second =
            gpu_with([Process::new(70, "job")]).uuid("GPU-2222").bus_id("00000000:3B:00.0");
        let (mock, system) = start(builtin(name).gpu(second));
        for options in [SnapshotOptions::new(), SnapshotOptions::new().timeout(AMPLE)] {
            let chosen =
                ["1", "GPU-2222", "3b:00.0"].map(|text| system.find_device(text).unwrap().index());
            let snapshot = system.snapshot_with(&options.devices(chosen));
            assert!(
                snapshot
                    .devices
                    .iter()
                    .all(|gpu| gpu.processes.value().unwrap()[0].name().unwrap() == "job")
            );
        }
        assert!(mock.calls().iter().all(|call| call.gpu != Some(0)));
    }
}

#[test]
fn facts_are_read_once_and_slow_queries_only_on_request() {
    let (mock, system) = start(builtin("h100"));
    let asked = |options| {
        system.snapshot_with(&options);
        mock.take_calls().iter().map(|call| call.function).collect::<Vec<_>>().join(" ")
    };
    let (first, second) = (asked(SnapshotOptions::new()), asked(SnapshotOptions::new()));
    for fact in [
        "DeviceGetName",
        "GetUUID",
        "GetPciInfo",
        "GetBrand",
        "GetDriverVersion",
        "GetCudaDriverVersion",
    ] {
        assert!(first.contains(fact) && !second.contains(fact), "{fact}");
    }
    let all = asked(
        SnapshotOptions::new()
            .max_clocks()
            .energy()
            .pcie_throughput()
            .details(cuda_system::Details::new().utilization()),
    );
    for slow in ["MaxClockInfo", "TotalEnergy", "PcieThroughput", "ProcessUtilization"] {
        assert!(all.contains(slow) && !first.contains(slow), "{slow}");
    }
    assert!(!asked(SnapshotOptions::new().without_processes()).contains("Process"));
}

#[test]
fn an_old_driver_answers_through_the_older_calls() {
    let (_, new) = start(builtin("h100"));
    let (_, old) = start(builtin("h100").driver(Driver::new("440.33.01")));
    let (new, old) = (new.snapshot().devices.remove(0), old.snapshot().devices.remove(0));
    assert_eq!((old.unsupported.len(), old.errors.len()), (new.unsupported.len(), 0), "{old:#?}");
    assert_eq!(old.temperature_celsius.value(), new.temperature_celsius.value());
    let (new, old) = (new.memory.value().unwrap(), old.memory.value().unwrap());
    assert_eq!((old.free_bytes, old.reserved_bytes), (new.free_bytes, None));
}

#[test]
fn a_scrambled_gpu_name_is_readable() {
    for name in ["NVIDIA GeForce RTX 4090", "NVIDIA GeForce RTX 3080 Ti"] {
        let (_, system) = start(
            Scenario::new().driver(Driver::new("555.85").scrambles_gpu_names()).gpu(Gpu::new(name)),
        );
        let gpu = system.device(0).unwrap();
        assert_eq!(gpu.raw().unwrap().get_name().unwrap().as_bytes()[0], 0xf8);
        assert_eq!(gpu.name().unwrap(), name);
    }
}

#[test]
fn unified_memory_is_shared_with_the_host_and_no_error() {
    let refused = |function| Fault::status(Status::NOT_SUPPORTED).function(function);
    let scenario =
        one_gpu([Process::new(1, "job").memory_bytes(9)]).fault(refused("nvmlDeviceGetMemoryInfo"));
    let (_, system) = start(
        scenario.fault(refused("nvmlDeviceGetPciInfo")).fault(refused("nvmlDeviceGetPciInfoExt")),
    );
    let snapshot = system.snapshot();
    let (gpu, memory) = (&snapshot.devices[0], snapshot.devices[0].memory.value().unwrap());
    assert!(memory.shared_with_host && memory.total_bytes.is_none() && !snapshot.is_partial());
    assert!(matches!(gpu.bus_id, Field::Unsupported));
    assert_eq!(gpu.processes.value().unwrap()[0].used_memory_bytes(), Some(9));
    assert_eq!(system.visible_devices_with(Some("0"), Default::default()).unwrap().len(), 1);
}

#[test]
fn a_failed_start_gives_both_versions_or_the_remedy() {
    let failure =
        |scenario| System::from_library(Mock::new(scenario).unwrap().library()).unwrap_err();
    let error = failure(
        builtin("h100").driver(Driver::new("580.95.05").kernel_module_version("570.86.10")),
    );
    assert_eq!(error.kind(), ErrorKind::VersionMismatch);
    assert!(
        error.to_string().contains("library is 580.95.05 and the kernel module 570.86.10: reboot"),
        "{error}"
    );

    let error = failure(builtin("h100").fault(Fault::status(Status::UNKNOWN)));
    assert!(error.to_string().contains("restart the container"), "{error}");
}

#[test]
fn a_gpu_that_gives_no_reading_is_not_merely_degraded() {
    for (status, health) in
        [(Status::UNKNOWN, Health::Lost), (Status::NO_PERMISSION, Health::Unavailable)]
    {
        let (mock, system) = start(builtin("h100"));
        system.snapshot();
        // Its handle is still given out.
        mock.add_fault(Fault::status(status).gpu(0).after(1));
        assert_eq!(system.snapshot().devices[0].health, health);
        let gpu = &system.snapshot().devices[0];
        assert_eq!((gpu.health, gpu.bus_id.value().is_some()), (health, true));
    }
    let lost = Fault::status(Status::GPU_IS_LOST).function("nvmlDeviceGetGraphicsRunningProcesses");
    assert_eq!(start(builtin("h100").fault(lost)).1.snapshot().devices[0].health, Health::Lost);
}

#[test]
fn repairs_are_read_on_request() {
    let gpu = Gpu::new("A100")
        .answer("nvmlDeviceGetFieldValues(230)", 4)
        .answer("nvmlDeviceGetRemappedRows", [0, 1, 1, 0]);
    let (_, system) = start(Scenario::new().gpu(gpu));
    assert!(system.snapshot().devices[0].recovery_action.value().is_none());
    let gpu = &system.snapshot_with(&SnapshotOptions::new().repairs()).devices[0];
    assert_eq!(gpu.recovery_action.value(), Some(&cuda_system::RecoveryAction::DrainAndReset));
    assert!(gpu.remapped_rows.value().unwrap().pending);
}
