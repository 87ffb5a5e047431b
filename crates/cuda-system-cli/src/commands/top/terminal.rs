//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::{Frame, TerminalOptions, Viewport};

use crate::view::screen::Screen;

const NO_TERMINAL: &str = "`top` needs a terminal: for a pipe or a file, use `cuda-system --watch`";
/// The most columns, and the most rows, that are drawn.
const LARGEST: usize = 1000;
/// The status of a Rust program that has panicked.
const PANICKED: i32 = 101;

/// Whether the shell has the terminal, so that there is nothing to restore.
static IS_GIVEN_BACK: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

type Canvas = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
pub enum Signal {
    Suspend,
    Resume,
    End(i32),
}

/// The terminal, in raw mode and on its other screen for as long as this lives.
pub struct Terminal {
    /// What is on the screen, and its size. `None` has the next frame drawn in full.
    canvas: Option<(Canvas, Rect)>,
    has_colour: bool,
}

pub fn check() -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    ensure!(io::stdout().is_terminal() && !is_dumb, NO_TERMINAL);
    Ok(())
}

impl Terminal {
    pub fn take_over() -> Result<Terminal> {
        let report = std::panic::take_hook();
        // A panic on any thread ends the program, since the screen is gone once it is reported.
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
            std::process::exit(PANICKED);
        }));
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        enter().context(NO_TERMINAL)?;
        Ok(Terminal { canvas: None, has_colour })
    }

    /// Without colour, bold and reversed text stay: they mark the headings and the chosen row.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        // Unlike ratatui's own, this size has a default for a terminal that reports none.
        let screen = Screen::current().ok_or(io::ErrorKind::NotConnected)?;
        let area =
            Rect::new(0, 0, screen.columns.min(LARGEST) as u16, screen.rows.min(LARGEST) as u16);
        let canvas = match self.canvas.take() {
            Some((canvas, size)) if size == area => canvas,
            _ => {
                execute!(io::stdout(), terminal::Clear(terminal::ClearType::All))?;
                let backend = CrosstermBackend::new(BufWriter::new(io::stdout()));
                Canvas::with_options(backend, TerminalOptions { viewport: Viewport::Fixed(area) })?
            }
        };
        self.canvas.insert((canvas, area)).0.draw(|frame| {
            draw(frame);
            if !self.has_colour {
                frame.buffer_mut().content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
            }
        })?;
        Ok(())
    }

    /// Has the next frame drawn in full, over whatever another program has done to the terminal.
    pub fn repaint(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        self.canvas = None;
        enter()
    }

    /// Hands the terminal to the shell, until the process is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            leave();
            signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        }
        self.repaint()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Its own drop would show the cursor, and panic if the terminal has gone away.
        std::mem::forget(self.canvas.take());
        leave();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_GIVEN_BACK.store(false, Ordering::SeqCst);
    #[cfg(target_os = "linux")]
    mute_stderr(true)?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)
}

/// A terminal that has gone away cannot be restored, and need not be.
fn leave() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
    #[cfg(target_os = "linux")]
    let _ = mute_stderr(false);
    IS_GIVEN_BACK.store(true, Ordering::SeqCst);
}

/// What a crashing driver prints would spoil the screen. Its helper process inherits our stderr.
#[cfg(target_os = "linux")]
fn mute_stderr(is_muted: bool) -> io::Result<()> {
    use std::os::fd::{AsFd, OwnedFd};

    static TERMINAL: LazyLock<Option<OwnedFd>> = LazyLock::new(|| {
        io::stderr().as_fd().try_clone_to_owned().ok().filter(IsTerminal::is_terminal)
    });
    let Some(terminal) = &*TERMINAL else { return Ok(()) };
    if is_muted {
        return Ok(nix::unistd::dup2_stderr(std::fs::File::create("/dev/null")?)?);
    }
    Ok(nix::unistd::dup2_stderr(terminal)?)
}

/// Tells `tell` of each signal that would stop or end the process.
#[cfg(unix)]
pub fn catch_signals(tell: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::*;

    let ending = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    // A job in the background is stopped whenever it touches the terminal, so it must end at once.
    for number in ending {
        signal_hook::flag::register_conditional_default(number, Arc::clone(&IS_GIVEN_BACK))?;
    }
    let mut signals =
        signal_hook::iterator::Signals::new(ending.iter().chain(&[SIGTSTP, SIGCONT]))?;
    let listen = move || {
        for number in signals.forever() {
            match number {
                SIGTSTP => tell(Signal::Suspend),
                SIGCONT => tell(Signal::Resume),
                _ => {
                    // The other thread may be stuck in a write to a terminal that has stalled.
                    for _ in 0..20 {
                        tell(Signal::End(number));
                        std::thread::sleep(std::time::Duration::from_millis(50));
                    }
                    let _ = terminal::disable_raw_mode();
                    die_of(number);
                }
            }
        }
    };
    std::thread::Builder::new().name("top-signals".to_owned()).spawn(listen).map(drop)
}

#[cfg(not(unix))]
pub fn catch_signals(_: impl Fn(Signal)) -> io::Result<()> {
    Ok(())
}

/// Ends the process as the signal would have, so that the shell knows of it.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn die_of(signal: i32) -> ExitCode {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    ExitCode::FAILURE
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Read;
    use std::process::Command;

    use nix::sys::termios::tcgetattr;

    use super::*;

    const IN_CHILD: &str = "CUDA_SYSTEM_TEST_PANIC";

    /// The test runs itself again, on a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_on_any_thread_restores_the_terminal() {
        if std::env::var_os(IN_CHILD).is_some() {
            let _terminal = Terminal::take_over().unwrap();
            std::thread::spawn(|| panic!("on purpose")).join().unwrap();
        }
        let size = nix::pty::Winsize { ws_col: 80, ws_row: 24, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = nix::pty::openpty(&size, None).unwrap();
        let (before, side) = (tcgetattr(&pty.slave).unwrap(), || pty.slave.try_clone().unwrap());
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["a_panic_on_any_thread", "--nocapture"]).env(IN_CHILD, "1");
        let status =
            again.env("RUST_BACKTRACE", "0").stdin(side()).stdout(side()).stderr(side()).status();
        assert_eq!(status.unwrap().code(), Some(PANICKED));
        assert_eq!(tcgetattr(&pty.slave).unwrap(), before);

        drop((again, pty.slave));
        let mut shown = Vec::new();
        std::fs::File::from(pty.master).read_to_end(&mut shown).unwrap_err();
        let shown = String::from_utf8(shown).unwrap();
        let (_, after_leaving) = shown.split_once("\x1b[?1049l\x1b[?25h").unwrap();
        assert!(after_leaving.contains("on purpose"), "{shown}");
    }
}
