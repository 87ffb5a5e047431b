//! What the programs in `src/bin` share. `cargo xtask gpu-check` packs them for a GPU host.
#![allow(clippy::missing_errors_doc, clippy::print_stdout)]

pub mod locate;
mod report;

pub use report::Report;
