//! `cuda-system metrics`: Prometheus metrics, once or as a server.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;

use crate::args::Common;
use crate::choice::Choice;
use crate::exporter::{self, Source};
use crate::output::{self, Usage};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Serve them at /metrics: 9835 for loopback, 0.0.0.0:9835 or [::]:9835 for all. --timeout then defaults to 5s
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Export at most this many processes for each GPU, largest first
    #[arg(long, value_name = "COUNT", default_value = "64")]
    max_processes: usize,
}

pub fn run(common: &Common, args: &Args) -> anyhow::Result<ExitCode> {
    if let Some(address) = args.listen {
        return exporter::serve(common, address, args.max_processes).map(|()| ExitCode::SUCCESS);
    }

    // A file of metrics must say that the driver is down, too.
    let source = match common.system().and_then(|system| Source::new(common, system)) {
        Err(error) if error.is::<Usage>() || common.builder().is_err() => return Err(error),
        source => source,
    };
    let (page, failures) =
        exporter::once(source.as_ref().ok(), common.timeout(), args.max_processes);
    output::stdout().write_all(page.as_bytes())?;
    let Choice { indices, missing, doubts } = source?.choice;
    doubts.iter().for_each(output::note);
    missing.iter().for_each(output::error);
    failures.iter().for_each(output::error);
    Ok(output::status(indices.len(), missing.len() + failures.len()))
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>();
    let on_loopback = port.map(|port| (Ipv4Addr::LOCALHOST, port).into());
    on_loopback.or_else(|_| text.parse()).map_err(|_| {
        "expected a port, for loopback, or an IP address and a port, such as 0.0.0.0:9835 or [::]:9835"
    })
}
