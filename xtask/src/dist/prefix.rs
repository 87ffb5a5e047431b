//! What gets installed, laid out as under `/usr`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::product::{self, Program};
use crate::shell::{self, cargo, command};

const DOCS: &str = "share/doc/cuda-system";

/// Files of the workspace, and the folders that they go to.
const COPIES: &[(&str, &str)] = &[
    ("deploy/cuda-system-metrics.service", "lib/systemd/system"),
    ("deploy/slurm", "share/cuda-system"),
    ("deploy/alerts.yml", "share/cuda-system"),
    ("deploy/dcgm-rules.yml", "share/cuda-system"),
    ("deploy/dashboard.json", "share/cuda-system"),
    ("LICENSE-APACHE", DOCS),
    ("LICENSE-MIT", DOCS),
];

const COMPLETIONS: &[(&str, &str)] = &[
    ("bash", "share/bash-completion/completions/cuda-system"),
    ("fish", "share/fish/vendor_completions.d/cuda-system.fish"),
    ("zsh", "share/zsh/site-functions/_cuda-system"),
];

/// Fills an empty folder with the command, and all that goes with it.
pub fn fill(prefix: &Path, built: &Path) -> Result<()> {
    shell::copy_into(built, &prefix.join("bin"))?;
    for (file, folder) in COPIES {
        shell::copy_into(&shell::root().join(file), &prefix.join(folder))?;
    }
    fs::write(prefix.join(DOCS).join("THIRD-PARTY-LICENSES"), licenses_of_dependencies()?)?;

    let program = Program::at(built.to_owned(), prefix);
    for (shell, file) in COMPLETIONS {
        shell::write(&prefix.join(file), &program.read(&format!("completions {shell}"))?)?;
    }
    program.read("man-pages share/man/man1")?;
    shell::run(command("gzip").args(["-9nr"]).arg(prefix.join("share/man")))?;
    // The modes must not depend on the builder's umask.
    shell::run(command("chmod").args(["-R", "u=rwX,go=rX"]).arg(prefix))
}

/// The license files of the crates that are linked into the command.
fn licenses_of_dependencies() -> Result<String> {
    let tree = "tree --locked -p cuda-system-cli --edges normal,no-proc-macro --prefix none";
    let tree = shell::read(cargo(tree).arg("--no-dedupe"))?;
    let linked: BTreeSet<&str> = tree.lines().collect();

    let mut text = String::new();
    for package in product::packages()? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(title.as_str()) {
            continue;
        }
        text += &format!("==== {title}, under {}\n\n", field("license"));
        let folder = Path::new(field("manifest_path")).parent().context("no folder")?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_uppercase();
            let is_license = ["LICENSE", "COPYING", "NOTICE"].iter().any(|it| name.starts_with(it));
            if is_license && entry.path().is_file() {
                text += &String::from_utf8_lossy(&fs::read(entry.path())?);
                text += "\n";
            }
        }
    }
    Ok(text)
}
