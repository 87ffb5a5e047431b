//! A device's table of answers, checked against the functions that the mock has.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Value;
use crate::queries::{self, Query};

/// Answers by call.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Answers(BTreeMap<Key, Value>);

/// A function and its leading arguments, such as `nvmlDeviceGetClockInfo(2)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub function: &'static str,
    pub arguments: Vec<u32>,
}

impl Answers {
    /// The answer whose key has the most of these arguments.
    pub fn get(&self, function: &'static str, arguments: &[u32]) -> Option<&Value> {
        let mut key = Key { function, arguments: arguments.to_vec() };
        loop {
            if let Some(value) = self.0.get(&key) {
                return Some(value);
            }
            key.arguments.pop()?;
        }
    }

    /// The answer to a function without arguments.
    pub fn get_mut(&mut self, function: &'static str) -> Option<&mut Value> {
        self.0.get_mut(&Key { function, arguments: Vec::new() })
    }

    /// Sets the answer to every call that `key` covers.
    pub fn insert(&mut self, key: Key, value: Value) {
        self.0.retain(|other, _| {
            other.function != key.function || !other.arguments.starts_with(&key.arguments)
        });
        self.0.insert(key, value);
    }

    /// As [`insert`](Answers::insert), for a test's own words.
    #[track_caller]
    pub fn set(&mut self, call: &str, value: Value) {
        match parse(call).and_then(|(key, query)| query.check(&value).map(|()| key)) {
            Ok(key) => self.insert(key, value),
            Err(cause) => panic!("{cause}"),
        }
    }
}

fn parse(call: &str) -> Result<(Key, &'static Query), String> {
    let (name, arguments) = call.split_once('(').unwrap_or((call, ")"));
    let query = queries::named(name.trim())?;
    let numbers =
        |list: &str| list.trim().split_terminator(',').map(|n| n.trim().parse().ok()).collect();
    let arguments: Option<Vec<u32>> = arguments.strip_suffix(')').and_then(numbers);
    match arguments.filter(|arguments| arguments.len() <= query.arguments.len()) {
        Some(arguments) => Ok((Key { function: query.function, arguments }, query)),
        None => {
            let names: Vec<_> = query.arguments.iter().map(|argument| argument.0).collect();
            Err(format!(
                "{call:?} does not fit {}({}), whose arguments are whole numbers",
                query.function,
                names.join(", ")
            ))
        }
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.arguments.is_empty() {
            return serializer.serialize_str(self.function);
        }
        let arguments: Vec<_> = self.arguments.iter().map(u32::to_string).collect();
        serializer.collect_str(&format_args!("{}({})", self.function, arguments.join(", ")))
    }
}

/// Keys and values are checked as they are read, so that an error has their line.
impl<'de> Deserialize<'de> for Answers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Answers, D::Error> {
        struct Entries;
        impl<'de> Visitor<'de> for Entries {
            type Value = Answers;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table of answers by function")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Answers, A::Error> {
                let mut answers = BTreeMap::new();
                while let Some((key, query)) = entries.next_key_seed(UnusedKey(&answers))? {
                    answers.insert(key, entries.next_value_seed(query)?);
                }
                Ok(Answers(answers))
            }
        }
        deserializer.deserialize_map(Entries)
    }
}

struct UnusedKey<'a>(&'a BTreeMap<Key, Value>);

impl<'de> DeserializeSeed<'de> for UnusedKey<'_> {
    type Value = (Key, &'static Query);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let call = String::deserialize(deserializer)?;
        match parse(&call).map_err(de::Error::custom)? {
            (key, _) if self.0.contains_key(&key) => {
                Err(de::Error::custom(format_args!("{call:?} is answered twice")))
            }
            parsed => Ok(parsed),
        }
    }
}

impl<'de> DeserializeSeed<'de> for &Query {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        let value = Value::deserialize(deserializer)?;
        self.check(&value).map(|()| value).map_err(de::Error::custom)
    }
}
