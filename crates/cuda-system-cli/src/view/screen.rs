//! The size of the terminal.

use std::io::{self, IsTerminal};

/// The terminal that stdout is, in character cells.
#[derive(Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
}

impl Screen {
    /// `None` for a file or a pipe, where nothing is ever shortened.
    pub fn current() -> Option<Screen> {
        io::stdout().is_terminal().then(|| {
            // A serial line, or `docker exec` in its first moment, has no size.
            let size = terminal_size::terminal_size_of(io::stdout());
            let (columns, rows) = size.map_or((80, 24), |(columns, rows)| (columns.0, rows.0));
            Screen { columns: columns.into(), rows: rows.into() }
        })
    }
}

/// The width to fit, if there is one.
pub fn columns() -> Option<usize> {
    Screen::current().map(|screen| screen.columns)
}
