//! Other people's text, made safe for a terminal.

use std::fmt::Write;

/// Whether a terminal would act on `c`, or reorder the line for it, instead of showing it.
pub fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Shows a name on one line: `\n`, `\u{1b}` and the like for control characters, `\xe9` for a byte
/// that is not UTF-8. Backslashes stay as they are, so that Windows paths read normally.
pub fn escape(name: impl AsRef<[u8]>) -> String {
    escape_where(name.as_ref(), is_active)
}

/// Makes text of a name for JSON, which has escapes of its own for all but the invalid bytes.
pub fn escape_invalid(name: &[u8]) -> String {
    escape_where(name, |_| false)
}

fn escape_where(name: &[u8], is_active: fn(char) -> bool) -> String {
    let mut shown = String::new();
    for chunk in name.utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_active(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn controls_and_bad_bytes_are_escaped() {
        assert_eq!(escape(b"a\x1b[2J\n\xe9"), r"a\u{1b}[2J\n\xe9");
        assert_eq!(escape("\u{9b}\u{202e}"), r"\u{9b}\u{202e}");
    }

    #[test]
    fn ordinary_text_is_kept() {
        assert_eq!(escape(r"C:\训练\café.exe"), r"C:\训练\café.exe");
    }
}
