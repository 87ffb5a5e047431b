//! The corpus, and builders of containers.
#![allow(dead_code)]

use std::path::{Path, PathBuf};

use ptx_capture::Kernel;

pub const LZ4: u64 = 0x2000;
pub const ZSTD: u64 = 0x8000;

pub fn corpus_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../ptx-capture/tests/corpus").join(name)
}

pub fn corpus(name: &str) -> Vec<u8> {
    std::fs::read(corpus_path(name)).unwrap()
}

/// What `expected.json` says of each file.
pub fn expected() -> serde_json::Map<String, serde_json::Value> {
    serde_json::from_slice(&corpus("expected.json")).unwrap()
}

pub fn names(kernels: &[Kernel]) -> Vec<&str> {
    kernels.iter().map(Kernel::name).collect()
}

/// A fatbin with one PTX entry, which claims to unpack to `plain_size`.
pub fn fatbin(flags: u64, payload: &[u8], plain_size: u64) -> Vec<u8> {
    let size = payload.len() as u64;
    let words = [
        0x0010_0001_BA55_ED50,
        64 + size,
        64 << 32 | 1,
        size,
        size,
        80 << 32,
        0,
        flags,
        0,
        plain_size,
    ];
    [&words.map(u64::to_le_bytes).concat(), payload].concat()
}

pub fn archive(members: &[Vec<u8>]) -> Vec<u8> {
    let mut archive = b"!<arch>\n".to_vec();
    for member in members {
        archive.extend(format!("{:<48}{:<10}`\n", "member.o/", member.len()).bytes());
        archive.extend(member);
        archive.resize(archive.len().next_multiple_of(2), b'\n');
    }
    archive
}

/// A zstd frame of `blocks` times 128 KiB of one letter, in four bytes each.
pub fn zstd_runs(blocks: usize) -> Vec<u8> {
    [&[0x28, 0xB5, 0x2F, 0xFD, 0, 0x58], &[2, 0, 0x10, b'a'].repeat(blocks)[..], &[1, 0, 0]]
        .concat()
}

/// A zstd frame with one block of 64 KB that stands for 2 GB: 32,000 matches of 64 KiB.
pub fn zstd_long_matches() -> Vec<u8> {
    let block = [&[0, 128 + 125, 0, 0x54, 0, 0, 52], &[0; 64_000][..], &[1]].concat();
    let header = ((block.len() as u32) << 3 | 5).to_le_bytes();
    [&[0x28, 0xB5, 0x2F, 0xFD, 0, 0x58, 0x42, 0, 0, b'a'], &header[..3], &block].concat()
}
