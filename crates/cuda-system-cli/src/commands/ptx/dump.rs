//! `cuda-system ptx dump`

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use ptx_capture::{Digest, Filter, Folder, FolderWriter, Image, Kernel, Module};

use super::print::{Printer, Style};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// PTX text, a fatbin, cubin, executable or library, a capture's folder, or - for stdin
    file: PathBuf,
    /// Only kernels of this name, mangled or not; * stands for any text. May be repeated
    #[arg(short, long, value_name = "NAME")]
    kernel: Vec<String>,
    /// Only this architecture, such as sm_90a. May be repeated
    #[arg(short, long)]
    arch: Vec<String>,
    /// List them, one a line, without their text
    #[arg(short, long, conflicts_with = "output")]
    list: bool,
    /// Give whole modules, byte for byte, instead of kernels
    #[arg(short, long)]
    modules: bool,
    /// Write .ptx files and an index into this new folder, as `ptx run` does
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Refuse a module that is larger than this
    #[arg(long, value_name = "MIB", default_value = "64", value_parser = super::mebibytes)]
    max_module_mib: usize,
}

/// After this many errors the rest are only counted.
const MAX_ERRORS_SHOWN: usize = 10;

pub fn run(args: &Args, json: bool) -> Result<ExitCode> {
    if args.file.is_dir() {
        let folder = Folder::open(&args.file)?.max_module_bytes(args.max_module_mib);
        if let Some(summary) = folder.summary().filter(|s| !s.is_complete() || s.modules == 0) {
            output::note(format_args!(
                "warning: this capture may lack PTX. Its summary:\n{summary}"
            ));
        }
        return Dump::new(args, json)?.all(folder.modules(), |module| folder.kernels_of(module));
    }
    let is_stdin = args.file == Path::new("-");
    let image = if is_stdin { Image::from_reader(io::stdin())? } else { Image::open(&args.file)? };
    Dump::new(args, json)?
        .all(image.max_module_bytes(args.max_module_mib).modules(), Module::kernels)
}

struct Dump<'a> {
    args: &'a Args,
    filter: Filter,
    printer: Printer,
    folder: Option<FolderWriter>,
    archs: BTreeSet<String>,
    given: usize,
    /// What went into the folder, which keeps repeats once.
    written: HashSet<Digest>,
    errors: usize,
}

impl<'a> Dump<'a> {
    fn new(args: &'a Args, json: bool) -> Result<Self> {
        let filter = args
            .arch
            .iter()
            .fold(args.kernel.iter().fold(Filter::new(), Filter::name), Filter::arch);
        let folder = args.output.as_ref().map(FolderWriter::create).transpose()?;
        let printer = Printer::new(Style { json, with_text: !args.list && folder.is_none() });
        let (archs, written) = Default::default();
        Ok(Self { args, filter, printer, folder, archs, given: 0, written, errors: 0 })
    }

    fn all(
        mut self,
        modules: impl Iterator<Item = ptx_capture::Result<Module>>,
        split: impl Fn(&Module) -> ptx_capture::Result<Vec<Kernel>>,
    ) -> Result<ExitCode> {
        for module in modules {
            let Some(module) = self.unless_failed(module) else { continue };
            self.archs.insert(module.arch().to_owned());
            if !self.filter.matches_arch(&module) {
                continue;
            }
            if self.args.modules && self.args.kernel.is_empty() {
                self.module(&module)?;
                continue;
            }
            let mut kernels = self.unless_failed(split(&module)).unwrap_or_default();
            kernels.retain(|kernel| self.filter.matches(kernel));
            if !self.args.modules {
                kernels.iter().try_for_each(|kernel| self.kernel(kernel))?;
            } else if !kernels.is_empty() {
                self.module(&module)?;
            }
        }
        self.printer.flush()?;
        self.conclude()
    }

    fn module(&mut self, module: &Module) -> Result<()> {
        self.given += 1;
        if let Some(folder) = &mut self.folder {
            folder.write_module(module)?;
            self.written.insert(module.hash());
        }
        if self.is_printing() {
            self.printer.module(module)?;
        }
        Ok(())
    }

    fn kernel(&mut self, kernel: &Kernel) -> Result<()> {
        self.given += 1;
        if let Some(folder) = &mut self.folder {
            folder.write_kernel(kernel)?;
            self.written.insert(kernel.hash());
        }
        if self.is_printing() {
            self.printer.kernel(kernel)?;
        }
        Ok(())
    }

    fn is_printing(&self) -> bool {
        self.folder.is_none() || self.printer.style.json
    }

    fn unless_failed<T>(&mut self, result: ptx_capture::Result<T>) -> Option<T> {
        if let Err(error) = &result {
            self.errors += 1;
            if self.errors <= MAX_ERRORS_SHOWN {
                output::note(format_args!("error: {}: {error}", self.args.file.display()));
            }
        }
        result.ok()
    }

    fn conclude(self) -> Result<ExitCode> {
        let (file, noun) =
            (self.args.file.display(), if self.args.modules { "module" } else { "kernel" });
        if self.errors > MAX_ERRORS_SHOWN {
            output::note(format_args!(
                "error: {file}: {} more errors",
                self.errors - MAX_ERRORS_SHOWN
            ));
        }
        if let Some(folder) = self.folder.filter(|_| self.given > 0) {
            let plural = if self.written.len() == 1 { "" } else { "s" };
            output::note(format_args!(
                "wrote {} {noun}{plural} to {}",
                self.written.len(),
                folder.path().display()
            ));
        }
        let archs = Vec::from_iter(self.archs).join(", ");
        match (self.given, self.errors) {
            (0, 0) if archs.is_empty() => bail!("{file}: no PTX: the capture is empty"),
            (0, 0) if self.args.kernel.is_empty() && self.args.arch.is_empty() => {
                output::note(format_args!(
                    "{file}: its PTX defines no kernel; --modules shows the text"
                ));
                Ok(ExitCode::SUCCESS)
            }
            (0, 0) => bail!(
                "{file}: no {noun} matches. It has PTX for {archs}; --list shows the names, and a \
                 pattern such as '*gemm*' matches part of one"
            ),
            (_, 0) => Ok(ExitCode::SUCCESS),
            (0, _) => Ok(ExitCode::FAILURE),
            _ => Ok(output::PARTIAL.into()),
        }
    }
}
