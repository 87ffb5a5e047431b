//! The Prometheus exporter: snapshots as metrics, and a server for them.

mod driver;
mod exposition;
mod gpus;
mod log;
mod processes;
mod server;
mod xids;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::Result;
use cuda_system::{Details, Snapshot, SnapshotOptions, System};

use self::driver::Keeper;
use self::exposition::{Labels, Page, metrics};
use self::log::Log;
use self::server::Server;
use crate::args::Common;
use crate::choice::Choice;
use crate::{failures, output};

/// Well inside the 10 seconds that Prometheus waits unless it is told otherwise.
const SCRAPE_TIMEOUT: Duration = Duration::from_secs(5);

metrics! {
    DRIVER_UP = "cuda_driver_up", "Whether the driver has started.";
    DRIVER_INFO = "cuda_driver_info", "The driver's version, and the newest CUDA that it runs.";
    GPUS = "cuda_gpus", "The GPUs that are exported, failed ones included.";
    MISSING = "cuda_missing_gpus", "The GPUs that --gpu names, and the driver does not have.";
    BUILD_INFO = "cuda_exporter_build_info", "The version of cuda-system.";
    SNAPSHOT_TIME = "cuda_exporter_snapshot_duration_seconds", "How long these values took to read.";
    SNAPSHOTS = "cuda_exporter_snapshots_total", "Snapshots taken. Concurrent scrapes share one.";
}

/// A started driver, and the GPUs to export from it.
#[derive(Clone)]
pub struct Source {
    system: System,
    pub choice: Choice,
}

impl Source {
    pub fn new(common: &Common, system: System) -> Result<Source> {
        Ok(Source { choice: common.choice(&system)?, system })
    }

    fn snapshot(&self, timeout: Duration) -> Snapshot {
        let options = SnapshotOptions::new().devices(self.choice.indices.clone()).timeout(timeout);
        let options = options.fans().energy().repairs().details(Details::new().user().container());
        self.system.snapshot_with(&options)
    }
}

/// The metrics of one snapshot, or of a driver that did not start, and what failed.
pub fn once(source: Option<&Source>, timeout: Duration, limit: usize) -> (String, Vec<String>) {
    let start = Instant::now();
    let snapshot = source.map(|source| source.snapshot(timeout));
    let errors = snapshot.iter().flat_map(failures::all).collect();
    (page(source.zip(snapshot.as_ref()), start, limit).to_string(), errors)
}

/// Serves metrics until a signal comes. `limit` bounds the processes of each GPU.
pub fn serve(common: &Common, address: SocketAddr, limit: usize) -> Result<()> {
    let builder = common.builder()?;
    let timeout = common.timeout.unwrap_or(SCRAPE_TIMEOUT);
    let server = Server::bind(address, timeout, |stopper| {
        let keeper = Keeper::start(common.clone(), builder, timeout, stopper)?;
        let (mut snapshots, mut log) = (0.0, Log::default());
        Ok(move || {
            let start = Instant::now();
            let source = keeper.source(timeout / 2);
            let snapshot =
                source.as_ref().map(|it| it.snapshot(timeout.saturating_sub(start.elapsed())));
            let mut page = page(source.as_ref().zip(snapshot.as_ref()), start, limit);
            for gpu in snapshot.iter().flat_map(|snapshot| &snapshot.devices) {
                keeper.xids().write(&mut page, gpu);
            }
            snapshot.iter().for_each(|snapshot| log.note_changes(snapshot));
            snapshots += 1.0;
            page.set(SNAPSHOTS, &Labels::default(), snapshots);
            page.to_string()
        })
    })?;
    output::note(format_args!("serving http://{}/metrics", server.address()?));
    server.run()
}

fn page(reading: Option<(&Source, &Snapshot)>, start: Instant, limit: usize) -> Page {
    let (mut page, none) = (Page::default(), Labels::default());
    page.flag(DRIVER_UP, &none, reading.is_some());
    page.flag(BUILD_INFO, &none.and("version", env!("CARGO_PKG_VERSION")), true);
    page.set(SNAPSHOT_TIME, &none, start.elapsed().as_secs_f64());
    let Some((source, snapshot)) = reading else { return page };

    if let Some(version) = snapshot.driver_version.value() {
        let labels = none.and("version", version);
        page.flag(
            DRIVER_INFO,
            &labels.and_known("cuda_version", snapshot.cuda_version.value()),
            true,
        );
    }
    page.set(GPUS, &none, snapshot.devices.len() as f64);
    page.set(MISSING, &none, source.choice.missing.len() as f64);
    for gpu in &snapshot.devices {
        gpus::write(&mut page, gpu);
        processes::write(&mut page, gpu, limit);
    }
    page
}
