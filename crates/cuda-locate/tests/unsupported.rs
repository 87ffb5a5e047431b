//! Where NVIDIA's libraries cannot be loaded. `cargo xtask portability` runs it, statically linked.
#![cfg(not(any(
    windows,
    all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static"))
)))]

use cuda_locate::{ErrorKind, Locator};

#[test]
fn every_search_says_why_it_cannot_work() {
    for error in [
        cuda_locate::find("nvml").unwrap_err(),
        cuda_locate::load("cublas").unwrap_err(),
        cuda_locate::already_loaded("cupti").unwrap_err(),
        cuda_locate::load_path("libcuda.so.1").unwrap_err(),
        Locator::new().find_all("nvml").unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().starts_with("NVIDIA's libraries "), "{error}");
    }
    assert_eq!(cuda_locate::identify("nvml.dll"), Some("nvml"));
}
