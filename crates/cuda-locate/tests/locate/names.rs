//! The rule for names.

use cuda_locate::{Locator, identify};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::image::Image;
use crate::support::{SITE, alone, copies};

/// Each file of real wheels: its wheel and version, platform, path, and the library that it is.
fn wheel_files() -> impl Iterator<Item = (String, &'static str, &'static str, Option<&'static str>)>
{
    include_str!("../data/wheel-names.tsv").lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        (fields[..2].join("-"), fields[2], fields[3], Some(fields[4]).filter(|&it| it != "-"))
    })
}

#[test]
fn every_file_in_real_wheels_is_the_right_library_or_none() {
    assert_eq!(wheel_files().count(), 285);
    for (_, _, path, library) in wheel_files() {
        assert_eq!(identify(path), library, "{path}");
    }
}

#[test]
fn every_library_in_real_wheels_is_found_where_pip_puts_it() {
    alone(&[], |root| {
        let platform = if cfg!(windows) { "win_amd64" } else { "manylinux" };
        let files: Vec<_> = wheel_files().filter(|file| file.1.starts_with(platform)).collect();
        for files in files.chunk_by(|a, b| a.0 == b.0) {
            let (wheel, env) = (&files[0].0, root.join(&files[0].0));
            let written: Vec<_> = files
                .iter()
                .map(|(_, _, path, library)| {
                    let (folder, file) = path.rsplit_once('/').unwrap();
                    (Image::new().write(env.join(SITE).join(folder), file), library)
                })
                .collect();
            let locator = Locator::new().python_env(&env);
            for (path, library) in written {
                let Some(library) = library else { continue };
                assert_eq!(copies(&locator, library, root), [(path, "wheel".into())], "{wheel}");
            }
            let has_cupti = files.iter().any(|file| file.3 == Some("cupti"));
            if let Some(version) = wheel.strip_prefix("nvidia-cuda-cupti-").filter(|_| has_cupti) {
                let major = version.trim_start_matches("cu")[..2].parse().ok();
                assert_eq!(locator.find("cupti").unwrap().major_version(), major, "{wheel}");
            }
        }
    });
}

#[test]
fn odd_forms_match() {
    for (file, library) in [
        ("nvvm70.dll", "nvvm"),
        ("nvvm64.dll", "nvvm"),
        ("NVCUDA.DLL", "cuda"),
        ("nvml.dll", "nvml"),
        ("cusparselt_13.dll", "cusparseLt"),
        ("cutensorMg.dll", "cutensorMg"),
        ("libcuda.so.580.178.04", "cuda"),
        ("libcupti.so.2025.3.1", "cupti"),
        ("libnvshmem_host.so.3", "nvshmem_host"),
    ] {
        assert_eq!(identify(file), Some(library), "{file}");
    }
}

#[test]
fn near_misses_do_not() {
    let files = "nvcuda64.dll cuda.dll libnvml.so.1 libCUBLAS.so.12 libcublaslt.so.12 libcublas.so. \
        libcublas.so.12. libcublas.so12 libcublas.so..12 libcublas_static.a cublas64_.dll \
        cublas64.12.dll cublas64_12.lib cudnn_ops64_9.dll libcudadebugger.so.1 nvjpeg2k_0.dll \
        libcudart-9335f6a2.so.12 libcublas.so.١٢ .dll lib.so";
    for file in files.split_whitespace() {
        assert_eq!(identify(file), None, "{file}");
    }
}

/// A library, and its file's name up to the version and from there on.
fn versioned() -> impl Strategy<Value = (&'static str, String, String)> {
    let names: Vec<_> = cuda_locate::names().collect();
    let numbers = prop::collection::vec("[0-9]{1,12}", 1..5);
    (prop::sample::select(names), numbers, 0..4).prop_map(|(name, numbers, form)| {
        let stem = if name == "nvml" { "nvidia-ml" } else { name };
        match if ["cuda", "nvml", "nvcudla"].contains(&name) { 0 } else { form } {
            0 => (name, format!("lib{stem}"), format!(".so.{}", numbers.join("."))),
            1 => (name, stem.into(), format!("64_{}.dll", numbers.join("."))),
            2 => (name, stem.to_uppercase(), format!("64_{}.DLL", numbers.join("_"))),
            _ => (name, stem.to_lowercase(), format!("_{}.dll", numbers.join("_"))),
        }
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_version_matches((name, start, end) in versioned()) {
        prop_assert_eq!(identify(start + &end), Some(name));
    }

    #[test]
    fn no_look_alike_matches(
        (name, start, end) in versioned(),
        extra in "[-_.]?[a-zA-Z]{1,3}|Lt|Mg|w|rt|_rdma|-builtins|\\.alt",
    ) {
        let (middle, last) = end.rsplit_once('.').unwrap();
        for file in [
            format!("{start}{extra}{end}"),
            format!("{extra}{start}{end}"),
            format!("{start}{end}{extra}"),
            format!("{start}{middle}{extra}.{last}"),
            format!("{}{end}", &start[..start.len() - 1]),
        ] {
            prop_assert_ne!(identify(&file), Some(name), "{}", file);
        }
    }
}
