//! Picking GPUs.

use std::time::Duration;

use cuda_system::pick::PickOptions;
use cuda_system::{DeviceOrder, ErrorKind, Result};
use nvml_mock::{Answer, Fault, Gpu, Process, Scenario, Status};

use crate::start;

/// A GPU of 24 GiB whose UUID is `GPU-` and one digit.
fn gpu(number: u32) -> Gpu {
    Gpu::new("NVIDIA L4").uuid(format!("GPU-{number}")).memory_bytes(24 << 30)
}

fn holding(gpu: Gpu, gibibytes: u64) -> Gpu {
    gpu.process(Process::new(100 + gibibytes as u32, "train").memory_bytes(gibibytes << 30))
}

fn machine(gpus: impl IntoIterator<Item = Gpu>) -> Scenario {
    gpus.into_iter().fold(Scenario::new(), Scenario::gpu)
}

fn wanted(count: usize) -> PickOptions {
    PickOptions::new().count(count).visible(None, DeviceOrder::PciBusId)
}

fn indices(scenario: Scenario, options: PickOptions) -> Result<Vec<u32>> {
    Ok(start(scenario).1.pick(&options)?.iter().map(|picked| picked.index).collect())
}

#[test]
fn idle_comes_first_and_then_free_memory() {
    let small = gpu(2).memory_bytes(8 << 30);
    let machine = machine([holding(gpu(0), 9), holding(gpu(1), 1), small]);
    assert_eq!(indices(machine.clone(), wanted(1)), Ok(vec![2]));
    assert_eq!(indices(machine.clone(), wanted(2)), Ok(vec![1, 2]));
    assert_eq!(indices(machine.clone(), wanted(1).min_free_bytes(10 << 30)), Ok(vec![1]));
    let error = indices(machine, wanted(2).only_idle()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert!(error.to_string().ends_with("GPU 0 is in use; GPU 1 is in use"), "{error}");
}

#[test]
fn the_work_of_another_container_counts_as_use() {
    let loaded = gpu(1).answer("nvmlDeviceGetUtilizationRates", Answer::fields([("gpu", 80)]));
    let machine =
        machine([gpu(0).used_memory_bytes(5 << 30), loaded, gpu(2).memory_bytes(8 << 30)]);
    assert_eq!(indices(machine, wanted(1)), Ok(vec![2]));
}

#[test]
fn what_has_failed_or_is_closed_is_never_picked() {
    let machine = machine([
        gpu(0),
        gpu(1).answer("nvmlDeviceGetRemappedRows", [0, 1, 1, 0]),
        gpu(2).answer("nvmlDeviceGetComputeMode", 2),
        holding(gpu(3), 1).answer("nvmlDeviceGetComputeMode", 3),
        holding(gpu(4), 20),
    ]);
    let machine = machine.fault(Fault::status(Status::GPU_IS_LOST).gpu(0));
    assert_eq!(indices(machine.clone(), wanted(1)), Ok(vec![4]));
    let message = indices(machine, wanted(2)).unwrap_err().to_string();
    for reason in [
        "0 fails its check",
        "1 fails its check",
        "2 has the compute mode Prohibited",
        "3 is in exclusive use",
    ] {
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn linked_gpus_are_preferred_but_not_over_idle_ones() {
    let placed = |number| gpu(number).bus_id(format!("00000000:0{number}:00.0"));
    let linked = |number, peer: u32| {
        placed(number)
            .answer("nvmlDeviceGetFieldValues(91)", 1)
            .answer("nvmlDeviceGetNvLinkState", 1)
            .answer(
                "nvmlDeviceGetNvLinkRemotePciInfo_v2",
                Answer::fields([("busId", &*format!("00000000:0{peer}:00.0"))]),
            )
    };
    let with = |last| machine([placed(0), linked(1, 3), placed(2), last]);
    assert_eq!(indices(with(linked(3, 1)), wanted(2)), Ok(vec![1, 3]));
    assert_eq!(indices(with(holding(linked(3, 1), 1)), wanted(2)), Ok(vec![0, 1]));
}

#[test]
fn it_keeps_within_the_visible_devices() {
    let machine = machine([gpu(0), holding(gpu(1), 2), holding(gpu(2), 4)]);
    let within = |value, count| {
        let options = wanted(count).visible(Some(value), DeviceOrder::PciBusId);
        indices(machine.clone(), options.wait(Duration::MAX)).map_err(|error| error.kind())
    };
    let outside = wanted(1).gpus(["0"]).visible(Some("2"), DeviceOrder::PciBusId);
    let error = indices(machine.clone(), outside).unwrap_err();
    assert!(error.to_string().ends_with("CUDA_VISIBLE_DEVICES allows only GPU 2"), "{error}");
    assert_eq!([within("2,1", 1), within("GPU-2", 1)], [Ok(vec![1]), Ok(vec![2])]);
    assert_eq!(
        [within("", 1), within("1", 2)],
        [Err(ErrorKind::NotFound), Err(ErrorKind::NotFound)]
    );
}

#[test]
fn a_gpu_in_mig_mode_stands_for_its_slices() {
    let (_mock, system) = start(Scenario::builtin("mig").unwrap());
    let instances = |options| {
        let picked = system.pick(&options).unwrap();
        assert!(picked.iter().all(|it| it.uuid.starts_with("MIG-")));
        picked.iter().map(|it| it.mig_instance.unwrap().gpu_instance_id).collect::<Vec<_>>()
    };
    assert_eq!(instances(wanted(1).gpus(["0"])), [9]);
    assert_eq!(instances(wanted(2).gpus(["0"])), [2, 9]);

    let busier = system.pick(&wanted(2).gpus(["0"])).unwrap().remove(0).uuid.to_lowercase();
    assert_eq!(instances(wanted(1).gpus([&busier])), [2]);
    assert_eq!(instances(wanted(1).gpus([&busier, "0"])), [9]);
}

#[test]
fn a_gpu_whose_slices_cannot_be_listed_is_not_taken_for_a_whole_one() {
    let fault = Fault::status(Status::UNKNOWN).function("nvmlDeviceGetMaxMigDeviceCount");
    let error = indices(Scenario::builtin("mig").unwrap().fault(fault), wanted(1)).unwrap_err();
    assert!(error.to_string().contains("GPU 0 could not list its MIG slices"), "{error}");
}

#[test]
fn waiting_does_not_repeat_the_slow_check_of_the_inforom() {
    let (mock, system) = start(machine([holding(gpu(0), 9)]));
    let checks_in = |wait| {
        system.pick(&wanted(1).only_idle().wait(wait)).unwrap_err();
        mock.take_calls().iter().filter(|call| call.function.contains("Inforom")).count()
    };
    assert_eq!([Duration::ZERO, Duration::from_millis(200)].map(checks_in), [1, 1]);
}

#[test]
fn a_set_is_one_that_cuda_can_use() {
    let mig = || Scenario::builtin("mig").unwrap();
    let mixed = start(mig().gpu(gpu(7))).1.pick(&wanted(2)).unwrap();
    assert_eq!(mixed[0].mig_instance.is_some(), mixed[1].mig_instance.is_some());
    let old = mig().driver(nvml_mock::Driver::new("550.54.15"));
    let error = indices(old, wanted(2).gpus(["0"])).unwrap_err();
    assert!(error.to_string().contains("cannot use 2 of them together"), "{error}");
}
