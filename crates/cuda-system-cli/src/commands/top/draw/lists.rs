//! The lower part of the screen: the processes, the users, the jobs or the findings.

use std::time::Duration;

use cuda_system::usage::Job;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;

use super::super::scene::Total;
use super::super::state::{Pane, State};
use super::text::{self, span};
use super::{details, health, take_bottom, take_top};
use crate::view::processes::{self, Options};
use crate::view::table::{Cell, Column, Table};
use crate::view::{BAD, BOLD, DIM, PLAIN, units};

pub fn draw(frame: &mut Frame<'_>, mut area: Rect, state: &mut State) {
    let top = take_top(&mut area, 1);
    let length = match state.pane {
        Pane::Processes => process_list(frame, area, state),
        Pane::Users | Pane::Jobs => total_list(frame, area, state),
        Pane::Health => finding_list(frame, area, state),
    };
    text::rule(frame, top, tabs(state));
    if length > 0 {
        let place = span(PLAIN, format!(" {} of {length}", state.cursor.row + 1));
        frame.render_widget(Line::from(place).right_aligned(), top);
    }
}

fn tabs(state: &State) -> Line<'static> {
    let mut line = Line::default();
    for (pane, name) in Pane::ALL.into_iter().zip([" Processes ", " Users ", " Jobs ", " Health "])
    {
        line.push_span(match pane == state.pane {
            true => span(BOLD, name).patch_style(Modifier::REVERSED),
            false => span(PLAIN, name),
        });
    }
    let mut filters = vec![("GPU", state.gpu.map_or(String::new(), |index| index.to_string()))];
    if state.pane == Pane::Processes {
        let (users, jobs) = (state.users.join(","), state.jobs.join(","));
        filters.extend([("user", users), ("job", jobs), ("search", state.search.clone())]);
    }
    for (name, value) in filters.into_iter().filter(|(_, value)| !value.is_empty()) {
        line.push_span(span(BOLD, format!(" [{name} {value}]")));
    }
    line.push_span(" ");
    line
}

/// Draws a table's heading and the rows of `window`, with the cursor's row marked.
fn show_rows(frame: &mut Frame<'_>, area: Rect, mut lines: Vec<Line<'static>>, cursor_at: usize) {
    if let Some(line) = lines.get_mut(cursor_at + 1) {
        *line = text::chosen(std::mem::take(line));
    }
    text::show(frame, area, &lines);
}

fn process_list(frame: &mut Frame<'_>, mut area: Rect, state: &mut State) -> usize {
    let Some(scene) = &state.scene else { return 0 };
    if let Some(row) = state.process(state.cursor.row).filter(|_| state.shows_details) {
        let lines = details::lines(row, area.width);
        let height = (lines.len() as u16 + 1).min(area.height.saturating_sub(2));
        let mut pane = take_bottom(&mut area, height);
        let title = span(BOLD, format!("Process {} ", row.process.pid()));
        text::rule(frame, take_top(&mut pane, 1), title.into());
        text::show(frame, pane, &lines);
    }
    let unknown = processes::unknown_lists(&scene.reading).map(|(index, _)| index);
    let unknown: Vec<_> = unknown.filter(|&it| state.gpu.is_none_or(|only| only == it)).collect();
    let length = state.listed_count();
    if !unknown.is_empty() {
        let note = format!("The processes of GPU {} are not all known", units::ranges(&unknown));
        text::show(frame, take_bottom(&mut area, 1), &[span(BAD, note).into()]);
    }
    if length == 0 {
        let note = if !unknown.is_empty() && scene.processes.is_empty() {
            "No process is known"
        } else if scene.processes.is_empty() {
            "No processes"
        } else {
            "No process fits: Esc clears the filters"
        };
        text::show(frame, area, &[span(DIM, note).into()]);
        return 0;
    }

    let window = state.cursor.window(length, area.height.saturating_sub(1).into());
    let rows = window.clone().filter_map(|row| state.process(row));
    let widest = scene.widest.iter().map(|&at| &scene.processes[at]);
    let live_order = Some((state.order, state.is_reversed));
    let options = Options { has_host: true, has_arguments: state.has_arguments, live_order };
    let mut lines = text::lines(&processes::table(rows.chain(widest), options), area.width);
    lines.truncate(window.len() + 1);
    show_rows(frame, area, lines, state.cursor.row.saturating_sub(window.start));
    length
}

fn total_list(frame: &mut Frame<'_>, area: Rect, state: &mut State) -> usize {
    let length = state.totals.len();
    if length == 0 {
        text::show(frame, area, &[span(DIM, "No processes").into()]);
        return 0;
    }
    let mut table = Table::new([
        Column::left("JOB").shrinks_to(16).spare(0),
        Column::left("USER").shrinks_to(10),
        Column::left("GPUS").shrinks_to(8),
        Column::right("PROCESSES"),
        Column::right("MEMORY").sorted('▼').at_least(9),
        Column::right("LOAD").at_least(5),
        Column::right("GPU TIME").spare(1),
        Column::right("BUSY").spare(2),
        Column::right("ENERGY").spare(3),
    ]);
    let window = state.cursor.window(length, area.height.saturating_sub(1).into());
    for Total { owner, gpus, account } in &state.totals[window.clone()] {
        let time = Duration::try_from_secs_f64(account.gpu_seconds).unwrap_or_default();
        let busy = account.busy_seconds.filter(|_| account.gpu_seconds > 0.0);
        table.row([
            Cell::optional(owner.job.as_ref().map(job_name)),
            Cell::optional(if owner.is_overflow {
                Some("(others)")
            } else {
                owner.user.as_deref()
            }),
            Cell::new(units::ranges(gpus)),
            Cell::new(account.processes.to_string()),
            Cell::optional(account.memory_bytes.map(units::bytes)),
            Cell::optional(account.load.map(|load| format!("{:.0}%", load * 100.0))),
            Cell::new(units::duration(time)),
            Cell::optional(busy.map(|busy| format!("{:.0}%", busy * 100.0 / account.gpu_seconds))),
            Cell::new(format!("{:.1} Wh", account.energy_joules / 3600.0)),
        ]);
    }
    show_rows(
        frame,
        area,
        text::lines(&table, area.width),
        state.cursor.row.saturating_sub(window.start),
    );
    length
}

fn job_name(job: &Job) -> String {
    match job {
        Job::Container(id) => processes::short_id(id).to_owned(),
        _ => job.to_string(),
    }
}

fn finding_list(frame: &mut Frame<'_>, area: Rect, state: &mut State) -> usize {
    let Some(scene) = &state.scene else { return 0 };
    let lines = health::lines(scene, &state.history, state.gpu, area.width);
    // There is no row to choose, so the cursor is the first line that shows.
    state.cursor.window((lines.len() + 1).saturating_sub(area.height.into()), area.height.into());
    text::show(frame, area, lines.get(state.cursor.row..).unwrap_or_default());
    0
}
