//! `cuda-system metrics`: Prometheus metrics, once or as a server.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;

use crate::args::Common;
use crate::exporter::{self, Source};
use crate::output;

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
    let source = match common.system() {
        Err(error) if common.builder().is_err() => return Err(error),
        Err(error) => Err(error),
        Ok(system) => Ok(Source::new(common, system)?),
    };
    let (page, failures) =
        exporter::once(source.as_ref().ok(), common.timeout(), args.max_processes);
    output::stdout().write_all(page.as_bytes())?;
    source?;
    failures.iter().for_each(|failure| output::error(&failure.error));
    Ok(output::status(1, failures.len()))
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>();
    let on_loopback = port.map(|port| (Ipv4Addr::LOCALHOST, port).into());
    on_loopback.or_else(|_| text.parse()).map_err(|_| {
        "expected a port, for loopback, or an IP address and a port, such as 0.0.0.0:9835 or [::]:9835"
    })
}
