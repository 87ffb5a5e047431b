//! Our zstd decoder against the C library, on sound data and on anything at all.
#![no_main]

#[path = "../../../src/image/zstd/mod.rs"]
mod ours;

fn unpack(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut out = vec![0; size];
    ours::decompress(packed, &mut out).map(|()| out)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let packed = zstd::bulk::compress(data, data.len() as i32 % 12 - 2).unwrap();
    assert_eq!(unpack(&packed, data.len()).as_deref(), Some(data));

    // Fatbins make good seeds: they have frames inside.
    let start = data.windows(4).rposition(|magic| magic == [0x28, 0xB5, 0x2F, 0xFD]).unwrap_or(0);
    let frame = &data[start..];
    let size = zstd::zstd_safe::find_frame_compressed_size(frame).unwrap_or(frame.len());
    match zstd::bulk::decompress(&frame[..size], 1 << 18) {
        Ok(theirs) => assert!(unpack(frame, theirs.len()).is_none_or(|ours| ours == theirs)),
        Err(_) => drop(unpack(frame, 1 << 13)),
    }
});
