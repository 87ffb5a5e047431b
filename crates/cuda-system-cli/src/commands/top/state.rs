//! What the user has chosen to see, and what each key does to that.

use std::sync::Arc;
use std::time::Duration;

use cuda_system::MigInstance;
use cuda_system::tracker::{Filter, Order, TrackedProcess};
use cuda_system::usage::{Job, Owner};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::history::History;
use super::scene::{Scene, Total};
use crate::commands::ps::Choice;
use crate::view::processes::ORDERS;

const LONGEST_SEARCH: usize = 200;

/// What the lower part of the screen lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Processes,
    Users,
    Jobs,
    Health,
}

impl Pane {
    pub const ALL: [Pane; 4] = [Pane::Processes, Pane::Users, Pane::Jobs, Pane::Health];
}

/// What a key asks of the program as a whole.
pub enum Request {
    Quit,
    Suspend,
    Repaint,
}

pub struct State {
    pub scene: Option<Arc<Scene>>,
    pub history: History,
    pub interval: Duration,
    pub has_arguments: bool,

    pub pane: Pane,
    pub gpu: Option<u32>,
    pub users: Vec<String>,
    pub jobs: Vec<String>,
    pub search: String,
    pub order: Order,
    pub is_reversed: bool,
    pub is_typing: bool,
    pub shows_help: bool,
    pub shows_details: bool,
    pub shows_plots: bool,

    /// The places in the scene of the processes that are listed, in order.
    listed: Vec<usize>,
    /// The users or the jobs, on their panes.
    pub totals: Vec<Total>,
    pub cursor: Cursor,
}

/// The chosen row of a list, and the part of the list that is on the screen.
#[derive(Default)]
pub struct Cursor {
    pub row: usize,
    first: usize,
    page: usize,
    /// Whether it stays with its process as the list changes. At first it stays at the top.
    follows: bool,
}

impl Cursor {
    /// The rows to show of a list of `length`, on `page` lines.
    pub fn window(&mut self, length: usize, page: usize) -> std::ops::Range<usize> {
        self.row = self.row.min(length.saturating_sub(1));
        self.first = self.first.min(self.row).max((self.row + 1).saturating_sub(page.max(1)));
        self.first = self.first.min(length.saturating_sub(page));
        self.page = page;
        self.first..length.min(self.first + page)
    }

    fn step(&mut self, rows: isize) {
        self.row = self.row.saturating_add_signed(rows).min(isize::MAX as usize);
        self.follows = true;
    }
}

type Identity = (u32, Option<MigInstance>, u32);

fn identity(row: &TrackedProcess) -> Identity {
    (row.gpu_index, row.process.mig_instance(), row.process.pid())
}

impl State {
    pub fn new(choice: &Choice, interval: Duration) -> State {
        State {
            scene: None,
            history: History::default(),
            interval,
            has_arguments: choice.arguments,
            pane: Pane::Processes,
            gpu: None,
            users: choice.users.clone(),
            jobs: choice.jobs.clone(),
            search: String::new(),
            order: choice.sort.unwrap_or(Order::Memory),
            is_reversed: false,
            is_typing: false,
            shows_help: false,
            shows_details: false,
            shows_plots: true,
            listed: Vec::new(),
            totals: Vec::new(),
            cursor: Cursor::default(),
        }
    }

    /// How many readings there have been.
    pub fn readings(&self) -> u64 {
        self.scene.as_ref().map_or(0, |scene| scene.reading.number())
    }

    pub fn listed_count(&self) -> usize {
        self.listed.len()
    }

    /// The process in a row of the list.
    pub fn process(&self, row: usize) -> Option<&TrackedProcess> {
        self.scene.as_ref()?.processes.get(*self.listed.get(row)?)
    }

    pub fn show(&mut self, scene: Arc<Scene>) {
        let stays = self.pane == Pane::Processes && (self.cursor.follows || self.shows_details);
        let chosen = self.process(self.cursor.row).map(identity).filter(|_| stays);
        let owner = self.totals.get(self.cursor.row).map(|total| total.owner.clone());
        self.history.add(&scene.reading);
        self.scene = Some(scene);
        self.list();
        let is_chosen =
            |&row: &usize| chosen.is_some() && self.process(row).map(identity) == chosen;
        let same_owner = self.totals.iter().position(|it| Some(&it.owner) == owner.as_ref());
        let same_owner = same_owner.filter(|_| self.cursor.follows);
        if let Some(row) = same_owner.or_else(|| (0..self.listed.len()).find(is_chosen)) {
            self.cursor.row = row;
        }
    }

    fn list(&mut self) {
        let Some(scene) = &self.scene else { return };
        let filter = self.users.iter().fold(Filter::new().search(&self.search), Filter::user);
        let filter =
            self.gpu.into_iter().fold(self.jobs.iter().fold(filter, Filter::job), Filter::gpu);
        let all = &scene.processes;
        self.listed = (0..all.len()).filter(|&at| filter.matches(&all[at])).collect();
        self.listed.sort_by(|&a, &b| self.order.compare(&all[a], &all[b]));
        if self.is_reversed {
            self.listed.reverse();
        }
        self.totals = match self.pane {
            Pane::Users | Pane::Jobs => scene.totals(self.pane == Pane::Jobs, self.gpu),
            Pane::Processes | Pane::Health => Vec::new(),
        };
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Request> {
        use KeyCode::*;
        // Windows reports AltGr as Control and Alt.
        if key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL {
            return match key.code {
                Char('c') => Some(Request::Quit),
                Char('z') => Some(Request::Suspend),
                Char('l') => Some(Request::Repaint),
                _ => None,
            };
        }
        if std::mem::take(&mut self.shows_help) {
            return None;
        }
        let page = self.cursor.page.max(1) as isize;
        match key.code {
            Char(letter) if self.is_typing && self.search.len() < LONGEST_SEARCH => {
                self.change(|it| it.search.push(letter));
            }
            Char(_) if self.is_typing => {}
            Backspace if self.is_typing => self.change(|it| _ = it.search.pop()),
            Enter if self.is_typing => self.is_typing = false,
            Esc if self.is_typing => {
                self.change(|it| (it.search, it.is_typing) = (String::new(), false))
            }

            Char('q') | F(10) => return Some(Request::Quit),
            Char('?') | F(1) => self.shows_help = true,
            Char('p') => self.shows_plots = !self.shows_plots,
            Up | Char('k') => self.cursor.step(-1),
            Down | Char('j') => self.cursor.step(1),
            PageUp => self.cursor.step(-page),
            PageDown => self.cursor.step(page),
            Home | Char('g') => self.cursor = Cursor::default(),
            End | Char('G') => self.cursor.step(isize::MAX),
            Left | Char('h') => self.change(|it| it.gpu = it.next_gpu(-1)),
            Right | Char('l') => self.change(|it| it.gpu = it.next_gpu(1)),
            Tab => self.change(|it| it.pane = next(&Pane::ALL, it.pane, 1)),
            BackTab => self.change(|it| it.pane = next(&Pane::ALL, it.pane, -1)),
            Char(digit @ '1'..='4') => {
                self.change(|it| it.pane = Pane::ALL[digit as usize - '1' as usize])
            }
            Char('s' | '>') => self.sort_by_next(1),
            Char('S' | '<') => self.sort_by_next(-1),
            Char('r') => self.change(|it| it.is_reversed = !it.is_reversed),
            Char('/') => self.change(|it| (it.pane, it.is_typing) = (Pane::Processes, true)),
            Char('u') => self.change(State::toggle_user),
            Char('J') => self.change(State::toggle_job),
            Enter if self.pane == Pane::Processes => self.shows_details = !self.shows_details,
            Enter => self.change(State::open_total),
            Esc if self.shows_details => self.shows_details = false,
            Esc => self.change(|it| {
                (it.gpu, it.search) = (None, String::new());
                (it.users, it.jobs) = (Vec::new(), Vec::new());
            }),
            _ => {}
        }
        // The next key may come before the next frame.
        match self.pane {
            Pane::Processes => {
                self.cursor.row = self.cursor.row.min(self.listed.len().saturating_sub(1))
            }
            Pane::Users | Pane::Jobs => {
                self.cursor.row = self.cursor.row.min(self.totals.len().saturating_sub(1))
            }
            Pane::Health => {}
        }
        None
    }

    /// Changes what is listed, and goes to the top of it.
    fn change(&mut self, change: impl FnOnce(&mut State)) {
        change(self);
        self.cursor = Cursor { page: self.cursor.page, ..Cursor::default() };
        self.list();
    }

    fn sort_by_next(&mut self, step: isize) {
        let order = next(&ORDERS.map(|it| it.1), self.order, step);
        self.change(|it| (it.pane, it.order, it.is_reversed) = (Pane::Processes, order, false));
    }

    /// After the last GPU come all of them.
    fn next_gpu(&self, step: isize) -> Option<u32> {
        let gpus = self.scene.iter().flat_map(|scene| &scene.reading.devices);
        let choices: Vec<_> = [None].into_iter().chain(gpus.map(|gpu| Some(gpu.index))).collect();
        next(&choices, self.gpu, step)
    }

    fn chosen_process(&self) -> Option<&TrackedProcess> {
        self.process(self.cursor.row).filter(|_| self.pane == Pane::Processes)
    }

    fn toggle_user(&mut self) {
        let user =
            self.chosen_process().and_then(|row| row.process.user()).map(ToString::to_string);
        self.users = user.filter(|_| self.users.is_empty()).into_iter().collect();
    }

    fn toggle_job(&mut self) {
        let job = self.chosen_process().and_then(|row| Job::of(&row.process));
        self.jobs = job.filter(|_| self.jobs.is_empty()).iter().map(ToString::to_string).collect();
    }

    /// Lists the processes of the chosen user or job.
    fn open_total(&mut self) {
        let Some(Total { owner: Owner { user, job, .. }, .. }) = self.totals.get(self.cursor.row)
        else {
            return;
        };
        self.users = user.iter().cloned().collect();
        self.jobs = job.iter().map(ToString::to_string).collect();
        (self.pane, self.search) = (Pane::Processes, String::new());
    }
}

/// The choice `step` places after `current`, in a circle.
fn next<T: Copy + PartialEq>(choices: &[T], current: T, step: isize) -> T {
    let at = choices.iter().position(|it| *it == current).unwrap_or(0);
    choices[(at as isize + step).rem_euclid(choices.len() as isize) as usize]
}
