//! Any machine at all: no panic, no lost healthy GPU, no invented value.

use cuda_system::{Details, Field, Health, SnapshotOptions};
use end_to_end::{AMPLE, start};
use nvml_mock::{Driver, Fault, Gpu, Host, List, Process, ProcessState, Scenario, Status};
use proptest::collection::vec;
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Job {
    name: Vec<u8>,
    memory: Option<u64>,
    list: List,
    state: ProcessState,
}

#[derive(Clone, Debug)]
struct Card {
    total: u64,
    power: Option<u32>,
    jobs: Vec<Job>,
    /// The status of one function, or of them all.
    fault: Option<(Option<&'static str>, u32)>,
}

fn job() -> impl Strategy<Value = Job> {
    let name = prop_oneof![
        ".{0,30}".prop_map(|name| name.replace('\0', "").into_bytes()),
        vec(1..=255u8, 0..1500)
    ];
    let state = prop_oneof![4 => Just(ProcessState::Running), 1 => select(&[ProcessState::Zombie, ProcessState::Exited, ProcessState::Hidden])];
    (name, maybe(0..1u64 << 36), select(&[List::Compute, List::Graphics, List::Mps]), state)
        .prop_map(|(name, memory, list, state)| Job { name, memory, list, state })
}

fn card() -> impl Strategy<Value = Card> {
    let function = select(&[
        "nvmlDeviceGetHandleByIndex",
        "nvmlDeviceGetName",
        "nvmlDeviceGetMemoryInfo",
        "nvmlDeviceGetPowerUsage",
        "nvmlDeviceGetMaxMigDeviceCount",
        "nvmlDeviceGetComputeRunningProcesses",
        "nvmlDeviceGetGraphicsRunningProcesses",
    ]);
    let fault = (maybe(function), prop_oneof![1..32u32, Just(999), Just(15)]);
    (1..1u64 << 40, maybe(0..1_000_000u32), vec(job(), 0..6), maybe(fault))
        .prop_map(|(total, power, jobs, fault)| Card { total, power, jobs, fault })
}

fn pid(gpu: u32, job: u32) -> u32 {
    100 * gpu + job + 1
}

fn scenario(cards: &[Card], driver: &str, in_container: bool) -> Scenario {
    let host = if in_container { Host::new().pid_namespace() } else { Host::new() };
    let mut scenario = Scenario::new().driver(Driver::new(driver)).host(host);
    for (index, card) in (0..).zip(cards) {
        let mut gpu = Gpu::new(format!("Model {index}")).memory_bytes(card.total);
        if let Some(power) = card.power {
            gpu = gpu.power_milliwatts(power);
        }
        for (place, job) in (0..).zip(&card.jobs) {
            let pid = pid(index, place);
            let process = Process::new(pid, job.name.clone())
                .lists([job.list])
                .state(job.state)
                .user(pid, "someone");
            gpu = gpu.process(job.memory.into_iter().fold(process, Process::memory_bytes));
        }
        scenario = scenario.gpu(gpu);
        if let Some((function, code)) = card.fault {
            let fault = Fault::status(Status::from_code(code)).gpu(index);
            scenario = scenario.fault(function.into_iter().fold(fault, Fault::function));
        }
    }
    scenario
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 192, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn snapshots_tell_the_truth(
        cards in vec(card(), 0..5),
        driver in select(&["418.87.01", "470.82.01", "525.60.13", "535.54.03", "535.98", "550.54.15", "580.65.06", "900.1"]),
        in_container: bool,
        with_deadline: bool,
    ) {
        let scenario = scenario(&cards, driver, in_container);
        prop_assert_eq!(&Scenario::from_toml(&scenario.to_toml().unwrap()).unwrap(), &scenario);
        let options = SnapshotOptions::new().details(Details::new().user().container().arguments().utilization());
        let snapshot = start(scenario).1.snapshot_with(&if with_deadline { options.timeout(AMPLE) } else { options });
        prop_assert!(serde_json::to_string(&snapshot).is_ok());
        prop_assert_eq!(snapshot.devices.len(), cards.len());

        for ((index, card), gpu) in (0..).zip(&cards).zip(&snapshot.devices) {
            prop_assert_eq!(gpu.index, index);
            prop_assert_eq!(gpu.health == Health::Ok, gpu.errors.is_empty());
            if card.fault.is_none() {
                prop_assert_eq!(gpu.health, Health::Ok);
                prop_assert!(gpu.name.value().is_some() && gpu.memory.value().is_some());
                prop_assert_eq!(gpu.power_milliwatts.value(), card.power.as_ref());
                prop_assert_eq!(gpu.processes.value().map(Vec::len), Some(card.jobs.len()));
            }

            let model = format!("Model {index}");
            prop_assert!(gpu.name.value().is_none_or(|name| *name == model));
            prop_assert!(gpu.memory.value().and_then(|memory| memory.total_bytes).is_none_or(|total| total == card.total));
            prop_assert!(gpu.power_milliwatts.value().is_none_or(|&power| Some(power) == card.power));
            prop_assert!(!matches!(gpu.temperature_celsius, Field::Value(_) | Field::NotRequested));
            let computing = card.jobs.iter().any(|job| job.list == List::Compute);
            prop_assert!(!(computing && gpu.processes.value().is_some_and(Vec::is_empty)), "a busy GPU reads as idle");

            for row in gpu.processes.value().into_iter().flatten() {
                let job = &card.jobs[(row.pid() - pid(index, 0)) as usize];
                prop_assert_eq!(row.used_memory_bytes(), job.memory);
                prop_assert!(row.name_bytes().is_none_or(|name| name == job.name));
                prop_assert!(row.user().is_none_or(|user| user.uid == row.pid()));
                prop_assert!(in_container || row.name_bytes().is_some() == (job.state == ProcessState::Running));
            }
        }
    }
}
