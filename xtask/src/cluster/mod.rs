//! Puts what `deploy/` ships before real cluster software, on this one machine.
//!
//! Each part is a script in this folder. `isolate.sh` runs those that start servers in namespaces of
//! their own, with only loopback. That takes root and cgroup v1, so `cargo xtask ci` leaves this
//! task out.

use anyhow::{Context, Result};

use crate::shell::{self, command};
use crate::{product, tools};

/// A part's name, and the programs that it needs, each with its Debian package.
type Part = (&'static str, &'static [(&'static str, &'static str)]);

/// From conda-forge, since Debian has no Kubernetes.
const KUBERNETES: &[&str] = &[
    "etcd",
    "kubernetes-server=1.34",
    "kubernetes-client=1.34",
    "kubernetes-node=1.34",
    "kubernetes-helm",
];

const PARTS: &[Part] = &[
    ("dashboard", &[("npm", "npm")]),
    (
        "kubernetes",
        &[
            ("containerd", "containerd"),
            ("runc", "runc"),
            ("buildah", "buildah"),
            ("catatonit", "catatonit"),
            ("curl", "curl"),
            ("openssl", "openssl"),
            ("pgrep", "procps"),
        ],
    ),
    (
        "slurm",
        &[
            ("munged", "munge"),
            ("slurmctld", "slurmctld"),
            ("slurmd", "slurmd"),
            ("sinfo", "slurm-client"),
        ],
    ),
];

/// `cargo xtask cluster [PART…]`
pub fn run(args: &[String]) -> Result<()> {
    let find = |name: &String| {
        PARTS.iter().find(|part| part.0 == name).with_context(|| format!("there is no part {name}"))
    };
    let mut parts = args.iter().map(find).collect::<Result<Vec<_>>>()?;
    if parts.is_empty() {
        parts.extend(PARTS);
    }
    product::build_as_for_tests()?;
    let scripts = shell::root().join("xtask/src/cluster");
    for (name, programs) in parts {
        for (program, package) in [("ip", "iproute2")].iter().chain(*programs) {
            tools::debian_program(program, package)?;
        }
        let folder = tempfile::tempdir()?;
        let script = scripts.join(format!("{name}.sh"));
        // It starts no server, and npm must reach its registry.
        let is_isolated = *name != "dashboard";
        let mut part =
            command(if is_isolated { scripts.join("isolate.sh") } else { script.clone() });
        if is_isolated {
            part.arg(folder.path().join(name)).arg(script);
        }
        if *name == "kubernetes" {
            let bin = tools::conda_env("kubernetes", KUBERNETES)?.join("bin");
            part.env("PYTHON", tools::python_env("grpc", &["grpcio==1.85.1"])?.join("bin/python"));
            part.env("PATH", format!("{}:{}", bin.display(), std::env::var("PATH")?));
        }
        part.current_dir(&folder).env("ROOT", shell::root());
        shell::run(part.env("CUDA_SYSTEM", shell::target_dir().join("debug/cuda-system")))?;
    }
    Ok(())
}
