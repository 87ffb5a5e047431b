//! Measuring, side by side.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// One side of a [`race`].
pub type Contender<'a> = &'a mut dyn FnMut();

/// The median seconds a call of each contender takes, over 41 batches of `batch` calls. The
/// contenders take turns, so that a neighbour's load on the machine falls on all alike.
pub fn race<const N: usize>(batch: u32, mut contenders: [Contender<'_>; N]) -> [f64; N] {
    const ROUNDS: usize = 41;
    let mut times = [const { Vec::<Duration>::new() }; N];
    for round in 0..=ROUNDS {
        for turn in 0..N {
            let who = (round + turn) % N;
            let start = Instant::now();
            (0..batch).for_each(|_| contenders[who]());
            // The first round only warms up.
            times[who].extend((round > 0).then(|| start.elapsed()));
        }
    }
    times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_secs_f64() / f64::from(batch)
    })
}

/// The memory that a process (`self`, or a PID) has resident.
pub fn resident_bytes(process: impl std::fmt::Display) -> Result<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
    Ok(line.trim_end_matches("kB").trim().parse::<u64>()? << 10)
}

/// How many files a process (`self`, or a PID) has open.
pub fn descriptors(process: impl std::fmt::Display) -> Result<usize> {
    Ok(std::fs::read_dir(format!("/proc/{process}/fd"))?.count())
}

/// The seconds that one call of a Python peer takes, and the peer's version. See `python/peer.py`.
pub fn python_peer(args: &[&str]) -> Result<(f64, String)> {
    let script = std::env::current_exe()?.with_file_name("../python/peer.py");
    let output = std::process::Command::new("python3").arg(script).args(args).output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let (seconds, version) = text
        .split_once(' ')
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok((seconds.parse()?, version.trim().to_owned()))
}

/// Seconds, in a unit that suits them.
pub fn shown(seconds: f64) -> String {
    format!("{:.2?}", Duration::from_secs_f64(seconds))
}
