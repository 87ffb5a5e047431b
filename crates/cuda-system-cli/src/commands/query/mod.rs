//! `cuda-system query`: the CSV of `nvidia-smi --query-gpu` and `--query-compute-apps`.

mod cell;
mod column;
mod destination;
mod fields;
mod gpus;
mod rows;
mod source;

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{ValueEnum, value_parser};

use self::cell::Cell;
use self::column::{Column, Subject};
use self::destination::{Destination, StartToken};
use self::gpus::Gpus;
use self::rows::Rows;
use crate::args::Common;
use crate::output::{self, Usage};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Question,
    /// Leave out the header or the units, as in csv,noheader,nounits
    #[arg(long, value_name = "OPTIONS", value_delimiter = ',', value_parser = format_option)]
    format: Vec<Format>,
    /// The same as --gpu
    #[arg(short, long, value_name = "GPU", value_delimiter = ',')]
    id: Vec<String>,
    /// Repeat until Ctrl-C, at this interval [default: 5]
    #[arg(short = 'l', long = "loop", value_name = "SECONDS", num_args = 0..=1)]
    #[arg(default_missing_value = "5", value_parser = value_parser!(u32).range(1..))]
    loop_seconds: Option<u32>,
    /// As --loop, in milliseconds; -lms is short for it
    #[arg(long, value_name = "MS", conflicts_with = "loop_seconds")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    loop_ms: Option<u32>,
    /// Write to this file, and not to stdout
    #[arg(short, long, value_name = "FILE")]
    filename: Option<PathBuf>,
    #[arg(skip)]
    start_token: StartToken,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Question {
    /// Print a row for each GPU, such as index,name,memory.used
    #[arg(long, value_name = "FIELDS")]
    query_gpu: Option<String>,
    /// Print a row for each compute process, such as pid,process_name,used_memory
    #[arg(long, value_name = "FIELDS")]
    query_compute_apps: Option<String>,
    /// List the fields of --query-gpu
    #[arg(long)]
    help_query_gpu: bool,
    /// List the fields of --query-compute-apps
    #[arg(long)]
    help_query_compute_apps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Format {
    Csv,
    Noheader,
    Nounits,
}

fn format_option(text: &str) -> Result<Format, &'static str> {
    Format::from_str(text.trim(), true).map_err(|_| "expected csv, noheader or nounits")
}

pub fn run(common: &Common, args: &Args) -> Result<ExitCode> {
    let question = &args.question;
    let is_of_gpus = question.query_gpu.is_some() || question.help_query_gpu;
    let subject = if is_of_gpus { Subject::Gpus } else { Subject::Processes };
    let Some(list) = question.query_gpu.as_ref().or(question.query_compute_apps.as_ref()) else {
        output::lines(&subject.help())?;
        return Ok(ExitCode::SUCCESS);
    };
    let columns: Arc<[Column]> = subject.columns(list)?.into();
    let common = Common { gpus: [&common.gpus[..], &args.id].concat(), ..common.clone() };
    // The process ends with this command, so a script need not wait for NVML to shut down.
    let mut gpus = ManuallyDrop::new(Gpus::open(&common)?);

    let milliseconds = args.loop_seconds.map(|it| u64::from(it) * 1000);
    let interval = milliseconds.or(args.loop_ms.map(u64::from)).map(Duration::from_millis);
    let timeout = interval.map_or(common.timeout(), |interval| common.timeout_every(interval));
    let has_units = !args.format.contains(&Format::Nounits);
    let header =
        if args.format.contains(&Format::Noheader) { String::new() } else { header(&columns) };
    let (mut destination, mut last_failures) = (None, Vec::new());
    loop {
        let (began, theirs) = (Instant::now(), Arc::clone(&columns));
        let read = move |gpu: &_| Rows::read(gpu, subject, &theirs);
        let (mut text, mut failures) = (String::new(), Vec::new());
        for (index, rows) in gpus.read(timeout, read) {
            let rows = rows.unwrap_or_else(|error| Rows::failed(index, error, subject, &columns));
            if let Some(mistake) = rows.mistake {
                return Err(Usage(mistake).into());
            }
            text.extend(rows.cells.iter().map(|cells| line(cells, &columns, has_units)));
            failures.extend(rows.failures);
        }
        // It is opened only now, so that a mistake in a field leaves the file as it was.
        let out = match &mut destination {
            Some(open) => open,
            None => destination.insert(Destination::open(
                args.filename.as_deref(),
                &header,
                &args.start_token,
            )?),
        };
        out.write(&text)?;
        // A loop reports a lasting failure once.
        let status = output::partial_if(failures.iter().filter(|it| !last_failures.contains(*it)));
        let Some(interval) = interval else { return Ok(status) };
        last_failures = failures;
        std::thread::sleep(interval.saturating_sub(began.elapsed()));
        gpus.follow_reload();
    }
}

fn header(columns: &[Column]) -> String {
    let title = |column: &Column| match column.unit {
        Some(unit) => format!("{} [{unit}]", column.title),
        None => column.title.clone(),
    };
    columns.iter().map(title).collect::<Vec<_>>().join(", ") + "\n"
}

fn line(cells: &[Cell], columns: &[Column], has_units: bool) -> String {
    let shown = |(cell, column): (&Cell, &Column)| match (cell, column.unit) {
        (Cell::Number(number), Some(unit)) if has_units => format!("{number} {unit}"),
        (Cell::Number(text) | Cell::Word(text), _) => text.clone(),
    };
    cells.iter().zip(columns).map(shown).collect::<Vec<_>>().join(", ") + "\n"
}
