//! Records what the driver and the host know of each listed process.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use nvml_raw::{Host, Library};

use super::Recording;
use super::watch::{Job, watch};
use crate::scenario::Bytes;
use crate::{Fault, Process, ProcessState, Status};

/// Room for a name. A longer one is recorded cropped.
const NAME_BYTES: usize = 1 << 16;

#[derive(Clone)]
struct Notes {
    process: Process,
    fault: Option<Fault>,
}

#[derive(Clone)]
struct Context {
    library: Library,
    host: Arc<dyn Host>,
    in_namespace: bool,
    /// Whether the driver knows names without the caller's `/proc`, as on WSL and Windows.
    has_own_names: bool,
    has_proc: bool,
}

/// Fills in every process of the scenario, of which only the PIDs and the GPU's figures are known.
pub(super) fn describe_all(
    timeout: Duration,
    library: &Library,
    host: &Arc<dyn Host>,
    recording: &mut Recording,
) {
    let scenario = &mut recording.scenario;
    let has_proc = scenario.host.code_page.is_none();
    let context = Context {
        library: library.clone(),
        host: Arc::clone(host),
        in_namespace: scenario.host.pid_namespace,
        has_own_names: scenario.driver.name_cache || !has_proc,
        has_proc,
    };
    let pids: BTreeSet<_> =
        scenario.process_lists_mut().flatten().map(|process| process.pid).collect();
    let inputs = pids
        .into_iter()
        .map(|pid| (Notes { process: Process::new(pid, "unknown"), fault: None }, context.clone()));
    let mut described = HashMap::new();
    for (Notes { process, fault }, stuck) in watch(timeout, inputs, describe) {
        recording.scenario.faults.extend(fault);
        if let Some(call) = stuck {
            recording.hung(
                format_args!("process {}", process.pid),
                call,
                Fault::hang().pid(process.pid),
            );
        }
        described.insert(process.pid, process);
    }
    for process in recording.scenario.process_lists_mut().flatten() {
        if let Some(Process { name, uid, user, cgroup, state, .. }) =
            described.get(&process.pid).cloned()
        {
            *process = Process { name, uid, user, cgroup, state, ..std::mem::take(process) };
        }
    }
}

fn describe(job: &Job<Notes>, context: Context) {
    let (host, pid) = (&*context.host, job.note(|notes| notes.process.pid));
    let folder = PathBuf::from(format!("/proc/{pid}"));
    let text = |entry| {
        host.read(&folder.join(entry))
            .ok()
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    };
    let status = text("status");
    let line = |key| {
        status
            .as_deref()?
            .lines()
            .find_map(|line| line.strip_prefix(key)?.split_whitespace().next())
    };

    // In a container the PID may be the host's, and belong to a stranger here.
    let is_zombie = line("State:") == Some("Z");
    let is_ours = status.is_some()
        && (!context.in_namespace || is_zombie || may_have_gpu_open(host, &folder));
    let state = match (is_ours, is_zombie) {
        (true, true) => ProcessState::Zombie,
        _ if is_ours || !context.has_proc => ProcessState::Running,
        _ if context.in_namespace || context.has_own_names => ProcessState::Hidden,
        _ => ProcessState::Exited,
    };
    job.note(|notes| notes.process.state = state);
    if is_ours {
        let uid = line("Uid:").and_then(|uid| uid.parse().ok()).unwrap_or(0);
        let cgroup =
            text("cgroup").map(|text| text.trim_end().to_owned()).filter(|text| text != "0::/");
        let (user, short_name) = (host.user_name(uid), text("comm"));
        job.note(|Notes { process, .. }| {
            (process.uid, process.user, process.cgroup) = (uid, user, cgroup);
            process.name =
                short_name.map_or(process.name.clone(), |name| Bytes(name.trim_end().into()));
        });
    } else if !context.has_own_names {
        return;
    }

    let name = context.library.system_get_process_name(pid, &mut vec![0; NAME_BYTES]);
    job.note(|notes| match name {
        Ok(name) => notes.process.name = Bytes(without_options(name.as_bytes()).to_vec()),
        Err(error) if is_zombie && error.status() == Status::NO_DATA => {}
        Err(error) => notes.fault = super::refusal(error).map(|fault| fault.pid(pid)),
    });
}

/// False only if the process's descriptors can be read, and none is a GPU's.
fn may_have_gpu_open(host: &dyn Host, folder: &Path) -> bool {
    let is_gpu = |target: PathBuf| {
        target.to_str().is_some_and(|path| path.starts_with("/dev/nvidia") || path == "/dev/dxg")
    };
    match host.read_dir(&folder.join("fd")) {
        Ok(open) => open.iter().any(|fd| {
            host.read_link(fd)
                .map_or_else(|error| error.kind() == ErrorKind::PermissionDenied, is_gpu)
        }),
        Err(error) => error.kind() != ErrorKind::NotFound,
    }
}

/// Some programs, Chrome among them, put their whole command line in their name.
fn without_options(name: &[u8]) -> &[u8] {
    let is_option = |next: &[u8]| next.starts_with(b" -") && next[2] != b' ';
    &name[..name.windows(3).position(is_option).unwrap_or(name.len())]
}
