//! Checks of ptx-capture that need outside tools.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo, command};
use crate::tools;

const CORPUS: &str = "crates/ptx-capture/tests/corpus";
const PTXAS: &str = "nvidia-cuda-nvcc==13.5.37";

/// `cargo xtask ptxas [FILE…]`: splits the corpus, or the given files, and assembles each kernel.
pub fn assemble(args: &[String]) -> Result<()> {
    let env = tools::python_env("ptxas", &["--no-deps", PTXAS])?;
    let site = "import sysconfig; print(sysconfig.get_path('purelib'))";
    let site = shell::read(command(env.join("bin/python")).args(["-c", site]))?;
    let ptxas = Path::new(site.trim()).join("nvidia/cu13/bin/ptxas");
    shell::run(&mut cargo("build --locked -p cuda-system-cli"))?;

    let mut files: Vec<_> = args.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
    if files.is_empty() {
        files = files_in(&shell::root().join(CORPUS))?;
        files.retain(|file| file.extension().is_some_and(|ending| ending != "json"));
    }
    let scratch = shell::target_dir().join("ptxas");
    let (mut accepted, mut refused) = (0, 0);
    for file in files {
        let _ = fs::remove_dir_all(&scratch);
        let mut dump = command(shell::target_dir().join("debug/cuda-system"));
        let dump = dump.args(["ptx", "dump", "--output"]).arg(&scratch).arg(&file).output()?;
        let said = String::from_utf8_lossy(&dump.stderr);
        ensure!(dump.status.success() || said.contains("no PTX"), "{said}");

        for kernel in files_in(&scratch.join("kernels")).unwrap_or_default() {
            let name = kernel.file_name().unwrap_or_default().to_string_lossy();
            let arch =
                name.split('-').nth(1).context("a kernel's file name has no architecture")?;
            // CUDA 13 no longer builds for sm_70, but builds its PTX for later GPUs.
            let arch = if arch == "sm_70" { "sm_75" } else { arch };
            let mut assemble = command(&ptxas);
            if assemble
                .args(["-c", "-o", "/dev/null", "-arch", arch])
                .arg(&kernel)
                .status()?
                .success()
            {
                accepted += 1;
            } else {
                refused += 1;
                eprintln!("ptxas refuses {name} from {}", file.display());
            }
        }
    }
    println!("ptxas accepts {accepted} kernels alone, and refuses {refused}");
    ensure!(refused == 0 && accepted > 0, "not every kernel assembles alone");
    Ok(())
}

/// `cargo xtask ptx-fuzz [SECONDS]`: runs each target under libFuzzer, from the corpus.
pub fn fuzz(args: &[String]) -> Result<()> {
    let seconds: u32 =
        args.first().map_or(Ok(60), |text| text.parse()).context("expected seconds")?;
    let version = shell::read(command("rustc").arg("-vV"))?;
    let host = version
        .lines()
        .find_map(|line| line.strip_prefix("host: "))
        .context("rustc names no host")?;
    let out = shell::target_dir().join("fuzz");
    // What cargo-fuzz passes, less the sanitizer: the readers are safe code, and this builds on stable.
    let flags = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
                 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
                 -Cllvm-args=-sanitizer-coverage-pc-table \
                 -Cllvm-args=-sanitizer-coverage-trace-compares -Cdebug-assertions --cfg=fuzzing";
    let mut build = cargo("build --release --manifest-path crates/ptx-capture/fuzz/Cargo.toml");
    shell::run(build.args(["--target", host, "--target-dir"]).arg(&out).env("RUSTFLAGS", flags))?;

    for target in ["text", "containers", "zstd"] {
        let found = out.join("corpus").join(target);
        fs::create_dir_all(&found)?;
        let mut fuzzer = command(out.join(host).join("release").join(target));
        fuzzer.current_dir(&out).arg(found).arg(shell::root().join(CORPUS));
        fuzzer.args(["-timeout=10", "-rss_limit_mb=512", "-verbosity=0", "-print_final_stats=1"]);
        shell::run(fuzzer.arg(format!("-max_total_time={seconds}")))?;
    }
    Ok(())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}
