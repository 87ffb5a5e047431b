//! `cuda-system pick`: the GPUs for the next job.

use std::process::ExitCode;
use std::sync::Once;
use std::time::Duration;

use bytesize::ByteSize;
use cuda_system::pick::PickOptions;

use crate::args::{self, Common};
use crate::machine::usage_if_invalid;
use crate::{output, text};

#[derive(Debug, clap::Args)]
#[command(after_help = "It prints UUIDs with commas, and reserves nothing. For example:\n  \
    gpus=$(cuda-system pick -n 2 --min-free 20GiB) && CUDA_VISIBLE_DEVICES=$gpus ./train")]
pub struct Args {
    /// How many GPUs or MIG instances to pick
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// The free memory that each must have, such as 20GiB or 500MB
    #[arg(long, value_name = "SIZE", value_parser = size)]
    min_free: Option<u64>,
    /// Take only idle ones, which are otherwise only preferred
    #[arg(long)]
    idle: bool,
    /// Wait until enough fit, for at most this long [default: for ever]
    #[arg(long, value_name = "TIME", num_args = 0..=1, value_parser = args::duration)]
    wait: Option<Option<Duration>>,
}

/// A bare number is refused: whoever writes 20000 means MiB, and would get bytes.
fn size(text: &str) -> Result<u64, &'static str> {
    let has_unit = text == "0" || text.ends_with(char::is_alphabetic);
    let size = text.parse::<ByteSize>().ok().filter(|_| has_unit);
    size.map(|size| size.as_u64()).ok_or("expected a size with its unit, such as 20GiB or 500MB")
}

pub fn run(common: &Common, args: &Args) -> anyhow::Result<ExitCode> {
    let options = PickOptions::new()
        .count(args.count.into())
        .min_free_bytes(args.min_free.unwrap_or(0))
        .gpus(&common.gpus)
        .check(common.check_options()?)
        .timeout(common.timeout());
    let options = if args.idle { options.only_idle() } else { options };
    let longest = args.wait.map_or(Duration::ZERO, |it| it.unwrap_or(Duration::MAX));
    let said = Once::new();
    let picked = common.system()?.pick_with_progress(&options.wait(longest), |why| {
        said.call_once(|| output::note(format_args!("waiting: {}", text::escape(why.to_string()))));
    });
    let picked = picked.map_err(usage_if_invalid)?;
    let line = match common.json {
        true => output::json(&serde_json::json!({ "devices": picked }))?,
        false => picked.iter().map(|it| text::escape(&it.uuid)).collect::<Vec<_>>().join(","),
    };
    output::lines(&[line])?;
    Ok(ExitCode::SUCCESS)
}
