//! Builds the fake CUPTI and the programs that run on it, once for each version of their source.
#![allow(dead_code)]

pub mod driver;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

pub fn cupti() -> PathBuf {
    library(&[])
}

/// CUDA 11's CUPTI.
pub fn old_cupti() -> PathBuf {
    library(&["--cfg=old"])
}

pub fn program() -> PathBuf {
    build("program.rs", "program", &[])
}

/// A program whose executable holds `multi_default.fatbin`.
pub fn program_with_fatbin() -> PathBuf {
    build("program.rs", "program", &["--cfg=embedded"])
}

fn library(flags: &[&str]) -> PathBuf {
    let shared = ["--crate-type=cdylib", "-Clink-arg=-Wl,-soname,libcupti.so.13"];
    build("cupti.rs", "libcupti.so.13", &[&shared, flags].concat())
}

fn build(source: &str, name: &str, flags: &[&str]) -> PathBuf {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let mut hasher = DefaultHasher::new();
    (flags, include_str!("cupti.rs"), include_str!("driver.rs"), include_str!("program.rs"))
        .hash(&mut hasher);
    let root = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = root.join(format!("fake-{:x}", hasher.finish()));
    if !folder.exists() {
        let draft = tempfile::tempdir_in(root).unwrap();
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.arg(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../ptx-capture/tests/fake").join(source),
        );
        rustc.args(["--edition=2024", "--cap-lints=allow", "-Cstrip=symbols"]).args(flags);
        assert!(rustc.arg("-o").arg(draft.path().join(name)).status().unwrap().success());
        // Another test process may have got there first.
        let _ = std::fs::rename(&draft, &folder);
    }
    folder.join(name)
}
