//! `cuda-system events`: what happens to the GPUs, as it happens.

use std::io;
use std::mem::ManuallyDrop;
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use cuda_system::{DriverEvent, DriverEvents, Error, Event, EventKinds, Events, System};
use serde::Serialize;

use crate::args::{self, Common};
use crate::machine::side_by_side;
use crate::output;
use crate::view::{BAD, DIM, PLAIN, gpus, paint};

/// The longest wait for the GPUs' events, before the kernel driver's get their turn.
const TURN: Duration = Duration::from_millis(250);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Stop after this many events
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Stop after this long, such as 30s or 1h
    #[arg(long, value_name = "TIME", value_parser = args::duration)]
    duration: Option<Duration>,
    /// Watch for these kinds only; repeat it, or use commas
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',', value_parser = kind())]
    kinds: Vec<EventKinds>,
}

fn kind() -> impl TypedValueParser<Value = EventKinds> {
    let names = EventKinds::KNOWN.names().map(|name| name.into_owned());
    PossibleValuesParser::new(names).try_map(|name| {
        EventKinds::KNOWN.iter().find(|kind| kind.to_string() == name).ok_or("no such kind")
    })
}

/// Never dropped: freeing a set is a driver call, which could hang the exit.
type Sources = ManuallyDrop<(Events, Option<DriverEvents>)>;

#[derive(Serialize)]
#[serde(untagged)]
enum Happening {
    Gpu(Event),
    Driver(DriverEvent),
}

#[derive(Serialize)]
struct Line<'a> {
    unix_time_ms: u128,
    #[serde(flatten)]
    happening: &'a Happening,
}

pub fn run(common: &Common, args: &Args) -> anyhow::Result<ExitCode> {
    let system = common.system()?;
    let mut sources = open(common, args, &system)?;
    let status = output::partial_if(sources.0.skipped().iter().filter(|it| !it.is_unsupported()));
    let watched: Vec<_> = sources.0.devices().iter().map(|gpu| gpu.index().to_string()).collect();
    output::note(format_args!("watching GPU {}", watched.join(", ")));

    let (start, mut seen) = (Instant::now(), 0);
    let left = || args.duration.unwrap_or(Duration::MAX).saturating_sub(start.elapsed());
    while args.count != Some(seen) {
        let turn = left().min(TURN);
        let happening;
        (happening, sources) = system.within(common.timeout().saturating_add(turn), move |_| {
            Ok((next(&mut sources, turn)?, sources))
        })?;
        if let Some(happening) = happening {
            print(&happening, common.json)?;
            seen += 1;
        }
        if left().is_zero() {
            break;
        }
    }
    Ok(status)
}

fn open(common: &Common, args: &Args, system: &System) -> anyhow::Result<Sources> {
    // Each GPU is tried alone first, so that one that hangs keeps no other from being watched.
    let gpus = side_by_side(&common.gpu_indices(system)?, |&index| {
        system.device_within(index, common.timeout(), |gpu| {
            gpu.supported_events().map(|_| gpu.clone())
        })
    });
    let chosen = args.kinds.iter().copied().reduce(|all, kind| all | kind);
    let with_driver = chosen.is_none() && common.gpus.is_empty();
    let sources = system.within(common.timeout(), move |system| {
        let events = system.events_of(gpus, chosen.unwrap_or(EventKinds::KNOWN))?;
        // Older drivers have none, and the GPUs' events are worth having alone.
        let of_driver = with_driver.then(|| system.driver_events().ok()).flatten();
        Ok(ManuallyDrop::new((events, of_driver)))
    });
    sources.map_err(|error| anyhow::Error::new(error).context("cannot watch for events"))
}

fn next(sources: &mut Sources, turn: Duration) -> Result<Option<Happening>, Error> {
    let (events, of_driver) = &mut **sources;
    if let Some(event) = of_driver.as_mut().map(|it| it.wait(Duration::ZERO)).transpose()?.flatten()
    {
        return Ok(Some(Happening::Driver(event)));
    }
    Ok(events.wait(turn)?.map(Happening::Gpu))
}

fn print(happening: &Happening, json: bool) -> io::Result<()> {
    let now = SystemTime::now();
    if json {
        let unix_time_ms =
            now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
        return output::lines(&[output::json(&Line { unix_time_ms, happening })?]);
    }
    let (gpu, what) = match happening {
        Happening::Driver(event) => (event.bus_id.clone(), format!("driver {}", event.kind)),
        Happening::Gpu(event) => {
            let gpu = event.device_index.map(|index| gpus::label(index, event.mig_instance));
            let what = match (event.xid, event.data) {
                (Some(xid), _) => paint(BAD, xid),
                (None, 0) => paint(PLAIN, event.kind),
                (None, data) => format!("{} ({data})", event.kind),
            };
            (gpu.unwrap_or("?".to_owned()), what)
        }
    };
    let time = paint(DIM, humantime::format_rfc3339_millis(now));
    output::lines(&[format!("{time}  GPU {gpu}  {what}")])
}
