//! A driver or a GPU that fails is a metric.

use nvml_mock::{Fault, Gpu, Scenario, Status};

use crate::support::Machine;

const HEALTH: &str = "cuda_gpu_health";

fn two_gpus(fault: Fault) -> Machine {
    Machine::of(&Scenario::new().gpu(Gpu::new("L4")).gpu(Gpu::new("L4")).fault(fault))
}

#[test]
fn printing_says_that_the_driver_is_down_and_fails() {
    let (status, page, stderr) = Machine::fixture("no-driver").once("");
    page.assert("cuda_driver_up", &[], &[0.0]);
    assert!(status == 1 && stderr.contains("DRIVER_NOT_LOADED"), "{stderr}");
}

#[test]
fn serving_says_that_the_driver_is_down_and_why() {
    let mut exporter = Machine::fixture("no-driver").serve("");
    exporter.log_after("DRIVER_NOT_LOADED");
    exporter.scrape().assert("cuda_driver_up", &[], &[0.0]);
}

#[test]
fn a_late_driver_is_picked_up() {
    let late = two_gpus(Fault::status(Status::DRIVER_NOT_LOADED).function("nvmlInit").times(2));
    let mut exporter = late.serve("");
    exporter.log_after("will keep trying");
    exporter.scrape_until("cuda_driver_up", &[], 1.0).assert("cuda_gpus", &[], &[2.0]);
}

#[test]
fn a_start_that_outlasts_the_timeout_still_succeeds() {
    let slow = two_gpus(Fault::delay(std::time::Duration::from_secs(1)).function("nvmlInit"));
    slow.serve("--timeout 300ms").scrape_until("cuda_driver_up", &[], 1.0);
}

#[test]
fn a_start_that_hangs_is_logged_and_fails_no_scrape() {
    let stuck = two_gpus(Fault::hang().function("nvmlInit"));
    let mut exporter = stuck.serve("--timeout 200ms");
    exporter.log_after("the driver has not started within 200ms");
    exporter.scrape().assert("cuda_driver_up", &[], &[0.0]);
}

#[test]
fn a_gpu_that_is_lost_keeps_its_labels() {
    let fault = Fault::status(Status::GPU_IS_LOST).gpu(1).function("nvmlDeviceGetMemoryInfo");
    let machine = two_gpus(fault.after(1));
    let mut exporter = machine.serve("");
    let page = exporter.scrape_until(HEALTH, &[r#"gpu="1",uuid="GPU-"#, "lost"], 1.0);
    page.assert(HEALTH, &[r#"state="ok""#], &[1.0, 0.0]);
    page.assert("cuda_gpu_memory_size_bytes", &[r#"gpu="1""#], &[]);
    exporter.log_after("GPU_IS_LOST");
    assert_eq!(two_gpus(Fault::status(Status::GPU_IS_LOST).gpu(1)).once("").0, 3);
}

#[test]
fn a_hung_gpu_fails_no_scrape_and_hides_no_other() {
    for machine in [Machine::fixture("hung"), two_gpus(Fault::hang().gpu(1))] {
        let exporter = machine.serve("--timeout 500ms");
        for _ in 0..3 {
            let page = exporter.scrape_until(HEALTH, &[r#"gpu="0""#, r#"state="ok""#], 1.0);
            page.assert(HEALTH, &[r#"gpu="1""#, "hung"], &[1.0]);
        }
    }
}

#[test]
fn xids_are_counted_for_their_gpu() {
    const COUNT: &str = "cuda_gpu_xid_errors_total";
    let exporter = Machine::fixture("xids").serve("");
    let page = exporter.scrape_until(COUNT, &[r#"gpu="1""#, r#"xid="48""#], 1.0);
    page.assert(COUNT, &[], &[2.0, 1.0]);
    let last = page.values("cuda_gpu_last_xid_timestamp_seconds", &[r#"xid="48""#])[0];
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
    assert!((now - 600.0..now + 1.0).contains(&last), "{last} at {now}");
    exporter.scrape_until("cuda_gpu_xid_listening", &[r#"gpu="0""#], 1.0);
}

#[test]
fn a_hung_gpu_hides_no_xid_of_another() {
    let scenario = Scenario::from_toml(include_str!("../scenarios/xids.toml")).unwrap();
    let machine = Machine::of(&scenario.fault(Fault::hang().gpu(0)));
    let exporter = machine.serve("--timeout 500ms");
    let page = exporter.scrape_until("cuda_gpu_xid_errors_total", &[r#"xid="48""#], 1.0);
    page.assert("cuda_gpu_xid_listening", &[], &[0.0, 1.0]);
}

#[test]
fn a_failure_of_the_machine_is_logged_once_and_so_is_its_end() {
    let fault = Fault::status(Status::UNKNOWN).function("nvmlSystemGetCudaDriverVersion");
    let machine = two_gpus(fault.times(4));
    let exporter = machine.serve("");
    exporter.scrape_until("cuda_driver_info", &["cuda_version"], 1.0);
    exporter.scrape();
    let log = exporter.whole_log();
    for once in ["nvmlSystemGetCudaDriverVersion", "work again"] {
        assert_eq!(log.matches(once).count(), 1, "{log}");
    }
}

#[test]
fn a_listener_that_fails_is_logged_once_and_so_is_its_return() {
    let fault = Fault::status(Status::NO_PERMISSION).gpu(1).function("nvmlDeviceRegisterEvents");
    let machine = two_gpus(fault.times(2));
    let mut exporter = machine.serve("");
    exporter.log_after("the Xids of GPU 1 are heard again");
    exporter.scrape_until("cuda_gpu_xid_listening", &[r#"gpu="1""#], 1.0);
    let log = exporter.whole_log();
    assert_eq!(log.matches("cannot hear the Xids of GPU 1").count(), 1, "{log}");
}

#[test]
fn gpus_that_cannot_be_counted_still_make_a_page() {
    let fault = Fault::status(Status::UNKNOWN).function("nvmlDeviceGetCount");
    let (status, page, _) = two_gpus(fault).once("");
    assert_eq!((status, page.values("cuda_driver_up", &[])), (1, vec![0.0]));
}

#[test]
fn a_chosen_gpu_that_is_lost_or_absent_hides_no_other() {
    let machine = Machine::builtin("lost-gpu");
    for (args, status, ok, missing) in [
        ("-g 0,0f:00.0", 3, &[1.0, 0.0][..], 0.0),
        ("-g 0,GPU-dead", 3, &[1.0, 0.0], 0.0),
        ("-g 0,3", 3, &[1.0], 1.0),
        ("-g 3", 1, &[], 1.0),
    ] {
        let (got, printed, stderr) = machine.once(args);
        assert!(got == status && stderr.contains("error: "), "{args}: {got} {stderr}");
        let mut exporter = machine.serve(args);
        exporter.log_after("will keep looking");
        for page in [printed, exporter.scrape_until("cuda_driver_up", &[], 1.0)] {
            page.assert(HEALTH, &[r#"state="ok""#], ok);
            page.assert("cuda_missing_gpus", &[], &[missing]);
        }
    }
}

#[test]
fn a_gpu_stands_in_for_a_chosen_one_only_until_it_answers() {
    let machine = two_gpus(Fault::status(Status::GPU_IS_LOST).gpu(1).times(3));
    let mut exporter = machine.serve("-g 0,GPU-dead");
    exporter.log_after("it may be GPU 1");
    exporter.scrape_until("cuda_missing_gpus", &[], 1.0).assert("cuda_gpus", &[], &[1.0]);
}
