//! Builds `src/hook` a second time, as the shared library that the CUDA driver injects.
//!
//! The crate embeds the result, so it works wherever `cargo install` puts the program. A nested
//! Cargo package would not survive `cargo package`, which is why this calls `rustc` itself.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=src/hook");
    println!("cargo::rustc-check-cfg=cfg(injected)");
    let var = |name: &str| env::var(name).unwrap_or_default();
    let library =
        PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("hook.so");

    let supported = var("CARGO_CFG_TARGET_OS") == "linux"
        && var("CARGO_CFG_TARGET_ENV") == "gnu"
        && !var("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if supported {
        let mut rustc = Command::new(env::var_os("RUSTC").expect("Cargo sets RUSTC"));
        rustc.args(["src/hook/mod.rs", "--crate-name=ptx_capture_hook", "--crate-type=cdylib"]);
        rustc.args(["--edition=2024", "--cfg=injected", "--cap-lints=allow"]);
        rustc.args(["--target", &var("TARGET"), "-o"]).arg(&library);
        if let Ok(linker) = env::var("RUSTC_LINKER") {
            rustc.arg(format!("-Clinker={linker}"));
        }
        rustc.args(without_instrumentation(&var("CARGO_ENCODED_RUSTFLAGS")));
        rustc.args(["-Copt-level=s", "-Clto", "-Cprefer-dynamic=no", "-Cstrip=symbols"]);
        // It catches its own panics, and must stay mapped for as long as CUPTI may call it.
        rustc.args(["-Cpanic=unwind", "-Clink-arg=-Wl,-z,nodelete"]);
        let output = rustc.output().expect("cannot start rustc");
        if output.status.success() {
            return;
        }
        // `cargo check` for another target has no linker, and reading files needs none.
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(var("TARGET") != var("HOST"), "cannot build the injected library:\n{message}");
        let cause = message.lines().next().unwrap_or_default();
        println!("cargo::warning=this build cannot capture other programs: {cause}");
    }
    fs::write(library, []).expect("cannot write to OUT_DIR");
}

/// Sanitizers and coverage need a runtime that the captured program does not have.
fn without_instrumentation(encoded: &str) -> Vec<String> {
    let joined = encoded.replace("-C\x1f", "-C").replace("-Z\x1f", "-Z");
    let words = ["sanitizer", "sancov", "instrument-coverage", "profile-generate", "embed-bitcode"];
    let wanted = |flag: &&str| !flag.is_empty() && !words.iter().any(|word| flag.contains(word));
    joined.split('\x1f').filter(wanted).map(str::to_owned).collect()
}
