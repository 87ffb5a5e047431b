//! One method is one call, and shows the driver as it is.

use nvml_mock::{Driver, Fault, Gpu, Mock, Process, Scenario};
use nvml_raw::ListVersion::{V1, V2, V3};
use nvml_raw::ProcessList::Compute;
use nvml_raw::{Library, Status, Tracker};

fn started(driver: Driver) -> (Mock, Library) {
    let gpu = (1..=3)
        .map(|pid| Process::new(pid, "python3").memory_bytes(7))
        .fold(Gpu::new("L4"), Gpu::process);
    let mock = Mock::new(Scenario::new().driver(driver).gpu(gpu)).unwrap();
    let nvml = mock.library();
    nvml.init_v2().unwrap();
    (mock, nvml)
}

#[test]
fn a_short_list_is_not_retried_and_says_what_it_needs() {
    let (mock, nvml) = started(Driver::default());
    let gpu = nvml.device_get_handle_by_index_v2(0).unwrap();
    mock.take_calls();
    for capacity in [0, 2] {
        let error = gpu.get_running_processes(Compute, V3, capacity).unwrap_err();
        assert_eq!((error.status(), error.needed()), (Status::INSUFFICIENT_SIZE, Some(3)));
    }
    assert_eq!(mock.calls().len(), 2);
}

#[test]
fn a_full_buffer_is_safe_with_every_record_size() {
    for (driver, version) in [
        ("440.33.01", V1),
        ("535.54.03", V1),
        ("535.54.03", V2),
        ("535.54.03", V3),
        ("580.65.06", V3),
    ] {
        let gpu = started(Driver::new(driver)).1.device_get_handle_by_index_v2(0).unwrap();
        let records = gpu.get_running_processes(Compute, version, 3).unwrap();
        let records: Vec<_> =
            records.iter().map(|r| (r.pid, r.used_gpu_memory, r.gpu_instance_id)).collect();
        assert_eq!(records, [1, 2, 3].map(|pid| (pid, 7, u32::MAX)), "{driver} {version:?}");
    }
}

#[test]
fn a_missing_symbol_is_an_error_and_nothing_is_tried_instead() {
    let (mock, nvml) = started(Driver::new("535.98"));
    let gpu = nvml.device_get_handle_by_index_v2(0).unwrap();
    mock.take_calls();
    let error = gpu.get_running_processes(Compute, V3, 8).unwrap_err();
    assert!(error.is_missing_symbol() && mock.calls().is_empty());
    assert_eq!(
        error.to_string(),
        "this NVML library has no nvmlDeviceGetComputeRunningProcesses_v3"
    );
}

#[test]
fn an_unknown_status_keeps_its_number() {
    let (mock, nvml) = started(Driver::default());
    mock.add_fault(Fault::status(Status::from_code(4242)));
    assert_eq!(
        nvml.device_get_count_v2().unwrap_err().to_string(),
        "nvmlDeviceGetCount_v2 returned status 4242"
    );
}

#[test]
fn a_name_is_cropped_as_the_driver_crops_it() {
    let (_, nvml) = started(Driver::default());
    assert_eq!(nvml.system_get_process_name(1, &mut [0; 4]).unwrap().as_bytes(), b"pyt");
    assert_eq!(
        nvml.system_get_process_name(1, &mut []).unwrap_err().status(),
        Status::INVALID_ARGUMENT
    );

    let (_, nvml) = started(Driver::default().omits_nul());
    assert_eq!(nvml.system_get_process_name(1, &mut [0; 4]).unwrap().as_bytes(), b"pyth");
    assert_eq!(nvml.system_get_process_name(1, &mut [b'x'; 16]).unwrap().as_bytes(), b"python3");
}

#[test]
fn a_tracker_sees_the_call_in_progress() {
    let (mock, nvml) = started(Driver::default());
    mock.add_fault(Fault::hang());
    mock.take_calls();
    let tracker = Tracker::new();
    std::thread::scope(|scope| {
        scope.spawn(|| tracker.track(|| nvml.device_get_count_v2()));
        while mock.calls().is_empty() {
            std::thread::yield_now();
        }
        let seen = tracker.current();
        mock.clear_faults();
        assert_eq!(seen, Some("nvmlDeviceGetCount_v2"));
    });
    assert_eq!(tracker.current(), None);
}

#[test]
fn each_mock_is_a_machine_of_its_own_and_gives_its_place_back() {
    let run = |thread: u32| {
        for _ in 0..50 {
            let nvml = Mock::new(Scenario::new().driver(Driver::new(format!("{thread}.0"))))
                .unwrap()
                .library();
            nvml.init_v2().unwrap();
            assert_eq!(
                nvml.system_get_driver_version().unwrap().decode().unwrap(),
                format!("{thread}.0")
            );
        }
    };
    std::thread::scope(|scope| {
        (600..604).for_each(|thread| drop(scope.spawn(move || run(thread))))
    });
}

#[test]
fn a_file_that_does_not_load_gives_the_loaders_reason() {
    let error = Library::open("/no/such/libnvidia-ml.so.1").unwrap_err();
    assert!(error.to_string().starts_with("cannot load /no/such/libnvidia-ml.so.1: "), "{error}");
}
