//! A service that logs who takes and leaves each GPU: `cargo run --example gpu_log`.
#![allow(clippy::print_stdout)]

use std::collections::BTreeMap;
use std::time::Duration;

use cuda_system::{Details, Health, Process, SnapshotOptions, System};

#[derive(Default)]
struct Log {
    /// Each GPU's health, and its holders by PID, at the last poll.
    gpus: BTreeMap<u32, (Health, BTreeMap<u32, String>)>,
}

impl Log {
    /// A line for each change since the last poll.
    fn poll(&mut self, system: &System) -> Vec<String> {
        let options =
            SnapshotOptions::new().details(Details::new().user()).timeout(Duration::from_secs(5));
        let snapshot = system.snapshot_with(&options);
        let mut lines: Vec<_> = snapshot.errors.iter().map(ToString::to_string).collect();
        for gpu in &snapshot.devices {
            let (health, holders) = self.gpus.entry(gpu.index).or_default();
            if std::mem::replace(health, gpu.health) != gpu.health {
                lines.push(format!("GPU {} is {}", gpu.index, gpu.health));
            }
            // Without a list we know nothing, which is not the same as everyone having left.
            let Some(processes) = gpu.processes.value() else { continue };
            let now: BTreeMap<_, _> =
                processes.iter().map(|process| (process.pid(), describe(process))).collect();
            for (verb, from, to) in [("left", &*holders, &now), ("took", &now, &*holders)] {
                let changed = from.iter().filter(|(pid, _)| !to.contains_key(pid));
                lines.extend(changed.map(|(_, who)| format!("{who} {verb} GPU {}", gpu.index)));
            }
            *holders = now;
        }
        lines
    }
}

fn describe(process: &Process) -> String {
    let user = process.user().map_or("?".to_owned(), ToString::to_string);
    // `{:?}` keeps a name from forging log lines.
    format!("{:?} (pid {}, {user})", process.name_escaped().unwrap_or_default(), process.pid())
}

fn main() -> cuda_system::Result<()> {
    let system = System::builder().build_within(Duration::from_secs(30))?;
    let mut log = Log::default();
    loop {
        log.poll(&system).iter().for_each(|line| println!("{line}"));
        std::thread::sleep(Duration::from_secs(1));
    }
}

#[test]
fn logs_changes_and_takes_a_lost_gpu_for_no_departure() -> Result<(), Box<dyn std::error::Error>> {
    let mock = nvml_mock::Mock::builtin("h100")?;
    let (system, mut log) = (System::from_library(mock.library())?, Log::default());
    assert_eq!(log.poll(&system).len(), 3);

    mock.remove_process(644);
    assert_eq!(log.poll(&system), [r#""/usr/bin/python3" (pid 644, research) left GPU 0"#]);
    mock.add_fault(nvml_mock::Fault::status(nvml_mock::Status::GPU_IS_LOST).gpu(0));
    assert_eq!(log.poll(&system), ["GPU 0 is lost"]);
    Ok(())
}
