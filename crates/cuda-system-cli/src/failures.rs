//! What makes a result partial.

use cuda_system::{Error, ErrorKind, Process, Snapshot};

/// A sentence for everything that is missing from a snapshot.
pub fn all(snapshot: &Snapshot) -> Vec<String> {
    let failures = snapshot.all_errors().map(|failure| &failure.error);
    let names = stuck_names(snapshot).map(|(_, error)| error);
    failures.chain(names).map(Error::to_string).collect()
}

/// A process may well have no name, but one that took too long is missing from the result.
pub fn stuck_name(process: &Process) -> Option<&Error> {
    process.name().err().filter(|error| error.kind() == ErrorKind::Timeout)
}

pub fn stuck_names(snapshot: &Snapshot) -> impl Iterator<Item = (&Process, &Error)> {
    let processes = snapshot.devices.iter().filter_map(|gpu| gpu.processes.value()).flatten();
    processes.filter_map(|process| Some((process, stuck_name(process)?)))
}
