//! One helper process, as its parent sees it.

use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use super::protocol::{Reply, Request, VARIABLE, receive, send};
use crate::crash::{CallSite, Crash};
use crate::exec::{Deadline, Watched, clock};
use crate::monitor::board::Board;
use crate::monitor::round::Round;

/// How long a helper may take to exit before it is treated as stuck.
const EXIT_WAIT: Duration = Duration::from_millis(500);

pub(super) struct Helper {
    process: Child,
    socket: Arc<UnixStream>,
    inbox: Arc<Watched<Inbox>>,
}

#[derive(Default)]
struct Inbox {
    answer: Option<Answer>,
    /// Whether the monitor needs to hear at once if the helper dies.
    is_idle: bool,
}

pub(super) enum Answer {
    Round(Box<Round>, Vec<CallSite>),
    Crashed(Crash),
    /// It has exited without sending an answer.
    Ended,
}

impl Helper {
    /// The helper is killed when the calling *thread* ends, so that must outlive it.
    pub fn spawn(board: &Arc<Board>) -> io::Result<Helper> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_write_timeout(Some(EXIT_WAIT))?;
        let (socket, inbox) = (Arc::new(ours), Arc::<Watched<Inbox>>::default());
        let reader = (Arc::clone(&socket), Arc::clone(&inbox), Arc::clone(board));
        clock::spawn("cuda-helper", move || read_replies(&reader.0, &reader.1, &reader.2))?;
        // This path is the running executable, even after an upgrade has replaced its file. In a
        // group of its own, the helper does not get the terminal's Ctrl-C before its parent does.
        let process = Command::new("/proc/self/exe")
            .arg0("nvml-helper")
            .env(VARIABLE, std::process::id().to_string())
            // With glibc's usual heap for each thread, its memory would creep up from reading to reading.
            .env("MALLOC_ARENA_MAX", "1")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Helper { process, socket, inbox })
    }

    /// A helper that cannot take the request has ended or hangs, which its answer will show.
    pub fn ask(&self, request: &Request) {
        self.inbox.lock().is_idle = false;
        let _ = send(&self.socket, request);
    }

    /// `None` if there is none by the deadline.
    pub fn answer(&self, deadline: Deadline) -> Option<Answer> {
        self.inbox.wait_for(deadline, |inbox| {
            let answer = inbox.answer.take()?;
            inbox.is_idle = matches!(answer, Answer::Round(..));
            Some(answer)
        })
    }

    /// Kills it, and returns its exit status. If it is stuck in the kernel, returns the process
    /// instead.
    pub fn end(mut self) -> Result<Option<ExitStatus>, Child> {
        self.inbox.lock().is_idle = false;
        let _ = self.process.kill();
        let _ = self.socket.shutdown(Shutdown::Both);
        let mut status = Ok(None);
        let has_ended = clock::poll_until(Deadline::after(EXIT_WAIT), || {
            status = self.process.try_wait();
            !matches!(status, Ok(None))
        });
        // The status is unknown in a program that ignores SIGCHLD, or reaps every child itself.
        if has_ended { Ok(status.unwrap_or_default()) } else { Err(self.process) }
    }
}

fn read_replies(socket: &UnixStream, inbox: &Watched<Inbox>, board: &Board) {
    let mut last = Answer::Ended;
    for reply in receive(socket) {
        match reply {
            Reply::Event(event) => board.emit(event),
            Reply::Round(round, recovered) => {
                inbox.update(|inbox| inbox.answer = Some(Answer::Round(round, recovered)));
            }
            Reply::Crash(crash) => {
                last = Answer::Crashed(crash);
                break;
            }
        }
    }
    let was_idle = inbox.update(|inbox| {
        inbox.answer = Some(last);
        inbox.is_idle
    });
    if was_idle {
        board.update(|state| {
            state.has_lost_helper = true;
            state.watching.clear();
        });
    }
}
