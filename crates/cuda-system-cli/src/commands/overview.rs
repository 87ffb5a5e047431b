//! `cuda-system`: the GPUs and who is using them.

use std::process::ExitCode;

use cuda_system::{Details, ErrorKind, Process, Snapshot};

use crate::args::Common;
use crate::output;
use crate::view::watch::{Frame, Watch};
use crate::view::{gpus, processes};

pub fn run(common: &Common, watch: Watch) -> anyhow::Result<ExitCode> {
    let system = common.system()?;
    let options = common.snapshot_options(&system)?.details(Details::new().user().container());
    watch.show(common.json, |room| {
        let snapshot = system.snapshot_with(&options);
        let lines =
            if common.json { vec![output::json(&snapshot)?] } else { lines(&snapshot, room) };
        let errors = errors(&snapshot);
        let status = if errors.is_empty() { ExitCode::SUCCESS } else { output::PARTIAL.into() };
        Ok(Frame { lines, errors, status })
    })
}

fn lines(snapshot: &Snapshot, room: Option<usize>) -> Vec<String> {
    let mut lines = vec![gpus::versions(snapshot), String::new()];
    if snapshot.devices.is_empty() {
        let state = if snapshot.is_partial() { "The GPUs cannot be counted" } else { "No GPUs" };
        lines.push(format!("{state}: try `cuda-system doctor`"));
        return lines;
    }
    lines.extend(gpus::table(snapshot).lines(room));
    lines.push(String::new());
    lines.extend(processes::lines(snapshot, |_| true, room));
    lines
}

pub fn errors(snapshot: &Snapshot) -> Vec<String> {
    let failures = snapshot.all_errors().map(|failure| failure.error.to_string());
    failures.chain(stuck_names(snapshot, |_| true)).collect()
}

/// A process may well have no name, but one that took too long is missing from the result.
pub fn stuck_names(
    snapshot: &Snapshot,
    wanted: impl Fn(&Process) -> bool,
) -> impl Iterator<Item = String> {
    let processes = snapshot.devices.iter().filter_map(|gpu| gpu.processes.value()).flatten();
    let errors = processes.filter(move |it| wanted(it)).filter_map(|process| process.name().err());
    errors.filter(|error| error.kind() == ErrorKind::Timeout).map(ToString::to_string)
}
