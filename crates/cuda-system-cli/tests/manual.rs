//! The examples in the manual print what it shows.
#![cfg(any(windows, all(target_os = "linux", target_env = "gnu")))]

use std::process::Command;

/// Whether the lines are as shown, where `…` is any number of lines, or the rest of one.
fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([line, rest @ ..], _) if line.trim() == "…" => {
            (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        ([line, rest @ ..], [first, others @ ..]) => {
            line.strip_suffix('…').map_or(line == first, |start| first.starts_with(start))
                && fits(rest, others)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn check(args: &str, shown: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cuda-system"));
    let output = command.env_remove("CUDA_VISIBLE_DEVICES").env("NO_COLOR", "1");
    let output = output.args(args.split_whitespace()).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let [ours, theirs] = [shown, &printed].map(|text| Vec::from_iter(text.trim_end().lines()));
    assert!(fits(&ours, &theirs), "`{args}` is shown as:\n{shown}\nand prints:\n{printed}");
}

/// What is in each fenced block of a language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let blocks = page.split("```").filter_map(|block| block.split_once('\n'));
    blocks.filter(move |(fence, _)| fence.trim() == language).map(|(_, text)| text)
}

#[test]
fn the_commands_page() {
    let examples = blocks(include_str!("../../../docs/command.md"), "console")
        .flat_map(|block| block.split("$ cuda-system "))
        .filter_map(|example| example.split_once('\n'))
        .filter(|(args, _)| args.contains("--mock"));
    assert!(examples.map(|(args, shown)| check(args, shown)).count() >= 9);
}

#[test]
fn the_readme() {
    let page = include_str!("../../../README.md");
    let (_, rest) = page.split_once("cargo run -- ").unwrap();
    check(rest.lines().next().unwrap(), blocks(rest, "text").next().unwrap());
}
