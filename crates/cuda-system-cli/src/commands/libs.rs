//! `cuda-system libs`: which NVIDIA libraries would load, and from where.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cuda_locate::{Candidate, ErrorKind, Locator};
use serde::Serialize;

use crate::args::Common;
use crate::{output, text};

const USAGE: u8 = 2;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show every copy of this library, such as cublas or nvml; the first is the one that loads
    name: Option<String>,
    /// Show every copy of every library
    #[arg(long, conflicts_with = "name")]
    all: bool,
    /// Really load the library, which shows up a missing dependency
    #[arg(long, requires = "name")]
    load: bool,
    /// Search this folder or toolkit first; may be repeated
    #[arg(long, value_name = "PATH")]
    folder: Vec<PathBuf>,
    /// Take wheels from this Python environment instead of the active one
    #[arg(long, value_name = "PATH")]
    python_env: Option<PathBuf>,
    /// Require this major version of the library itself
    #[arg(long, value_name = "N", requires = "name")]
    major: Option<u32>,
    /// Require a copy that belongs to this major version of CUDA
    #[arg(long, value_name = "N")]
    cuda: Option<u32>,
}

#[derive(Default, Serialize)]
struct Listing {
    libraries: Vec<Row>,
    skipped: Vec<Row>,
    missing: Vec<&'static str>,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    #[serde(serialize_with = "lossy")]
    path: PathBuf,
    source: String,
    major_version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn run(common: &Common, args: &Args) -> anyhow::Result<ExitCode> {
    let locator = args.locator();
    let mut listing = Listing::default();
    let mut outcome = Ok(());
    if let Some(name) = &args.name {
        match locator.find_all(name) {
            Ok(copies) => listing.add(name, &copies, args.load),
            Err(error) if error.kind() == ErrorKind::UnknownName => {
                output::note(format_args!("error: {error}"));
                return Ok(ExitCode::from(USAGE));
            }
            Err(error) => return Err(error.into()),
        }
        if listing.libraries.is_empty() {
            outcome =
                if args.load { locator.load(name).map(drop) } else { locator.find(name).map(drop) };
        }
    } else {
        for name in cuda_locate::names() {
            let copies = locator.find_all(name)?;
            let first = copies.iter().position(|copy| copy.problem().is_none());
            let shown = first.filter(|_| !args.all).map_or(copies.len(), |first| first + 1);
            listing.add(name, &copies[..shown], false);
        }
    }

    if common.json {
        output::json_line(&mut output::stdout(), &listing)?;
    } else if outcome.is_ok() {
        listing.write(&mut output::stdout())?;
    }
    outcome?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn locator(&self) -> Locator {
        let locator = self.folder.iter().fold(Locator::new(), Locator::folder);
        let locator = self.python_env.iter().fold(locator, Locator::python_env);
        let locator = self.major.into_iter().fold(locator, Locator::major_version);
        self.cuda.into_iter().fold(locator, Locator::cuda_version)
    }
}

impl Listing {
    /// Sorts a library's copies into usable and skipped. With `load`, tries them until one loads.
    fn add(&mut self, name: &str, copies: &[Candidate], load: bool) {
        let mut found = false;
        for copy in copies {
            let problem = if load && !found { copy.load().err() } else { copy.problem().cloned() };
            found |= problem.is_none();
            let rows = if problem.is_none() { &mut self.libraries } else { &mut self.skipped };
            rows.push(Row {
                name: copy.name(),
                path: copy.path().into(),
                source: copy.source().to_string(),
                major_version: copy.major_version(),
                reason: problem.map(|problem| problem.to_string()),
            });
        }
        let spelled = cuda_locate::names().find(|known| known.eq_ignore_ascii_case(name));
        self.missing.extend(spelled.filter(|_| !found));
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let width = |cell: fn(&Row) -> usize| self.libraries.iter().map(cell).max().unwrap_or(0);
        let (names, sources) = (width(|row| row.name.len()), width(|row| row.source.len()));
        for Row { name, source, path, .. } in &self.libraries {
            let path = text::escape(path.as_os_str().as_encoded_bytes());
            writeln!(out, "{name:names$}  {source:sources$}  {path}")?;
        }
        for reason in self.skipped.iter().filter_map(|row| row.reason.as_ref()) {
            output::note(format_args!("skipped {}", text::escape(reason)));
        }
        if !self.missing.is_empty() {
            output::note(format_args!("not found: {}", self.missing.join(" ")));
            output::note("`cuda-system libs NAME` lists the places searched");
        }
        Ok(())
    }
}

fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}
