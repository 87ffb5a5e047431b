//! Holds the workspace to the interface that is listed in `api/`.

mod command;
mod json;
mod libraries;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Result, bail, ensure};

use crate::product::Program;
use crate::shell;

/// One promise a line.
type Listing = BTreeSet<String>;

/// `cargo xtask api [--update [--force]]`
pub fn run(args: &[String]) -> Result<()> {
    let (update, force) = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => (false, false),
        ["--update"] => (true, false),
        ["--update", "--force"] | ["--force", "--update"] => (true, true),
        _ => bail!("usage: cargo xtask api [--update [--force]]"),
    };
    let program = Program::build()?;
    let mut now = libraries::list()?;
    now.insert("command.txt".into(), command::flags(&program)?);
    now.insert("metrics.txt".into(), command::metrics(&program)?);
    now.insert("json.txt".into(), json::shapes(&program)?);
    let promised = committed()?;

    let (gone, added) = (missing(&promised, &now), missing(&now, &promised));
    added.iter().for_each(|line| println!("+ {line}"));
    gone.iter().for_each(|line| println!("- {line}"));
    ensure!(
        gone.is_empty() || force,
        "{} lines of api/ have gone or changed, which breaks users: bring them back. If they were \
         never released, `cargo xtask api --update --force` drops them",
        gone.len()
    );
    if update {
        let folder = shell::root().join("api");
        fs::create_dir_all(&folder)?;
        promised.keys().try_for_each(|file| fs::remove_file(folder.join(file)))?;
        for (file, listing) in &now {
            let text: String = listing.iter().flat_map(|line| [line, "\n"]).collect();
            fs::write(folder.join(file), text)?;
        }
    } else {
        ensure!(
            added.is_empty(),
            "{} lines are new. Additions are harmless: run `cargo xtask api --update` and commit api/",
            added.len()
        );
    }
    println!("api/ is up to date: {} lines", now.values().map(Listing::len).sum::<usize>());
    Ok(())
}

fn committed() -> Result<BTreeMap<String, Listing>> {
    let mut listings = BTreeMap::new();
    for entry in fs::read_dir(shell::root().join("api")).into_iter().flatten() {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        if file.ends_with(".txt") {
            let text = fs::read_to_string(entry.path())?;
            let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.is_empty());
            listings.insert(file, lines.map(str::to_owned).collect());
        }
    }
    Ok(listings)
}

/// The lines of `these` that `those` lacks, each after its file's name.
fn missing(these: &BTreeMap<String, Listing>, those: &BTreeMap<String, Listing>) -> Vec<String> {
    let lines = these.iter().flat_map(|(file, lines)| lines.iter().map(move |line| (file, line)));
    lines
        .filter(|&(file, line)| !those.get(file).is_some_and(|listing| has(listing, line)))
        .map(|(file, line)| format!("{file}: {line}"))
        .collect()
}

/// A JSON path that was only ever seen as null has no type, and may gain one.
fn has(listing: &Listing, line: &str) -> bool {
    let typed = format!("{line}: ");
    listing.contains(line)
        || listing.range(typed.clone()..).next().is_some_and(|it| it.starts_with(&typed))
}

#[test]
fn a_changed_line_and_a_dropped_crate_both_count_as_gone() {
    let listing = |file: &str, line: &str| (file.to_owned(), Listing::from([line.to_owned()]));
    let before = BTreeMap::from([listing("a", "fn f(u32)"), listing("b", "x"), listing("c", "y")]);
    let after = BTreeMap::from([listing("a", "fn f(u64)"), listing("c", "y: number")]);
    assert_eq!(missing(&before, &after), ["a: fn f(u32)", "b: x"]);
    assert_eq!(missing(&after, &before), ["a: fn f(u64)", "c: y: number"]);
}
