//! The functions that reply from a device's table of answers.
//!
//! One list, in `table`, gives their C functions, the check of a scenario's keys and values, and
//! the recorder's questions.

mod ask;
mod table;
mod wire;

use std::collections::HashSet;
use std::ops::Range;

pub(crate) use ask::{METRICS_INTERVAL, metrics, profile};
pub(crate) use table::{DEVICE, QUERIES};
pub(crate) use wire::{Field, Wire};

use crate::Answer;
use crate::scenario::Value;

/// From here on, a field is one that no driver knows.
pub(crate) const FIELDS_END: u32 = 300;

/// A function that a scenario can answer.
pub(crate) struct Query {
    pub function: &'static str,
    /// Each argument's name, and the values that a recording tries.
    pub arguments: &'static [(&'static str, Domain)],
    fits: fn(&Value) -> Result<(), String>,
    /// Puts the question to a driver.
    pub ask: fn(&nvml_raw::Device, &[u32]) -> nvml_raw::Result<Value>,
}

/// The values that an argument takes.
pub(crate) enum Domain {
    Span(Range<u32>),
    OneOf(&'static [u32]),
    /// The GPU's own fans, links and so on, which the recorder looks up.
    Fans,
    Links,
    States,
    Profiles,
    Accounts,
    Peers,
    /// The recorder asks in a way of its own.
    Apart,
}

impl Query {
    pub fn check(&self, value: &Value) -> Result<(), String> {
        match value {
            Value::Refusal(refusal) if refusal.status.0 == crate::Status::SUCCESS => {
                Err("give the value, not SUCCESS".to_owned())
            }
            Value::Refusal(_) => Ok(()),
            Value::Table(fields) => match fields.get("status") {
                Some(Value::Text(name)) => Err(format!(
                    "{name:?} is not a status such as \"NOT_SUPPORTED\", alone in its table"
                )),
                _ => (self.fits)(value),
            },
            value => (self.fits)(value),
        }
        .map_err(|cause| format!("the answer to {}: {cause}", self.function))
    }
}

/// The query of this name, or a message with the likeliest one.
pub(crate) fn named(name: &str) -> Result<&'static Query, String> {
    QUERIES.iter().find(|query| query.function == name).ok_or_else(|| {
        let nearest = nearest(name, Answer::functions());
        let mut message =
            format!("{name:?} is not a function that takes an answer; the nearest is {nearest}");
        if crate::abi::symbols().any(|symbol| symbol.name == name) {
            message += ". This one follows from other answers, or from keys such as `name` and \
                `memory`; a fault can make it fail";
        }
        message
    })
}

/// The function whose name shares the most pairs of letters with `name`.
pub(crate) fn nearest(name: &str, functions: impl Iterator<Item = &'static str>) -> &'static str {
    let pairs = |text: &str| -> HashSet<Vec<u8>> {
        text.to_ascii_lowercase().as_bytes().windows(2).take(100).map(<[u8]>::to_vec).collect()
    };
    let wanted = pairs(name);
    let likeness = |function: &&str| {
        let own = pairs(function);
        1000 * own.intersection(&wanted).count() / own.union(&wanted).count().max(1)
    };
    functions.max_by_key(likeness).unwrap_or_default()
}

impl Answer {
    /// The C functions that take an answer. The others follow from the rest of the scenario.
    pub fn functions() -> impl Iterator<Item = &'static str> {
        QUERIES.iter().map(|query| query.function)
    }
}
