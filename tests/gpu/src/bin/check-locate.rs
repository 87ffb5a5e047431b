//! cuda-locate finds and loads every library that cuda-pathfinder does, and the same file.
#![allow(clippy::print_stdout)]

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use cuda_locate::ErrorKind;
use gpu_check::Report;
use gpu_check::locate::Finder;

fn main() -> Result<ExitCode> {
    let mut report = Report::default();
    let mut absent = Vec::new();
    for name in cuda_locate::names() {
        let theirs = Finder::Pathfinder.ask("load", name)?.path;
        let ours = Finder::Ours.ask("load", name)?.path;
        match (theirs, ours) {
            (Ok(theirs), Ok(ours)) => {
                let found = Finder::Ours.ask("find", name)?.path.map_err(anyhow::Error::msg)?;
                let theirs = theirs.canonicalize()?;
                report.equal(
                    format_args!("{name} is {}", ours.display()),
                    [&ours.canonicalize()?, &found.canonicalize()?],
                    [&theirs; 2],
                );
            }
            (Ok(theirs), Err(error)) => {
                report.check(false, format_args!("{name} is {}, but: {error}", theirs.display()));
            }
            (Err(_), Ok(ours)) => println!("note only we load {name}: {}", ours.display()),
            (Err(_), Err(_)) => absent.push(name),
        }
    }
    report.skip(format_args!("neither loads {}", absent.join(" ")));
    stubs(&mut report)?;
    Ok(report.finish())
}

/// The toolkit's stubs are known for what they are, even when copied out of their folder.
fn stubs(report: &mut Report) -> Result<()> {
    let Ok(entries) = Path::new("/usr/local/cuda/lib64/stubs").read_dir() else {
        report.skip("no stubs in /usr/local/cuda");
        return Ok(());
    };
    for entry in entries {
        let stub = entry?.path();
        let (Some(name), Some(file)) = (cuda_locate::identify(&stub), stub.file_name()) else {
            continue;
        };
        let folder = tempfile::tempdir()?;
        let copy = folder.path().join(file);
        let size = std::fs::copy(&stub, &copy)?;
        let kinds = [&stub, &copy].map(|it| cuda_locate::load_path(it).err().map(|it| it.kind()));
        report.equal(
            format_args!("{name}'s stub ({size} bytes) is refused"),
            kinds,
            [Some(ErrorKind::Stub); 2],
        );
    }
    Ok(())
}
