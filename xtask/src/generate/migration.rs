//! The table in `docs/migrating.md`: each method of `nvml-wrapper`, beside ours that has its name or
//! has that as a `doc(alias)`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::product::dependency_folder;
use crate::shell::{self, command};

const NOTES: &str = "spec/peers/nvml-wrapper.toml";
const MARK: &str = "<!-- The rest of this page is written by `cargo xtask generate`. -->\n";
/// What stands for the type of a function that has none.
const FREE: &str = "Functions";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Notes {
    files: Vec<String>,
    #[serde(rename = "type")]
    types: BTreeMap<String, Type>,
}

/// One of the wrapper's types. The file of notes explains the fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Type {
    ours: Vec<String>,
    traps: BTreeMap<String, String>,
    notes: BTreeMap<String, String>,
    none: BTreeMap<String, String>,
}

struct Method {
    owner: String,
    name: String,
    aliases: Vec<String>,
}

/// The page's path, and what it should hold.
pub fn page() -> Result<(PathBuf, String)> {
    let notes: Notes = toml::from_str(&fs::read_to_string(shell::root().join(NOTES))?)
        .with_context(|| format!("cannot read {NOTES}"))?;
    let ours = our_methods()?;
    let mut theirs = BTreeMap::<_, Vec<_>>::new();
    let sources = dependency_folder("nvml-wrapper")?.join("src");
    for file in &notes.files {
        for method in methods_in(&sources.join(file))? {
            theirs.entry(method.owner).or_default().push(method.name);
        }
    }
    ensure!(theirs.keys().eq(notes.types.keys()), "{NOTES} must list {:?}", theirs.keys());

    let path = shell::root().join("docs/migrating.md");
    let old = fs::read_to_string(&path)?;
    let (head, _) = old.split_once(MARK).context("docs/migrating.md has lost its mark")?;
    let mut text = format!("{head}{MARK}");
    for (owner, mut names) in theirs {
        names.sort();
        let table = notes.types[&owner].table(&names, &ours);
        write!(text, "\n### {owner}\n\n{}", table.with_context(|| format!("in `{owner}`"))?)?;
    }
    Ok((path, text))
}

impl Type {
    fn table(&self, names: &[String], ours: &[Method]) -> Result<String> {
        for name in [&self.traps, &self.notes, &self.none].into_iter().flat_map(BTreeMap::keys) {
            ensure!(names.contains(name), "{NOTES} names `{name}`, which nvml-wrapper lacks");
        }
        let mut text = "| `nvml-wrapper` | Here | |\n|---|---|---|\n".to_owned();
        for name in names {
            if let Some(instead) = self.none.get(name) {
                writeln!(text, "| `{name}` | | {instead} |")?;
                continue;
            }
            let note = match self.traps.get(name) {
                Some(trap) => format!("**Trap.** {trap}"),
                None => self.notes.get(name).cloned().unwrap_or_default(),
            };
            writeln!(text, "| `{name}` | {} | {note} |", self.counterparts(name, ours)?)?;
        }
        Ok(text)
    }

    /// The methods that answer to `name`, of the first of our types that has any.
    fn counterparts(&self, name: &str, ours: &[Method]) -> Result<String> {
        for owner in &self.ours {
            let found: Vec<_> = ours
                .iter()
                .filter(|it| it.owner == *owner)
                .filter(|it| it.name == name || it.aliases.iter().any(|alias| alias == name))
                .map(|it| format!("`{owner}::{}`", it.name).replace(FREE, "cuda_system"))
                .collect();
            if !found.is_empty() {
                return Ok(found.join(", "));
            }
        }
        bail!("no method of {:?} has `#[doc(alias = {name:?})]`; see {NOTES}", self.ours)
    }
}

fn our_methods() -> Result<Vec<Method>> {
    let mut methods = Vec::new();
    for (name, prefix) in [("cuda-system", ""), ("nvml-raw", "nvml_raw::")] {
        let mut files = command("git");
        files.args(["ls-files", "--cached", "--others", &format!("crates/{name}/src/*.rs")]);
        let files = shell::read(&mut files)?;
        for file in files.lines().map(|file| shell::root().join(file)).filter(|it| it.exists()) {
            let qualify = |it: Method| Method { owner: format!("{prefix}{}", it.owner), ..it };
            methods.extend(methods_in(&file)?.into_iter().map(qualify));
        }
    }
    methods.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(methods)
}

/// The public functions of a file that rustfmt has laid out.
fn methods_in(file: &Path) -> Result<Vec<Method>> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {file:?}"))?;
    let word = |text: &str| text.split(['<', '(', ' ']).next().unwrap_or_default().to_owned();
    let (mut methods, mut owner, mut aliases) = (Vec::new(), FREE.to_owned(), Vec::new());
    for line in text.lines() {
        if let Some(rest) = line.strip_prefix("impl") {
            let generics = rest.strip_prefix('<').and_then(|rest| rest.split_once("> "));
            owner = word(generics.map_or(rest.trim_start(), |(_, rest)| rest));
        } else if line == "}" {
            owner = FREE.to_owned();
        }
        let quoted = line.split("alias = \"").skip(1).filter_map(|rest| rest.split('"').next());
        aliases.extend(quoted.map(str::to_owned));
        if line.trim_start().starts_with("pub ") {
            let aliases = std::mem::take(&mut aliases);
            if let Some((_, rest)) = line.split_once(" fn ") {
                methods.push(Method { owner: owner.clone(), name: word(rest), aliases });
            }
        }
    }
    Ok(methods)
}
