//! Puts every query to one device.

use nvml_raw::Device;

use super::gpu::GpuNotes;
use super::watch::Job;
use crate::queries::{self, Domain, FIELDS_END, Field, QUERIES, Query, Wire};
use crate::scenario::{Answers, Key, Value};
use crate::{Answer, Status};

/// Past the last metric that is worth asking for.
const METRICS_END: u32 = 62;
/// More fans or links than this are a broken driver's count.
const PART_LIMIT: u32 = 256;
/// How many to try where the driver is too old to count them.
const UNCOUNTED_PARTS: u32 = 18;
/// The mock makes up an answer to these, so even `NOT_SUPPORTED` must be written down.
const MADE_UP: &[&str] = &[
    "nvmlDeviceGetMaxMigDeviceCount",
    "nvmlDeviceGetMigMode",
    "nvmlDeviceGetPciInfoExt",
    "nvmlDeviceGetSupportedEventTypes",
];

/// A function's replies, by their arguments.
type Replies = Vec<(Vec<u32>, Value)>;

/// Notes every answer of the GPU, or of one of its slices, that concerns no other GPU.
pub(super) fn read(job: &Job<GpuNotes>, device: &Device, slice: Option<usize>) {
    for query in QUERIES.iter().filter(|query| !is_about_peers(query)) {
        note(job, slice, query, || match query.function {
            "nvmlDeviceGetFieldValues" => fields(job, device),
            "nvmlGpmMetricsGet" => metrics(device),
            _ => ask(job, query, device, &[]),
        });
    }
}

/// Notes the answers about other GPUs, each given by its place in the scenario and its real index.
pub(super) fn read_peers(job: &Job<GpuNotes>, device: &Device, peers: &[(u32, u32)]) {
    let indices: Vec<_> = peers.iter().map(|peer| peer.1).collect();
    for query in QUERIES.iter().filter(|query| is_about_peers(query)) {
        note(job, None, query, || {
            let mut replies = ask(job, query, device, &indices);
            for (arguments, _) in &mut replies {
                arguments[0] =
                    peers.iter().find(|peer| peer.1 == arguments[0]).map_or(0, |peer| peer.0);
            }
            replies
        });
    }
}

fn note(job: &Job<GpuNotes>, slice: Option<usize>, query: &Query, ask: impl FnOnce() -> Replies) {
    let Some(replies) = job.step(query.function, ask) else { return };
    job.note(|notes| {
        // The refusal of a question about two GPUs may be the other's doing.
        for (_, value) in replies.iter().filter(|_| !is_about_peers(query)) {
            if let Value::Refusal(refusal) = value {
                notes.refused(query.function, refusal.status.0);
            }
        }
        let answers = match slice {
            Some(slice) => &mut notes.gpu.mig_slices[slice].answers,
            None => &mut notes.gpu.answers,
        };
        write(answers, query.function, replies);
    });
}

fn is_about_peers(query: &Query) -> bool {
    matches!(query.arguments, [(_, Domain::Peers), ..])
}

fn ask(job: &Job<GpuNotes>, query: &Query, device: &Device, peers: &[u32]) -> Replies {
    let calls =
        query.arguments.iter().fold(vec![Vec::new()], |calls: Vec<Vec<u32>>, (_, domain)| {
            let values = values(job, domain, device, peers);
            calls
                .iter()
                .flat_map(|call| values.iter().map(move |&value| [call, &[value][..]].concat()))
                .collect()
        });
    let reply = |arguments: Vec<u32>| {
        job.note(|_| ());
        let value = (query.ask)(device, &arguments).unwrap_or_else(refusal);
        (arguments, value)
    };
    calls.into_iter().map(reply).collect()
}

/// The values to try. One too many shows how the driver refuses the rest.
fn values(job: &Job<GpuNotes>, domain: &Domain, device: &Device, peers: &[u32]) -> Vec<u32> {
    let up_to =
        |count: Option<u32>| (0..=count.unwrap_or(UNCOUNTED_PARTS).min(PART_LIMIT)).collect();
    let or_zero = |mut values: Vec<u32>| {
        values.push(0);
        values.sort_unstable();
        values.dedup();
        values
    };
    match domain {
        Domain::Span(span) => span.clone().collect(),
        Domain::OneOf(values) => values.to_vec(),
        Domain::Fans => {
            up_to(job.step("nvmlDeviceGetNumFans", || device.get_num_fans().ok()).flatten())
        }
        Domain::Links => {
            let count = job.step("nvmlDeviceGetFieldValues", || field(device, 91).ok());
            up_to(count.flatten().map(|count| count.bits as u32))
        }
        Domain::States => or_zero(
            job.step("nvmlDeviceGetSupportedPerformanceStates", || {
                device.get_supported_performance_states().unwrap_or_default()
            })
            .into_iter()
            .flatten()
            .filter(|&state| state < 32)
            .collect(),
        ),
        Domain::Profiles => or_zero(
            (0..32)
                .filter_map(|n| queries::profile(device, n).ok())
                .map(|profile| profile.id)
                .collect(),
        ),
        Domain::Accounts => or_zero(device.get_accounting_pids(1 << 16).unwrap_or_default()),
        Domain::Peers => peers.to_vec(),
        Domain::Apart => Vec::new(),
    }
}

/// Each field is asked alone: after some, a driver stops and leaves the rest of a batch untouched.
fn fields(job: &Job<GpuNotes>, device: &Device) -> Replies {
    let reply = |id| {
        job.note(|_| ());
        (vec![id], field(device, id).map_or_else(refusal, |field| field.to_value()))
    };
    (1..FIELDS_END).map(reply).collect()
}

fn field(device: &Device, id: u32) -> nvml_raw::Result<Field> {
    Ok(Field::of(device.get_field_values(&[(id, 0)])?[0]?.number))
}

/// The metrics are asked together, because each asking takes two samples and a pause.
fn metrics(device: &Device) -> Replies {
    let ids: Vec<_> = (1..METRICS_END).collect();
    match queries::metrics(device, &ids) {
        Ok(replies) => ids
            .into_iter()
            .zip(replies)
            .map(|(id, reply)| (vec![id], reply.map_or_else(refusal, |value| value.to_value())))
            .collect(),
        Err(error) => vec![(Vec::new(), refusal(error))],
    }
}

/// Writes the commonest refusal once, for all arguments, and the other replies one by one.
fn write(answers: &mut Answers, function: &'static str, replies: Replies) {
    let unanswered = Answer::from(Status::NOT_SUPPORTED).0;
    let refusals =
        || replies.iter().map(|reply| &reply.1).filter(|value| matches!(value, Value::Refusal(_)));
    let usual =
        refusals().max_by_key(|&value| refusals().filter(|&other| other == value).count()).cloned();
    if let Some(usual) =
        usual.clone().filter(|usual| *usual != unanswered || MADE_UP.contains(&function))
    {
        answers.insert(Key { function, arguments: Vec::new() }, usual);
    }
    for (arguments, value) in replies.into_iter().filter(|(_, value)| Some(value) != usual.as_ref())
    {
        answers.insert(Key { function, arguments }, value);
    }
}

/// A missing symbol is the driver's affair, and leaves the GPU without an answer.
fn refusal(error: nvml_raw::Error) -> Value {
    Answer::from(if error.is_missing_symbol() { Status::NOT_SUPPORTED } else { error.status() }).0
}
