//! Any text is an error, or gives kernels that read back as themselves.
#![no_main]

use ptx_capture::{Filter, Module};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(kernels) = Module::parse(text).and_then(|module| module.kernels()) else { return };
    for kernel in kernels.iter().take(4) {
        assert!(!Filter::new().name("\0").matches(kernel), "this demangles it both ways");
        let again = Module::parse(kernel.ptx()).and_then(|module| module.kernels()).unwrap();
        assert!(again.iter().any(|same| same.name() == kernel.name()));
    }
});
