//! A page of answers as JSON. What a snapshot has too goes by the same key, in the same shape.

use cuda_system::Error;
use serde_json::{Map, Value, json};

use super::sheet::Page;

/// The queries about one fan, and the array that has the answer for each.
const FAN_ARRAYS: [(&str, &str); 5] = [
    ("fan_speed_percent", "fan_speeds_percent"),
    ("fan_speed_rpm", "fan_speeds_rpm"),
    ("fan_target_percent", "fan_targets_percent"),
    ("fan_policy", "fan_policies"),
    ("cooler", "coolers"),
];

/// As in a snapshot: a missing value is `null`, and `unsupported` or `errors` says why.
pub fn object(page: &Page) -> Value {
    let mut object = Value::Object(Map::new());
    let (mut unsupported, mut errors) = (Vec::new(), Vec::new());
    for entry in &page.entries {
        let keys = keys(&entry.path);
        let value = entry.answer.clone().unwrap_or_default();
        // A count stands for its lists, which are empty if it is 0 and missing if it is.
        let list = |items| if value.is_null() { Value::Null } else { Value::Array(items) };
        let mut lists = Vec::new();
        match &*keys[0] {
            "fan_count" => lists.extend(FAN_ARRAYS.map(|(_, key)| (key, list(Vec::new())))),
            "mig_slice_count" => {
                let slices = page.slices.iter().map(|slice| self::object(&slice.page()));
                lists.push(("mig_slices", list(slices.collect())));
            }
            _ => {}
        }
        match &entry.answer {
            Err(error) if error.is_unsupported() => {
                unsupported.push(keys.join("."));
                unsupported.extend(lists.iter().map(|(key, _)| (*key).to_owned()));
            }
            Err(error) => errors.push(failure(Some(keys.join(".")), error)),
            Ok(_) => {}
        }
        match &mut object[&keys[0]] {
            Value::Array(each_fan) => each_fan.push(value),
            place => *keys[1..].iter().fold(place, |place, key| &mut place[key]) = value,
        }
        lists.into_iter().for_each(|(key, list)| object[key] = list);
    }
    errors.extend(page.failure.iter().map(|error| failure(None, error)));
    object["unsupported"] = json!(unsupported);
    object["errors"] = json!(errors);
    object
}

/// A query's name and then its arguments, except where a snapshot has another way.
fn keys(path: &[String]) -> Vec<String> {
    let [query, argument] = path else { return path.to_vec() };
    if let Some((_, array)) = FAN_ARRAYS.iter().find(|(of_one, _)| of_one == query) {
        return vec![(*array).to_owned(), argument.clone()];
    }
    match (query.strip_suffix("clock_mhz"), query.as_str(), argument.as_str()) {
        (Some(which), _, domain) => vec![format!("{which}{domain}_clock_mhz")],
        (_, "ecc_errors", "volatile") => vec![query.clone()],
        (_, "ecc_errors", counter) => vec![format!("{counter}_{query}")],
        _ => path.to_vec(),
    }
}

fn failure(field: Option<String>, error: &Error) -> Value {
    let mut failure = json!(error);
    failure["field"] = json!(field);
    failure
}
