//! One session's readings. This is the part of a monitor that calls the driver.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use nvml_raw::Library;

use super::event::Sink;
use super::examiner::Examiner;
use super::listener::Listeners;
use super::meter::Meter;
use super::round::{Round, Settings};
use super::supervisor::Launcher;
use crate::device::known_gpu_count;
use crate::error::{Error, ErrorKind, Result};
use crate::exec::{Deadline, Delivery, Lane, Task, clock};
use crate::session::{Builder, Driver, System};
use crate::snapshot::{self, FieldError, Plan, Selection, SlowReadings, Snapshot};

/// How often the driver's files are looked at, at most.
const FILES_EVERY: Duration = Duration::from_secs(1);
/// How long the end of a session waits for the calls that are still running.
const END_WAIT: Duration = Duration::from_secs(1);

/// How long a listener may take to stop. It must be well within `END_WAIT`.
const LISTENER_STOP_DELAY: Duration = Duration::from_millis(250);

/// Runs sessions in this process.
pub(super) struct InProcess {
    settings: Settings,
    library: Option<Library>,
    sink: Sink,
    /// Whether to listen for the events that the settings name.
    pub listens: bool,
    pub listener_stop_delay: Duration,
    stage: Stage,
    /// The sessions that have been given up, and that a stuck call may still hold.
    ended: Vec<Weak<()>>,
}

enum Stage {
    Idle,
    /// The start is still running after its timeout, which gave this error.
    Starting(Task<Delivery<System>>, Error),
    Started(Box<Sampler>),
}

impl InProcess {
    pub fn new(settings: Settings, library: Option<Library>, sink: Sink) -> InProcess {
        InProcess {
            settings,
            library,
            sink,
            listens: true,
            listener_stop_delay: LISTENER_STOP_DELAY,
            stage: Stage::Idle,
            ended: Vec::new(),
        }
    }

    fn begin_start(&self) -> Task<Delivery<System>> {
        let builder = Builder {
            library: self.library.clone(),
            path: self.settings.library_path.clone().map(PathBuf::from),
            host_proc: self.settings.host_proc.clone().map(PathBuf::from),
        };
        let driver = Driver::of(self.library.as_ref());
        let executor = driver.executor.clone();
        // The session must find this driver, and with it this executor.
        let start = move || builder.start().inspect(|_| drop(driver));
        executor.start(Lane::Start, Deadline::after(self.settings.start_timeout), start)
    }

    fn sampler(&mut self) -> Result<Box<Sampler>> {
        let (task, wait) = match std::mem::replace(&mut self.stage, Stage::Idle) {
            Stage::Started(sampler) => return Ok(sampler),
            Stage::Starting(task, error) if task.is_pending() => {
                self.stage = Stage::Starting(task, error.clone());
                return Err(error);
            }
            Stage::Starting(task, _) if task.is_done() => (task, Duration::ZERO),
            _ => (self.begin_start(), self.settings.start_timeout),
        };
        let deadline = Deadline::after(wait);
        match task.wait(deadline) {
            Ok(()) => Ok(Box::new(Sampler::new(task.finish(deadline)?))),
            Err(late) => {
                self.stage = Stage::Starting(task, late.error.clone());
                Err(late.error)
            }
        }
    }
}

impl Launcher for InProcess {
    fn poll(&mut self) -> Round {
        let mut sampler = match self.sampler() {
            Ok(sampler) => sampler,
            Err(error) => return Round::down(error),
        };
        let round = sampler.read(&self.settings);
        if self.listens && !self.settings.events.is_empty() {
            let Sampler { listeners, system, .. } = &mut *sampler;
            let (kinds, stop_delay) = (self.settings.events, self.listener_stop_delay);
            listeners.cover(system, &round.selection.indices, kinds, stop_delay, &self.sink);
        }
        self.stage = Stage::Started(sampler);
        round
    }

    fn end_session(&mut self) -> Result<()> {
        let mut is_starting = false;
        match std::mem::replace(&mut self.stage, Stage::Idle) {
            Stage::Idle => {}
            Stage::Starting(task, _) => {
                is_starting = task.is_pending();
                drop(task.finish(Deadline::after(Duration::ZERO)));
            }
            Stage::Started(sampler) => self.ended.push(sampler.system.session.lifetime()),
        }
        let deadline = Deadline::after(END_WAIT);
        let has_ended = clock::poll_until(deadline, || {
            self.ended.retain(|session| session.strong_count() > 0);
            self.ended.is_empty()
        });
        if has_ended && !is_starting {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Timeout, "a call has not returned, and still holds the driver"))
    }
}

struct Sampler {
    system: System,
    listeners: Listeners,
    selection: Option<Selection>,
    slow: SlowReadings,
    examiner: Examiner,
    meter: Meter,
    first_files: Option<DriverFiles>,
    files_check: Option<Task<Delivery<DriverFiles>>>,
    files_due: Deadline,
    has_new_library: bool,
}

impl Sampler {
    fn new(system: System) -> Sampler {
        Sampler {
            system,
            listeners: Listeners::default(),
            selection: None,
            slow: SlowReadings::default(),
            examiner: Examiner::default(),
            meter: Meter::default(),
            first_files: None,
            files_check: None,
            files_due: Deadline::after(Duration::ZERO),
            has_new_library: false,
        }
    }

    fn read(&mut self, settings: &Settings) -> Round {
        self.check_files();
        let deadline = Deadline::after(settings.timeout);
        let snapshot = self.snapshot(settings);
        // As after a selection, a GPU that hangs has used up the time.
        let deadline = deadline.later(Deadline::after(settings.timeout / 2));
        let examine =
            |examination| self.examiner.examine(&self.system, &snapshot, examination, deadline);
        let vitals = settings.examination.map(examine).unwrap_or_default();
        let measure = |metering| self.meter.measure(&self.system, &snapshot, metering, deadline);
        let periods = settings.metering.map(measure).unwrap_or_default();
        self.check_files();
        let every_gpu = || Selection::of(snapshot.devices.iter().map(|gpu| gpu.index).collect());
        let round = Round {
            selection: self.selection.clone().unwrap_or_else(every_gpu),
            snapshot,
            vitals,
            periods,
            gpu_count: known_gpu_count(&self.system),
            driver_error: None,
            needs_restart: self.system.session.is_outdated(),
            has_new_library: self.has_new_library,
        };
        let gone = round.snapshot.all_errors().find(|it| it.error.needs_new_session());
        match gone {
            Some(gone) if round.working_gpus() == 0 => Round::down(gone.error.clone()),
            _ => round,
        }
    }

    fn snapshot(&mut self, settings: &Settings) -> Snapshot {
        let mut deadline = Deadline::after(settings.timeout);
        let (mut stuck, mut failure) = (Vec::new(), None);
        if !settings.gpus.is_empty() && !self.selection.as_ref().is_some_and(Selection::is_settled)
        {
            match snapshot::select(&self.system, &settings.gpus, deadline) {
                Ok((selection, found_stuck)) => {
                    (self.selection, stuck) = (Some(selection), found_stuck)
                }
                Err(error) => failure = Some(FieldError { field: Some("devices"), error }),
            }
            // A GPU that hangs has used up the time, and the others still need some.
            deadline = deadline.later(Deadline::after(settings.timeout / 2));
        }
        let chosen = self.selection.as_ref().map_or(&[][..], |selection| &selection.indices);
        let (quick, slow) = match settings.slow_every.is_zero() {
            true => (settings.queries, None),
            false => settings.queries.split(),
        };
        let plan = Plan {
            queries: quick,
            devices: (!settings.gpus.is_empty()).then_some(chosen),
            deadline: Some(deadline),
            waits_for_known_stuck: false,
            stuck: &stuck,
        };
        let mut snapshot = snapshot::take(&self.system, plan);
        if let Some(queries) = slow {
            let plan = Plan { queries, ..plan };
            self.slow.add_to(&mut snapshot, &self.system, plan, settings.slow_every);
        }
        snapshot.errors.extend(failure);
        snapshot
    }

    /// Collects the last check of the driver's files, and begins another if one is due. The driver
    /// itself serves these files, so a read can hang, and is never waited for.
    fn check_files(&mut self) {
        let finished = self.files_check.take_if(|check| !check.is_pending());
        if let Some(Ok(now)) = finished.map(|check| check.finish(Deadline::after(Duration::ZERO))) {
            let first = self.first_files.get_or_insert_with(|| now.clone());
            self.has_new_library = first.library != now.library;
            if first.gpus != now.gpus || first.module != now.module {
                self.system.session.mark_outdated();
            }
        }
        if self.files_check.is_none() && self.files_due.has_passed() {
            self.files_due = Deadline::after(FILES_EVERY);
            let session = &self.system.session;
            let (driver, path) =
                (Arc::clone(&session.driver), session.origin.path().map(PathBuf::from));
            let read = move || Ok(DriverFiles::read(&driver, path.as_deref()));
            self.files_check =
                Some(session.driver.executor.start(Lane::DriverFiles, self.files_due, read));
        }
    }
}

/// The files that show whether the driver has changed during a session. NVML itself checks only
/// when it starts.
#[derive(Clone)]
struct DriverFiles {
    gpus: Vec<PathBuf>,
    module: Option<String>,
    /// The size and the time of the library's file.
    library: Option<(u64, SystemTime)>,
}

impl DriverFiles {
    fn read(driver: &Driver, library: Option<&Path>) -> DriverFiles {
        let mut gpus =
            driver.host.read_dir(Path::new("/proc/driver/nvidia/gpus")).unwrap_or_default();
        gpus.sort();
        let file = library.and_then(|path| path.metadata().ok());
        let library = file.and_then(|file| Some((file.len(), file.modified().ok()?)));
        DriverFiles { gpus, module: driver.host.kernel_module_version(), library }
    }
}
