//! The decoder against the C library.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn ours(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut out = vec![0; size];
    super::decompress(packed, &mut out).map(|()| out)
}

/// Runs, noise over alphabets of every size, and copies of earlier parts: all the kinds of block.
fn data() -> impl Strategy<Value = Vec<u8>> {
    let length = prop_oneof![8 => 1..40_usize, 3 => 1..2000_usize, 1 => 1..70_000_usize];
    vec((0..3_u8, length, any::<u64>()), 1..60).prop_map(|parts| {
        let mut data = vec![0];
        for (kind, length, mut seed) in parts {
            let (alphabet, distance) = (2 << (seed % 8), 1 + seed as usize % data.len());
            for _ in 0..length {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let noise = ((seed >> 33) % alphabet).min((seed >> 50) % alphabet) as u8;
                data.push([alphabet as u8, noise, data[data.len() - distance]][usize::from(kind)]);
            }
        }
        data
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(8878),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reads_what_the_c_library_writes(data in data(), level in -5..17, stream in any::<bool>()) {
        let packed = match stream {
            true => zstd::encode_all(&data[..], level).unwrap(),
            false => zstd::bulk::compress(&data, level).unwrap(),
        };
        prop_assert!(ours(&packed, data.len()).as_ref() == Some(&data));
        prop_assert!(ours(&packed, data.len() - 1).is_none());
        prop_assert!(ours(&packed, data.len() + 1).is_none());
        prop_assert!(ours(&packed[..packed.len() - 1], data.len()).is_none());
    }

    #[test]
    fn damage_never_gives_a_different_answer(flips in vec(any::<(usize, u8)>(), 50)) {
        let text = include_bytes!("sequences.rs");
        let sound = zstd::bulk::compress(text, 3).unwrap();
        for (at, byte) in flips {
            let mut packed = sound.clone();
            packed[at % sound.len()] = byte;
            let theirs = zstd::bulk::decompress(&packed, text.len());
            if let (Some(ours), Ok(theirs)) = (ours(&packed, text.len()), theirs) {
                prop_assert!(ours == theirs);
            }
        }
    }
}

#[test]
fn frames_in_a_row_and_checksums() {
    let mut packer = zstd::bulk::Compressor::new(3).unwrap();
    packer.include_checksum(true).unwrap();
    let packed = [packer.compress(b"one ").unwrap(), packer.compress(b"two").unwrap()].concat();
    assert_eq!(ours(&packed, 7).unwrap(), b"one two");
}
