//! `cuda-system top`: the live view.
//!
//! This thread only draws. The readings, the GPUs' events, the keys and the signals each have a
//! thread that sends it messages, so nothing that the driver does can hold up a frame or a key.

mod draw;
mod history;
mod scene;
mod state;
mod terminal;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::Duration;

use anyhow::Result;
use cuda_system::health::CheckOptions;
use cuda_system::{EventKinds, Monitor, MonitorEvent};
use ratatui::crossterm::event::{self, Event};

use self::scene::{Scene, SceneMaker};
use self::state::{Request, State};
use self::terminal::{Signal, Terminal};
use super::ps::Choice;
use crate::args::{self, Common};

/// How often the readings that only the verdict needs are taken. Xids, hangs, heat and slowdowns
/// show in each reading.
const CHECKS_EVERY: Duration = Duration::from_secs(30);
/// The shortest time over which tensor activity, and the loads of users and jobs, are measured.
const SHORTEST_PERIOD: Duration = Duration::from_secs(2);
/// The longest time between frames. It is a little more than the usual interval, so that the
/// readings set the pace.
const LONGEST_PAUSE: Duration = Duration::from_millis(1100);
/// How many messages may wait. Beyond that, as on a stalled terminal, their senders wait too.
const BACKLOG: usize = 4;

#[derive(Debug, clap::Args)]
#[command(after_help = "Press ? for the keys, and q to quit.")]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Read the GPUs at this interval
    #[arg(short = 'd', long, value_name = "TIME", default_value = "1s")]
    #[arg(value_parser = args::duration)]
    interval: Duration,
    /// Quit after this many readings
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
}

enum Message {
    Scene(Arc<Scene>),
    Gpu(cuda_system::Event),
    Terminal(std::io::Result<Event>),
    Signal(Signal),
}

pub fn run(common: &Common, args: &Args) -> Result<ExitCode> {
    terminal::check()?;
    let judging = common.check_options()?;
    let monitor = common
        .monitor(args.choice.snapshot_options(), common.timeout_every(args.interval))?
        .every(args.interval)
        .periods(args.interval.max(SHORTEST_PERIOD))
        .without_slow_activity()
        .checks(CHECKS_EVERY)
        .watch(EventKinds::XID);

    let (sender, messages) = mpsc::sync_channel(BACKLOG);
    let theirs = sender.clone();
    terminal::catch_signals(move |signal| drop(theirs.try_send(Message::Signal(signal))))?;
    let mut terminal = Terminal::take_over()?;
    listen(monitor.start()?, judging, &sender)?;

    let mut state = State::new(&args.choice, args.interval);
    loop {
        terminal.draw(|frame| draw::screen(frame, &mut state))?;
        if args.count.is_some_and(|count| state.readings() >= count) {
            return Ok(ExitCode::SUCCESS);
        }
        let first = match messages.recv_timeout(LONGEST_PAUSE) {
            Err(RecvTimeoutError::Timeout) => continue,
            message => message?,
        };
        for message in [first].into_iter().chain(messages.try_iter().take(BACKLOG)) {
            let request = match message {
                Message::Scene(scene) => {
                    if state.readings() == 0 {
                        common.check_first_quietly(&scene.reading)?;
                    }
                    state.show(scene);
                    None
                }
                Message::Gpu(event) => {
                    state.history.add_xid(&event);
                    None
                }
                Message::Terminal(event) => {
                    event?.as_key_press_event().and_then(|key| state.press(key))
                }
                Message::Signal(Signal::Suspend) => Some(Request::Suspend),
                Message::Signal(Signal::Resume) => Some(Request::Repaint),
                Message::Signal(Signal::End(number)) => {
                    drop(terminal);
                    return Ok(terminal::die_of(number));
                }
            };
            match request {
                Some(Request::Quit) => return Ok(ExitCode::SUCCESS),
                Some(Request::Suspend) => terminal.suspend()?,
                Some(Request::Repaint) => terminal.repaint()?,
                None => {}
            }
        }
    }
}

/// Starts the threads that wait for the monitor and for keys. They end with the process.
fn listen(monitor: Monitor, judging: CheckOptions, sender: &SyncSender<Message>) -> Result<()> {
    let events = monitor.events();
    forward("top-events", sender, move || {
        loop {
            if let MonitorEvent::Gpu(event) = events.wait()? {
                return Some(Message::Gpu(event));
            }
        }
    })?;
    let (mut maker, mut last) = (SceneMaker::new(judging), None);
    forward("top-readings", sender, move || {
        let reading = match &last {
            Some(last) => monitor.wait_after(last),
            None => monitor.latest_or_wait(),
        };
        last = Some(reading.clone());
        Some(Message::Scene(maker.make(reading)))
    })?;
    forward("top-keys", sender, || Some(Message::Terminal(event::read())))
}

fn forward(
    name: &str,
    sender: &SyncSender<Message>,
    mut next: impl FnMut() -> Option<Message> + Send + 'static,
) -> Result<()> {
    let sender = sender.clone();
    let work = move || while next().is_some_and(|message| sender.send(message).is_ok()) {};
    std::thread::Builder::new().name(name.to_owned()).spawn(work)?;
    Ok(())
}
