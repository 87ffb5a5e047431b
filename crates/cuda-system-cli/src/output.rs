//! Where text goes: results to stdout, all else to stderr.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text;

/// The exit status of a result with parts missing.
pub const PARTIAL: u8 = 3;

/// Stdout, which drops colour unless it is a terminal and `NO_COLOR` is unset.
pub fn stdout() -> impl Write {
    anstream::stdout().lock()
}

/// Writes `value` as one line of JSON.
///
/// JSON itself lets C1 controls and direction overrides through. A terminal acts on them, so they
/// are written as `\u` escapes, which every parser reads back as the same text.
pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    let json = serde_json::to_string(value)?;
    let mut rest = json.as_str();
    while let Some((at, c)) = rest.char_indices().find(|&(_, c)| text::is_active(c)) {
        write!(out, "{}\\u{:04x}", &rest[..at], u32::from(c))?;
        rest = &rest[at + c.len_utf8()..];
    }
    writeln!(out, "{rest}")
}

/// Writes a message to stderr. Its lines are escaped, as they may quote other people's text.
pub fn note(message: impl Display) {
    let mut err = io::stderr().lock();
    for line in message.to_string().lines() {
        // With stderr gone there is nowhere left to complain.
        let _ = writeln!(err, "{}", text::escape(line));
    }
}

/// Whether the reader of our output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}
