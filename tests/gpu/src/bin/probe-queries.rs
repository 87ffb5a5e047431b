//! Answers queries for the Python checks.
//!
//! `probe-queries all [SCENARIO]` prints every answer. `probe-queries serve` prints the calls that
//! there are, then answers one for each number on stdin.
#![allow(clippy::print_stdout)]

use anyhow::{Context, Result, bail};
use cuda_system::System;
use gpu_check::queries::{QUERIES, all_answers, devices};
use nvml_mock::{Mock, Scenario};
use serde_json::json;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let system = match args.get(1) {
        Some(scenario) => System::from_library(Mock::new(Scenario::named(scenario)?)?.library())?,
        None => System::new()?,
    };
    match args.first().map(String::as_str) {
        Some("all") => println!("{}", json!(all_answers(&system)?)),
        Some("serve") => serve(&system)?,
        _ => bail!("usage: probe-queries all|serve [SCENARIO]"),
    }
    Ok(())
}

fn serve(system: &System) -> Result<()> {
    let devices = devices(system)?;
    let mut calls = Vec::new();
    for (label, device) in &devices {
        for query in QUERIES {
            calls.extend(
                query.calls().into_iter().map(|arguments| (label, device, query, arguments)),
            );
        }
    }
    let listing: Vec<_> =
        calls.iter().map(|(label, _, query, arguments)| (label, query.name, arguments)).collect();
    println!("{}", json!(listing));
    for line in std::io::stdin().lines() {
        let (_, device, query, arguments) =
            calls.get(line?.parse::<usize>()?).context("no such call")?;
        println!("{}", query.ask(device, arguments));
    }
    Ok(())
}
