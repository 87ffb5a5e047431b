//! Any file gives modules within the limit, or errors, and never nothing at all.
#![no_main]

const LIMIT: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let image = ptx_capture::Image::from_bytes(file).max_module_bytes(LIMIT);
    let results: Vec<_> = image.modules().collect();
    assert!(!results.is_empty());
    assert!(results.iter().flatten().all(|module| module.bytes().len() <= LIMIT));
});
