//! Prints the public items in a file of rustdoc's JSON, one a line.
#![allow(clippy::print_stdout)]

use anyhow::{Context, Result};

/// Auto traits that stable Rust cannot name.
const UNSTABLE: &[&str] = &["core::marker::Freeze", "core::marker::UnsafeUnpin"];

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("usage: list-api FILE")?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build();
    let api =
        api.context("if Rust has been upgraded, public-api in xtask/Cargo.toml must follow")?;
    for line in api.items().map(ToString::to_string) {
        if !UNSTABLE.iter().any(|name| line.contains(name)) {
            println!("{line}");
        }
    }
    Ok(())
}
