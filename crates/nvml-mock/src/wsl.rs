//! How WSL's driver mangles names.

use crate::scenario::file_name;

/// What a listing puts into the name cache for an executable.
pub(crate) fn cache_entry(executable: &[u8], locale: &str) -> Vec<u8> {
    let name = file_name(executable);
    match executable.len().checked_sub(name.len() + 1) {
        Some(slash) if !matches!(locale, "C" | "POSIX") => {
            [&scramble(&executable[..slash]), &executable[slash..]].concat()
        }
        _ => name.to_vec(),
    }
}

/// Takes each two UTF-16 units for one wide character, and writes that in UTF-8's original form,
/// which goes up to six bytes. The real driver is known to do this for ASCII; the rest is a guess.
pub(crate) fn scramble(text: &[u8]) -> Vec<u8> {
    let units: Vec<u32> = String::from_utf8_lossy(text).encode_utf16().map(u32::from).collect();
    let mut bytes = Vec::new();
    for pair in units.chunks(2) {
        let wide = (pair[0] | pair.get(1).map_or(0, |second| second << 16)) & 0x7fff_ffff;
        let tail = [0x80, 0x800, 0x1_0000, 0x20_0000, 0x400_0000]
            .iter()
            .filter(|&&from| wide >= from)
            .count();
        let lead = if tail == 0 { 0 } else { 0xff << (7 - tail) };
        bytes.push(lead | (wide >> (6 * tail)) as u8);
        bytes.extend((0..tail).rev().map(|place| 0x80 | (wide >> (6 * place)) as u8 & 0x3f));
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::{cache_entry, scramble};

    #[test]
    fn matches_the_bytes_seen_on_wsl() {
        assert_eq!(
            scramble(b"/home/"),
            b"\xf8\x9a\x80\x80\xaf\xf8\x9b\x90\x81\xaf\xf8\x8b\xb0\x81\xa5"
        );
    }

    #[test]
    fn only_the_folder_is_scrambled_and_only_outside_the_c_locale() {
        assert_eq!(cache_entry(b"/ho/vim", "C.UTF-8"), b"\xf8\x9a\x80\x80\xafo/vim");
        assert_eq!(cache_entry(b"/ho/vim", "C"), b"vim");
        assert_eq!(cache_entry(b"vim", "C.UTF-8"), b"vim");
    }
}
