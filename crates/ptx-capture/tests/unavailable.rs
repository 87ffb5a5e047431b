//! Starting a capture where there can be none. No test in this process may load the fake.

use ptx_capture::{Capture, ErrorKind, Options};

#[test]
fn the_error_says_what_is_missing() {
    let error = Capture::with_options(&Options::new().cupti("/no/such/libcupti.so")).unwrap_err();
    let (kind, remedy) = match cfg!(all(target_os = "linux", target_env = "gnu")) {
        true => (ErrorKind::Cupti, "pip install nvidia-cuda-cupti"),
        false => (ErrorKind::Unsupported, "needs Linux"),
    };
    assert_eq!(error.kind(), kind);
    assert!(error.to_string().contains(remedy), "{error}");
}
