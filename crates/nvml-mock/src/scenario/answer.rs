//! What a function replies, as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::StatusValue;
use crate::Status;

/// What a GPU replies to one call: see [`Gpu::answer`](crate::Gpu::answer).
///
/// It converts from a number, a string, a [`Status`], or an array for a function with several
/// outputs or a list. [`Answer::fields`] makes a struct.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer(pub(crate) Value);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number, a string, an array, a table or { status = \"…\" }"
)]
pub(crate) enum Value {
    /// As in C, -1 stands for an unsigned number with every bit set.
    Integer(i64),
    Float(f64),
    Text(String),
    List(Vec<Value>),
    Refusal(Refusal),
    Table(BTreeMap<String, Value>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Refusal {
    pub status: StatusValue,
}

impl Answer {
    /// A struct, by the names of its fields in NVML's header. Those left out are 0.
    pub fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, impl Into<Answer>)>) -> Answer {
        let fields = fields.into_iter().map(|(name, value)| (name.to_owned(), value.into().0));
        Answer(Value::Table(fields.collect()))
    }
}

macro_rules! from {
    ($($type:ty: |$given:ident| $value:expr;)*) => {$(
        impl From<$type> for Answer {
            fn from($given: $type) -> Answer {
                Answer($value)
            }
        }
    )*};
}

from! {
    i32: |number| Value::Integer(number.into());
    u32: |number| Value::Integer(number.into());
    u64: |number| Value::Integer(number as i64);
    f64: |number| Value::Float(number);
    &str: |text| Value::Text(text.to_owned());
    Status: |status| Value::Refusal(Refusal { status: StatusValue(status) });
}

impl<T: Into<Answer>, const N: usize> From<[T; N]> for Answer {
    fn from(items: [T; N]) -> Answer {
        Answer(Value::List(items.into_iter().map(|item| item.into().0).collect()))
    }
}
