//! `events`.

use nvml_mock::{Event, Fault, Gpu, Scenario};
use serde_json::{Value, json};

use crate::support::{Machine, TIMEOUT, h100};

const XID_AND_CLOCK: u64 = 0x18;

fn gpu() -> Gpu {
    Gpu::new("NVIDIA L4").answer("nvmlDeviceGetSupportedEventTypes", XID_AND_CLOCK)
}

/// Adds a GPU whose clock changes, and which then falls off the bus.
pub fn with_xid(scenario: Scenario) -> Scenario {
    scenario.gpu(gpu().event(Event::new(0x10, 0)).event(Event::xid(79)))
}

#[test]
fn each_event_is_a_line() {
    let outcome = Machine::new(with_xid(h100())).run("events --count 2");
    let lines: Vec<_> = outcome.out.lines().map(|line| line.split_once("Z  ").unwrap().1).collect();
    assert_eq!(lines, ["GPU 1  clock", "GPU 1  Xid 79: the GPU has fallen off the bus"]);
    assert_eq!((outcome.status, outcome.err.as_str()), (0, "watching GPU 0, 1\n"));
}

#[test]
fn a_kind_can_be_chosen_and_json_has_its_number() {
    let event = Machine::new(with_xid(h100())).json("events --kind xid -n 1");
    let fields = [&event["device_index"], &event["kind"], &event["xid"]["number"]];
    assert_eq!(fields.map(Value::clone), [json!(1), json!("xid"), json!(79)]);
    assert!(event["unix_time_ms"].is_u64());
}

#[test]
fn the_kernel_drivers_events_are_among_them() {
    let machine =
        Machine::new(h100().gpu(gpu().bus_id("00000000:3B:00.0").event(Event::driver_unbind())));
    assert!(machine.run("events -n 1").out.ends_with("GPU 00000000:3B:00.0  driver unbind\n"));
}

#[test]
fn a_duration_ends_a_quiet_watch() {
    let outcome = Machine::new(with_xid(h100())).run("events -g 0 --duration 50ms");
    assert_eq!((outcome.status, outcome.out.as_str()), (0, ""));
}

#[test]
fn a_hung_gpu_stops_no_others_events() {
    let machine = Machine::new(with_xid(h100()).fault(Fault::hang().gpu(0)));
    let outcome = machine.run(&format!("{TIMEOUT} events -n 2"));
    assert!(outcome.status == 3 && outcome.out.contains("Xid 79"), "{outcome:?}");
}

#[test]
fn a_wait_that_hangs_is_a_failure() {
    let machine = Machine::new(h100().fault(Fault::hang().function("nvmlEventSetWait")));
    let outcome = machine.run(&format!("{TIMEOUT} events"));
    assert!(outcome.status == 1 && outcome.err.contains("nvmlEventSetWait_v2"), "{outcome:?}");
}
