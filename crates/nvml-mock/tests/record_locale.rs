//! Alone in its process, because it sets the locale.
#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![allow(unsafe_code)]

use nvml_mock::{Mock, Recorder};

#[test]
fn wsl_is_listed_in_the_c_locale_whatever_the_programs_is() {
    // SAFETY: the name is a C string, and no other test runs here.
    assert!(!unsafe { libc::setlocale(libc::LC_ALL, c"C.UTF-8".as_ptr()) }.is_null());
    let mock = Mock::builtin("wsl").unwrap();
    let text = Recorder::new()
        .keep_identifiers()
        .record(&mock.library())
        .into_scenario()
        .to_toml()
        .unwrap();
    assert!(text.contains("name = \"ollama\"") && text.contains("name_cache = true"), "{text}");
    assert!(mock.calls().iter().all(|call| call.locale == "C"));
}
