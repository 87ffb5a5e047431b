//! `pick`. The library's own tests have the rules of the choice.

use std::time::Duration;

use nvml_mock::{Change, Gpu, Process, Scenario};
use serde_json::json;

use crate::support::{Machine, column, run};

/// Three GPUs of 24 GiB, of which a process holds most of the first.
fn three() -> Scenario {
    let gpu = |uuid| Gpu::new("NVIDIA L4").uuid(uuid).memory_bytes(24 << 30);
    let taken = gpu("GPU-a").process(Process::new(7, "train").memory_bytes(20 << 30));
    Scenario::new().gpu(taken).gpu(gpu("GPU-b")).gpu(gpu("GPU-c"))
}

#[test]
fn it_prints_uuids_with_commas() {
    let machine = Machine::new(three());
    assert_eq!(machine.run("pick").out, "GPU-b\n");
    assert_eq!(machine.run("pick -n 2 --min-free 20GiB").out, "GPU-b,GPU-c\n");
    assert_eq!(machine.run("pick -g 0,2").out, "GPU-c\n");
    assert_eq!(
        column(&machine.json("pick -n 3")["devices"], "is_idle"),
        json!([false, true, true])
    );
    assert_eq!(run(machine.command("pick").env("CUDA_VISIBLE_DEVICES", "0")).out, "GPU-a\n");
}

#[test]
fn too_few_give_status_1_the_reasons_and_nothing_on_stdout() {
    let machine = Machine::new(three());
    for args in ["--min-free 20GiB", "--idle", "--json --idle", "--idle --wait 10ms"] {
        let outcome = machine.run(&format!("pick -n 3 {args}"));
        assert_eq!((outcome.status, outcome.out.as_str()), (1, ""), "{args}");
        assert!(outcome.err.contains("(2 of the 3 wanted): GPU 0 "), "{outcome:?}");
    }
    // No wait would help with these.
    for (machine, args, reason) in [
        (&machine, "-n 4", "(3 of the 4 wanted)"),
        (&Machine::builtin("h100"), "--min-free 79.5GiB", "is too small, with room for 81079 MiB"),
        (&Machine::builtin("unified-memory"), "--min-free 1GiB", "does not report its free memory"),
    ] {
        let outcome = machine.run(&format!("pick {args} --wait"));
        assert_eq!((outcome.status, outcome.err.lines().count()), (1, 1), "{outcome:?}");
        assert!(outcome.err.contains(reason), "{outcome:?}");
    }
}

#[test]
fn it_waits_for_a_job_to_end() {
    let ends = three().at(Duration::from_millis(300), Change::gpu(0).end_process(7));
    let outcome = Machine::new(ends).run("pick -n 3 --idle --wait 1m");
    assert_eq!((outcome.status, outcome.out.as_str()), (0, "GPU-a,GPU-b,GPU-c\n"));
}

#[test]
fn it_waits_through_a_reload_of_the_driver() {
    let reloads = three().at(Duration::from_millis(1000), Change::new().reload());
    let outcome = Machine::new(reloads).run("pick -n 3 --idle --wait 1m");
    assert_eq!((outcome.status, outcome.out.as_str()), (0, "GPU-a,GPU-b,GPU-c\n"), "{outcome:?}");
}

#[test]
fn a_size_needs_its_unit() {
    for args in ["--min-free 20000", "--min-free lots", "-n 0"] {
        assert_eq!(Machine::builtin("h100").run(&format!("pick {args}")).status, 2, "{args}");
    }
}
