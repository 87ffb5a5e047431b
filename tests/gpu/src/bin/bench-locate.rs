//! How long cuda-locate takes, beside cuda-pathfinder and beside a plain `dlopen`.
#![allow(clippy::print_stdout)]

#[path = "../../../../crates/cuda-locate/tests/locate/image/mod.rs"]
mod image;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use gpu_check::Report;
use gpu_check::locate::Finder;

fn main() -> Result<ExitCode> {
    let mut report = Report::default();
    if cuda_locate::find("nvml").is_ok() {
        let ours = median(101, || Ok(Finder::Ours.ask("load", "nvml")?.micros))?;
        let plain = median(101, || Ok(Finder::Ours.ask("dlopen", "libnvidia-ml.so.1")?.micros))?;
        println!("load(\"nvml\") in a fresh process: {ours:.0} µs; a plain dlopen: {plain:.0} µs");
    }
    already_loaded(&mut report)?;
    println!("first find in a fresh process, median µs");
    for name in cuda_locate::names().filter(|name| cuda_locate::find(name).is_ok()) {
        let ours = median(9, || Ok(Finder::Ours.ask("find", name)?.micros))?;
        let theirs = median(3, || Ok(Finder::Pathfinder.ask("find", name)?.micros))?;
        let line = format!("{name:14} ours {ours:6.0}   cuda-pathfinder {theirs:6.0}");
        report.check(ours <= 1000.0 && ours < theirs, line);
    }
    Ok(report.finish())
}

fn already_loaded(report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for n in 0..300 {
        cuda_locate::load_path(image::Image::new().write(&folder, &image::file("crowd", n)))?;
    }
    // Loaded last, so that it is at the end of the loader's list.
    let has_cupti = cuda_locate::load("cupti").is_ok();
    for (name, is_loaded) in [("cupti", has_cupti), ("cufft", false)] {
        let once = || {
            let start = Instant::now();
            ensure!(
                cuda_locate::already_loaded(name)?.is_some() == is_loaded,
                "wrong about {name}"
            );
            Ok(start.elapsed().as_secs_f64() * 1e6)
        };
        let (first, usual) = (once()?, median(1001, once)?);
        let line = format!(
            "already_loaded({name:?}) is {is_loaded} among 300 modules: \
             first {first:.1} µs, median {usual:.1} µs"
        );
        report.check(usual <= 100.0, line);
    }
    Ok(())
}

fn median(runs: usize, mut once: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut times = (0..runs).map(|_| once()).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[runs / 2])
}
