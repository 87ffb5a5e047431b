//! From the styles and tables of the other commands to ratatui's.

use anstyle::{AnsiColor, Effects};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use crate::text::escape;
use crate::view::DIM;
use crate::view::table::{Piece, Table};

/// Only the terminal's own few colours are used, and never a background, so that its theme keeps
/// them readable, light or dark.
pub fn style(style: anstyle::Style) -> Style {
    let mut ours = match style.get_fg_color() {
        Some(anstyle::Color::Ansi(AnsiColor::Red)) => Style::new().fg(Color::Red),
        Some(anstyle::Color::Ansi(AnsiColor::Green)) => Style::new().fg(Color::Green),
        Some(anstyle::Color::Ansi(AnsiColor::Yellow)) => Style::new().fg(Color::Yellow),
        _ => Style::new(),
    };
    for (effect, modifier) in [(Effects::BOLD, Modifier::BOLD), (Effects::DIMMED, Modifier::DIM)] {
        if style.get_effects().contains(effect) {
            ours = ours.add_modifier(modifier);
        }
    }
    ours
}

/// Any text, escaped.
pub fn span(look: anstyle::Style, text: impl AsRef<[u8]>) -> Span<'static> {
    Span::styled(escape(text), style(look))
}

/// The heading and the rows.
pub fn lines(table: &Table, width: u16) -> Vec<Line<'static>> {
    let line = |pieces: Vec<Piece>| {
        pieces.into_iter().map(|(look, text)| Span::styled(text, style(look))).collect()
    };
    table.pieces(width.into()).into_iter().map(line).collect()
}

/// A line that is marked as chosen, from edge to edge.
pub fn chosen(line: Line<'static>) -> Line<'static> {
    let plain = line.spans.into_iter().map(|span| span.style(Style::new()));
    plain.collect::<Line<'_>>().style(Modifier::REVERSED)
}

/// A line that is too long ends in an ellipsis.
pub fn show(frame: &mut Frame<'_>, area: Rect, lines: &[Line<'_>]) {
    for (row, line) in area.rows().zip(lines) {
        frame.render_widget(line, row);
        if let Some(last) = row.positions().last().filter(|_| line.width() > row.width.into()) {
            frame.buffer_mut()[last].set_symbol("…");
        }
    }
}

pub fn clock(time: std::time::SystemTime) -> String {
    chrono::DateTime::<chrono::Local>::from(time).format("%H:%M:%S").to_string()
}

/// A title on a line that runs across the top of `area`.
pub fn rule(frame: &mut Frame<'_>, area: Rect, mut title: Line<'_>) {
    title.push_span(span(DIM, "─".repeat(usize::from(area.width).saturating_sub(title.width()))));
    show(frame, area, &[title]);
}
