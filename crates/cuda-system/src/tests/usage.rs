//! Periods, the ledger and the names of pods.

use nvml_mock::{Host, MigSlice};

use super::*;
use crate::exec::driven;
use crate::usage::{Account, Job, Ledger, Owner};
use crate::{Details, Monitor};

const GIB: u64 = 1 << 30;
const ID: &str = "3f4e5d6c7b8a99887766554433221100ffeeddccbbaa00112233445566778801";
const POD_UID: &str = "0a1b2c3d-1111-2222-3333-444455556601";

fn options() -> SnapshotOptions {
    within(SECOND).energy().details(Details::new().user().container())
}

/// A ledger that is given a reading each second.
struct Books {
    mock: Mock,
    monitor: Monitor,
    ledger: Ledger,
}

impl Books {
    fn of(gpu: Gpu) -> Books {
        let mock = Mock::new(Scenario::new().gpu(gpu)).unwrap();
        let builder = Monitor::builder().driver(System::builder().library(mock.library()));
        let monitor =
            builder.options(options()).slow_every(SECOND).periods(SECOND).start().unwrap();
        let mut books = Books { mock, monitor, ledger: Ledger::new() };
        books.run(1);
        books
    }

    fn run(&mut self, readings: u32) {
        (0..readings).for_each(|_| self.ledger.add(&self.monitor.wait()));
    }

    fn user(&self, name: Option<&str>) -> Account {
        *self.ledger.users(0).find(|(owner, _)| owner.user.as_deref() == name).unwrap().1
    }
}

fn job(pid: u32, user: &str, gib: u64, percent: u32) -> Process {
    let process = Process::new(pid, "train").user(u32::from(user.as_bytes()[0]), user);
    let process = process.cgroup(format!("0::/system.slice/slurmstepd.scope/job_{pid}/step_0"));
    process.memory_bytes(gib * GIB).utilization_percent(percent)
}

#[track_caller]
fn assert_near(got: f64, want: f64) {
    assert!((got - want).abs() < 1e-6, "{got} is not {want}");
}

#[test]
fn busy_time_goes_by_load_and_idle_time_by_memory() {
    driven::run(|_| {
        let gpu = gpu_with([job(1, "ann", 1, 30), job(2, "ann", 1, 30), job(3, "bob", 6, 0)]);
        let mut books = Books::of(gpu.power_milliwatts(200_000));
        books.run(20);
        let (ann, bob) = (books.user(Some("ann")), books.user(Some("bob")));
        let seconds = ann.gpu_seconds + bob.gpu_seconds;
        assert!((18.0..=20.001).contains(&seconds), "{seconds}");
        assert_eq!((ann.processes, ann.memory_bytes, bob.load), (2, Some(2 * GIB), Some(0.0)));
        assert_near(ann.load.unwrap(), 0.6);
        assert_near(ann.busy_seconds.unwrap(), 0.6 * seconds);
        assert_near(ann.gpu_seconds, (0.6 + 0.4 * 0.25) * seconds);
        assert_near(bob.energy_joules, 0.4 * 0.75 * seconds * 200.0);
        assert_eq!(books.ledger.process_load(0, 2), Some(0.3));
        let jobs: Vec<_> = books.ledger.jobs(0).map(|(owner, _)| owner.job.clone()).collect();
        assert_eq!(jobs, [1, 2, 3].map(|number| Some(Job::Slurm(number))));
    });
}

#[test]
fn a_period_asks_for_the_loads_only_if_the_readings_do_not_cover_it() {
    for (interval, calls_per_reading) in [(SECOND, 1), (2 * SECOND, 2)] {
        driven::run(move |_| {
            let gpu = gpu_with([job(1, "ann", 1, 30), job(2, "bob", 1, 0)]);
            let mock = Mock::new(Scenario::new().gpu(gpu)).unwrap();
            let builder = Monitor::builder().driver(System::builder().library(mock.library()));
            let builder = builder.options(within(SECOND).details(Details::new().utilization()));
            let monitor = builder.every(interval).periods(2 * SECOND).start().unwrap();
            let calls_after = |readings| {
                (0..readings).for_each(|_| drop(monitor.wait()));
                // The period is read in the background.
                Watched::new(()).wait_until(Deadline::after(SECOND / 2), |()| false);
                let calls = mock.calls().into_iter();
                calls.filter(|it| it.function == "nvmlDeviceGetProcessesUtilizationInfo").count()
            };
            let before = calls_after(2);
            assert_eq!(calls_after(6) - before, 6 * calls_per_reading);
            let loads = monitor.wait().period(0).unwrap().process_gpu_percent.clone();
            assert_eq!(loads.unwrap()[0], (1, 30));
        });
    }
}

#[test]
fn slow_activity_can_be_left_out_and_the_rest_stays() {
    let mock = Mock::builtin("h100").unwrap();
    let builder = Monitor::builder().driver(System::builder().library(mock.library()));
    let builder = builder.on_demand().periods(Duration::MAX);
    let [whole, quick] = [builder.clone(), builder.without_slow_activity()].map(|builder| {
        builder.start().unwrap().latest_or_wait().period(0).unwrap().activity.unwrap()
    });
    assert!(whole.graphics_percent.is_some() && whole.memory_bandwidth_percent.is_some());
    let rest = crate::Activity { graphics_percent: None, memory_bandwidth_percent: None, ..whole };
    assert_eq!(quick, rest);
}

#[test]
fn loads_over_the_whole_are_scaled_down() {
    driven::run(|_| {
        let books = Books::of(gpu_with([job(1, "ann", 1, 90), job(2, "bob", 1, 60)]));
        assert_eq!([1, 2].map(|pid| books.ledger.process_load(0, pid)), [Some(0.6), Some(0.4)]);
    });
}

#[test]
fn a_mig_instance_counts_as_its_fraction_and_has_no_load() {
    driven::run(|_| {
        let slice = |id, gib| MigSlice::new("MIG", id).memory_bytes(gib * GIB);
        let gpu = Gpu::new("H100").memory_bytes(80 * GIB).power_milliwatts(100_000);
        let gpu = gpu.mig_slice(slice(1, 20).process(job(1, "ann", 1, 0))).mig_slice(slice(2, 40));
        let mut books = Books::of(gpu);
        books.run(10);
        let (ann, nobody) = (books.user(Some("ann")), books.user(None));
        assert!(ann.energy_joules > 0.0);
        assert_near(nobody.energy_joules, 3.0 * ann.energy_joules);
        assert_eq!((ann.load, ann.busy_seconds, nobody.gpu_seconds), (None, None, 0.0));
    });
}

#[test]
fn under_churn_the_accounts_are_bounded_and_add_up_to_the_energy_counter() {
    driven::run(|_| {
        let mut books = Books::of(gpu_with([job(1, "ann", 1, 10)]).energy_millijoules(0));
        for pid in 2..200 {
            books.mock.add_process(0, job(pid, "bob", u64::from(pid % 5), pid * 37 % 90));
            books.mock.update_gpu(0, |gpu| gpu.energy_millijoules(u64::from(pid) * 1000));
            books.run(1);
            books.mock.remove_process(pid);
        }
        books.run(3);
        let energy = |(_, account): (&Owner, &Account)| account.energy_joules;
        assert_near(books.ledger.users(0).map(energy).sum(), 199.0);
        assert_near(books.ledger.jobs(0).map(energy).sum(), 199.0);
        assert_eq!(books.ledger.jobs(0).count(), 129);
        assert_eq!(books.ledger.jobs(0).filter(|(owner, _)| owner.is_overflow).count(), 1);

        books.run(300);
        assert_eq!((books.ledger.users(0).count(), books.ledger.jobs(0).count()), (1, 1));
    });
}

#[test]
fn a_stale_value_is_never_shown() {
    driven::run(|clock| {
        let mock = Mock::new(Scenario::new().gpu(gpu_with([job(1, "ann", 1, 10)]))).unwrap();
        let builder = Monitor::builder().driver(System::builder().library(mock.library()));
        let builder = builder.options(options()).slow_every(5 * SECOND).periods(5 * SECOND);
        let (rare, ticking) = (builder.clone().on_demand(), builder.on_demand_or_after(2 * SECOND));
        let (rare, ticking) = (rare.start().unwrap(), ticking.start().unwrap());
        clock.sleep(SECOND);
        mock.update_gpu(0, |gpu| gpu.energy_millijoules(7));
        mock.add_process(0, job(2, "bob", 1, 20));
        clock.sleep(20 * SECOND);
        for reading in [rare.refresh(SECOND).unwrap(), ticking.latest().unwrap()] {
            assert_eq!(reading.devices[0].energy_millijoules.value(), Some(&7));
            assert_eq!(
                reading.period(0).unwrap().process_gpu_percent,
                Some(vec![(1, 10), (2, 20)])
            );
        }

        hang(clock, |step, _| step.contains("Process") && step.contains("Utilization"));
        clock.sleep(20 * SECOND);
        let period = ticking.latest().unwrap().period(0).cloned().unwrap();
        assert_eq!((period.process_gpu_percent, period.errors.len()), (None, 1));
    });
}

fn in_pod(files: &[String]) -> System {
    let process = Process::new(1, "train").cgroup(format!("0::/kubepods/pod{POD_UID}/{ID}"));
    let host = files.iter().fold(Host::new(), |host, file| host.file(file, ""));
    start(Scenario::new().host(host).gpu(gpu_with([process]))).1
}

/// The process's name, and its namespace, pod and container.
fn names(system: &System) -> String {
    let snapshot = system.snapshot_with(&options());
    let process = &snapshot.devices[0].processes.value().unwrap()[0];
    let it = process.container().unwrap().clone();
    let names = [it.namespace, it.pod, it.name].map(|name| name.unwrap_or("?".into()));
    format!("{} {}", process.name().unwrap(), names.join(" "))
}

#[test]
fn a_pod_is_named_by_its_link_or_else_by_its_folder() {
    let link = |id: &str| format!("/var/log/containers/web-0.a_ml-team_side-car-{id}.log");
    let folder = |uid: &str| format!("/var/log/pods/ml-team_web-0.a_{uid}/side-car/0.log");
    for (files, expected) in [
        (vec![link(ID), link(&ID.replace('3', "4"))], "train ml-team web-0.a side-car"),
        (vec![link(&ID[..20]), folder(POD_UID)], "train ml-team web-0.a ?"),
        (vec![folder(&POD_UID.replace('-', ""))], "train ml-team web-0.a ?"),
        (vec![folder("other"), format!("/var/log/containers/-{ID}.log")], "train ? ? ?"),
        (vec![], "train ? ? ?"),
    ] {
        driven::run(move |_| assert_eq!(names(&in_pod(&files)), expected));
    }
}

#[test]
fn a_log_folder_that_hangs_costs_only_the_names_of_pods() {
    driven::run(|clock| {
        let system = in_pod(&[format!("/var/log/containers/a_b_c-{ID}.log")]);
        hang(clock, |step, _| step.contains("/var/log"));
        assert_eq!(names(&system), "train ? ? ?");
    });
}
