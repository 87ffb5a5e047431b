//! Values that a file may spell in two ways.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Status;

/// A string, or an array of bytes where it is not harmless UTF-8.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Bytes(pub Vec<u8>);

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0.escape_ascii())
    }
}

/// Whether a terminal only shows the text. TOML escapes ASCII controls, but not the others, nor
/// the marks that reorder a line.
fn is_inert(text: &str) -> bool {
    !text.contains(|c| matches!(c, '\u{80}'..='\u{9f}' | '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'))
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match std::str::from_utf8(&self.0) {
            Ok(text) if is_inert(text) => serializer.serialize_str(text),
            _ => serializer.collect_seq(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Bytes, D::Error> {
        struct Spelling;
        impl<'de> Visitor<'de> for Spelling {
            type Value = Bytes;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string, or an array of bytes")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Bytes, E> {
                Ok(Bytes(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Bytes, A::Error> {
                std::iter::from_fn(|| items.next_element::<u8>().transpose())
                    .collect::<Result<_, _>>()
                    .map(Bytes)
            }
        }
        deserializer.deserialize_any(Spelling)
    }
}

/// A status by name, or by number where it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StatusValue(pub Status);

impl Serialize for StatusValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.name() {
            Some(name) => serializer.serialize_str(name),
            None => serializer.serialize_u32(self.0.code()),
        }
    }
}

impl<'de> Deserialize<'de> for StatusValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StatusValue, D::Error> {
        struct Spelling;
        impl Visitor<'_> for Spelling {
            type Value = Status;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a status: a name such as \"NOT_SUPPORTED\", or a number")
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<Status, E> {
                Status::from_name(name)
                    .ok_or_else(|| E::invalid_value(serde::de::Unexpected::Str(name), &self))
            }

            fn visit_i64<E: Error>(self, code: i64) -> Result<Status, E> {
                let invalid = |_| E::invalid_value(serde::de::Unexpected::Signed(code), &self);
                u32::try_from(code).map(Status::from_code).map_err(invalid)
            }
        }
        deserializer.deserialize_any(Spelling).map(StatusValue)
    }
}

/// The name of one of the mock's C functions. A file's is checked, so that a misspelt fault does
/// not silently never strike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Function(pub String);

impl Function {
    /// Whether `symbol` is this function, or one of its `_v2` and later versions.
    pub fn covers(&self, symbol: &str) -> bool {
        symbol.strip_prefix(&self.0).is_some_and(|rest| rest.is_empty() || rest.starts_with("_v"))
    }
}

impl TryFrom<String> for Function {
    type Error = String;

    fn try_from(name: String) -> Result<Function, String> {
        let (function, symbols) =
            (Function(name), || crate::abi::symbols().map(|symbol| symbol.name));
        if symbols().any(|symbol| function.covers(symbol)) {
            return Ok(function);
        }
        let nearest = crate::queries::nearest(&function.0, symbols());
        Err(format!("the mock has no function {:?}; the nearest is {nearest}", function.0))
    }
}
