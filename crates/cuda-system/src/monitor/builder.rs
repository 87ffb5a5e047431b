//! Setting a monitor up.

use std::sync::Arc;
use std::time::Duration;

use super::board::Board;
use super::examiner::Examination;
use super::handle::Monitor;
use super::log_reader::LogReader;
use super::meter::Metering;
use super::poller::{Pace, Poller};
use super::round::Settings;
use super::sampler::InProcess;
use super::supervisor::{Launcher, Supervisor};
use crate::error::{Error, Result};
use crate::events::EventKinds;
use crate::exec::clock;
use crate::session::Builder;
use crate::snapshot::SnapshotOptions;

/// What a [`Monitor`] reads, and how often.
#[derive(Clone, Debug)]
#[must_use]
pub struct MonitorBuilder {
    driver: Builder,
    options: SnapshotOptions,
    gpus: Vec<String>,
    pace: Pace,
    period: Option<Duration>,
    has_slow_activity: bool,
    slow_every: Duration,
    start_timeout: Duration,
    history: usize,
    events: EventKinds,
    checks_every: Option<Duration>,
    has_slow_checks: bool,
    stays_in_process: bool,
}

/// The timeout of a reading, unless the options have one.
const TIMEOUT: Duration = Duration::from_secs(5);

impl Monitor {
    /// A monitor of every GPU that reads the default snapshot once a second.
    pub fn builder() -> MonitorBuilder {
        MonitorBuilder {
            driver: Builder::default(),
            options: SnapshotOptions::new(),
            gpus: Vec::new(),
            pace: Pace::Every(Duration::from_secs(1)),
            period: None,
            has_slow_activity: true,
            slow_every: Duration::from_secs(10),
            start_timeout: Duration::from_secs(30),
            history: 60,
            events: EventKinds::default(),
            checks_every: None,
            has_slow_checks: true,
            stays_in_process: false,
        }
    }
}

impl MonitorBuilder {
    /// Begins a reading this often, or as soon as the last has ended if that takes longer.
    pub fn every(self, interval: Duration) -> MonitorBuilder {
        MonitorBuilder { pace: Pace::Every(interval), ..self }
    }

    /// Reads once, and then only on [`Monitor::refresh`], or to try again while the driver or a
    /// GPU is failing.
    pub fn on_demand(self) -> MonitorBuilder {
        self.on_demand_or_after(Duration::MAX)
    }

    /// As [`on_demand`](Self::on_demand), and also reads when there has been no reading for this
    /// long. That keeps the slow queries fresh, so that a rare refresh need not wait for them.
    pub fn on_demand_or_after(self, idle: Duration) -> MonitorBuilder {
        MonitorBuilder { pace: Pace::WhenIdle(idle), ..self }
    }

    /// Measures what each GPU and its processes do over periods of this length, in the background,
    /// for [`Reading::period`](crate::Reading::period) and a [`Ledger`](crate::usage::Ledger). With
    /// `Duration::MAX` there is one short period, which the first reading waits for.
    pub fn periods(self, length: Duration) -> MonitorBuilder {
        MonitorBuilder { period: Some(length), ..self }
    }

    /// Leaves [`graphics_percent`](crate::Activity::graphics_percent) and
    /// [`memory_bandwidth_percent`](crate::Activity::memory_bandwidth_percent) out of the
    /// [periods](Self::periods). They take the driver about 2 ms a GPU, and the other fields almost nothing.
    pub fn without_slow_activity(self) -> MonitorBuilder {
        MonitorBuilder { has_slow_activity: false, ..self }
    }

    /// Says what each reading covers. Without a [timeout](SnapshotOptions::timeout), it gets 5 s.
    pub fn options(self, options: SnapshotOptions) -> MonitorBuilder {
        MonitorBuilder { options, ..self }
    }

    /// Reads the slow queries that the [options](Self::options) add (repairs, fans, maximum clocks,
    /// energy and PCIe throughput) this often, in the background; by default every 10 s. Readings
    /// in between repeat their last values, but never stale ones: after two intervals and a timeout
    /// with no reading, the next waits for new values. Zero reads them with each reading.
    pub fn slow_every(self, interval: Duration) -> MonitorBuilder {
        MonitorBuilder { slow_every: interval, ..self }
    }

    /// Reads only these GPUs, named as for [`System::select_gpus`](crate::System::select_gpus). The
    /// names are looked up again after a reload, and for as long as one is
    /// [not found](crate::Reading::selection).
    pub fn gpus(self, names: impl IntoIterator<Item = impl Into<String>>) -> MonitorBuilder {
        MonitorBuilder { gpus: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Keeps this many readings for [`Monitor::history`]: by default 60, and at least the latest.
    pub fn history(self, readings: usize) -> MonitorBuilder {
        MonitorBuilder { history: readings, ..self }
    }

    /// Listens for these kinds of event on each GPU that is read, for [`Monitor::events`]. Each GPU
    /// takes a thread, so one that hangs does not block the others' events. New Xids in the kernel
    /// log are events too, if it may be read. An Xid that both sources report comes once.
    pub fn watch(self, kinds: EventKinds) -> MonitorBuilder {
        MonitorBuilder { events: kinds, ..self }
    }

    /// Gathers what [`Reading::check`](crate::Reading::check) needs: the kernel log, the
    /// [repairs](SnapshotOptions::repairs), and the readings that only a health check uses. Those
    /// are read in the background every `interval`, except the InfoROM, which is read once an hour.
    /// The first reading waits for them. [Watch](Self::watch) Xids too, in case the kernel log
    /// cannot be read.
    pub fn checks(self, interval: Duration) -> MonitorBuilder {
        MonitorBuilder { checks_every: Some(interval), ..self }
    }

    /// Leaves out the [checks](Self::checks) whose queries are slow, for a program that must give
    /// its first answer quickly: the InfoROM, pending repairs and unrepairable memory.
    pub fn without_slow_checks(self) -> MonitorBuilder {
        MonitorBuilder { has_slow_checks: false, ..self }
    }

    /// Says which driver to start, and how. By default it is the one that
    /// [`System::new`](crate::System::new) would find.
    pub fn driver(self, driver: Builder) -> MonitorBuilder {
        MonitorBuilder { driver, ..self }
    }

    /// Lets a reading wait this long for the driver to start; by default 30 s. A slower start goes
    /// on in the background, and readings say so until it has ended.
    pub fn start_timeout(self, timeout: Duration) -> MonitorBuilder {
        MonitorBuilder { start_timeout: timeout, ..self }
    }

    /// Makes the driver calls in this process, even after `use_helper_process`.
    pub fn in_this_process(self) -> MonitorBuilder {
        MonitorBuilder { stays_in_process: true, ..self }
    }

    /// Starts the monitor's thread, and returns at once.
    ///
    /// # Errors
    /// [`LimitExceeded`](crate::ErrorKind::LimitExceeded) if no thread can be started. A driver that
    /// does not start is no error here: it shows in [`Reading::driver_error`](crate::Reading::driver_error).
    pub fn start(self) -> Result<Monitor> {
        let driver = self.driver.or_scoped();
        let options =
            if self.checks_every.is_some() { self.options.repairs() } else { self.options };
        let indices = options.devices.iter().flatten().map(u32::to_string);
        let reads_slow_each_time =
            matches!(self.pace, Pace::Every(every) if every >= self.slow_every);
        let settings = Settings {
            gpus: self.gpus.into_iter().chain(indices).collect(),
            queries: options.queries,
            timeout: options.timeout.unwrap_or(TIMEOUT),
            start_timeout: self.start_timeout,
            slow_every: if reads_slow_each_time { Duration::ZERO } else { self.slow_every },
            events: self.events,
            examination: self.checks_every.map(|every| Examination {
                every,
                has_slow_checks: self.has_slow_checks,
                checks_inforom: self.has_slow_checks,
            }),
            metering: self
                .period
                .map(|every| Metering { every, has_slow_activity: self.has_slow_activity }),
            library_path: driver.path.clone().map(Into::into),
            host_proc: driver.host_proc.clone().map(Into::into),
        };
        let board = Arc::new(Board::default());
        let log = LogReader::start(Arc::clone(&board), driver.library.clone(), &settings);
        let covers_every_gpu = settings.gpus.is_empty();
        let launcher = launcher(settings, driver, self.stays_in_process, &board);
        let supervisor = Supervisor::new(launcher, Arc::clone(&board));
        let poller = Poller::new(
            Arc::clone(&board),
            supervisor,
            log,
            covers_every_gpu,
            self.pace,
            self.history,
        );
        if let Err(error) = clock::spawn("cuda-monitor", move || poller.run()) {
            board.update(|state| state.wants_stop = true);
            return Err(Error::no_thread(&error));
        }
        Ok(Monitor::new(board))
    }
}

#[cfg_attr(not(all(feature = "helper", target_os = "linux")), allow(unused_variables))]
fn launcher(
    settings: Settings,
    driver: Builder,
    stays_in_process: bool,
    board: &Arc<Board>,
) -> Box<dyn Launcher> {
    #[cfg(all(feature = "helper", target_os = "linux"))]
    if super::helper::is_enabled() && driver.library.is_none() && !stays_in_process {
        return Box::new(super::helper::InHelper::new(settings, Arc::clone(board)));
    }
    let board = Arc::clone(board);
    Box::new(InProcess::new(settings, driver.library, Arc::new(move |event| board.emit(event))))
}
