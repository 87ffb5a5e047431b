//! Asks cuda-locate and cuda-pathfinder the same question, each in a fresh process.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Who is asked.
#[derive(Clone, Copy, Debug)]
pub enum Finder {
    /// `bin/probe-locate`
    Ours,
    /// `python/probe_pathfinder.py`
    Pathfinder,
}

/// What came of it.
#[derive(Debug)]
pub struct Answer {
    /// The file, or why there is none.
    pub path: Result<PathBuf, String>,
    /// How long the search took.
    pub micros: f64,
}

impl Finder {
    /// Has it `find` or `load` a library.
    pub fn ask(self, verb: &str, name: &str) -> Result<Answer> {
        let mut probe = Command::new(match self {
            Self::Ours => "probe-locate",
            Self::Pathfinder => "python3",
        });
        probe.args(matches!(self, Self::Pathfinder).then_some("python/probe_pathfinder.py"));
        let output = probe.args([verb, name]).output()?;
        ensure!(output.status.success(), "{probe:?}: {}", String::from_utf8_lossy(&output.stderr));
        // Some libraries print when they are loaded, and others when the process ends.
        let lines = String::from_utf8_lossy(&output.stdout);
        let answer = lines.lines().find(|line| line.starts_with('{')).context("no answer")?;
        let answer: Value = serde_json::from_str(answer)?;
        let error = || answer["error"].as_str().unwrap_or_default().to_owned();
        Ok(Answer {
            path: answer["path"].as_str().map(PathBuf::from).ok_or_else(error),
            micros: answer["micros"].as_f64().context("no time")?,
        })
    }
}
