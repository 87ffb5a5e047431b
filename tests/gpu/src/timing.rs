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
