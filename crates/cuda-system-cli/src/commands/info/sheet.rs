//! Answers, noted one by one, so that a deadline can take those that there are.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cuda_system::{Error, ErrorKind, Result};
use serde::Serialize;
use serde_json::{Map, Value, json};

/// One query's outcome.
#[derive(Clone)]
pub struct Entry {
    pub section: &'static str,
    /// The query's name, and then each of its arguments.
    pub path: Vec<String>,
    pub answer: Result<Value>,
}

/// What has been read of the machine, a GPU or a slice. Clones share it.
#[derive(Clone, Default)]
pub struct Sheet(Arc<Mutex<Page>>);

#[derive(Clone, Default)]
pub struct Page {
    pub entries: Vec<Entry>,
    pub slices: Vec<Sheet>,
    /// Why the reading stopped short.
    pub failure: Option<Error>,
    section: &'static str,
}

impl Sheet {
    fn lock(&self) -> MutexGuard<'_, Page> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn page(&self) -> Page {
        self.lock().clone()
    }

    pub fn section(&self, title: &'static str) {
        self.lock().section = title;
    }

    pub fn add_slice(&self) -> Sheet {
        let slice = Sheet::default();
        self.lock().slices.push(slice.clone());
        slice
    }

    /// Notes an answer, and hands it back if there is one.
    ///
    /// # Errors
    /// The GPU is lost, and should be asked nothing more.
    pub fn note<T: Serialize>(
        &self,
        name: &str,
        arguments: &[&dyn Display],
        answer: Result<T>,
    ) -> Result<Option<T>> {
        let value = match &answer {
            Err(error) if error.kind() == ErrorKind::GpuLost => return Err(error.clone()),
            Err(error) => Err(error.clone()),
            Ok(value) => Ok(json!(value)),
        };
        let arguments = arguments.iter().map(ToString::to_string);
        let path = [name.to_owned()].into_iter().chain(arguments).collect();
        let mut page = self.lock();
        let section = page.section;
        page.entries.push(Entry { section, path, answer: value });
        Ok(answer.ok())
    }

    pub fn finish(&self, outcome: Result<()>) {
        self.lock().failure = outcome.err();
    }
}

impl Page {
    /// Each failure, with its query unless it stopped them all. What is unsupported is none.
    fn own_failures(&self) -> impl Iterator<Item = (Option<String>, &Error)> {
        let failed = self.entries.iter().filter_map(|entry| {
            let error = entry.answer.as_ref().err().filter(|error| !error.is_unsupported())?;
            Some((Some(entry.path.join(".")), error))
        });
        failed.chain(self.failure.iter().map(|error| (None, error)))
    }

    /// The failures, with those of the slices.
    pub fn failures(&self) -> Vec<Error> {
        let own = self.own_failures().map(|(_, error)| error.clone());
        own.chain(self.slices.iter().flat_map(|slice| slice.page().failures())).collect()
    }

    /// As in a snapshot: a missing value is `null`, and `unsupported` or `errors` says why.
    pub fn to_json(&self) -> Value {
        let mut object = Value::Object(Map::new());
        let mut unsupported = Vec::new();
        for Entry { path, answer, .. } in &self.entries {
            *path.iter().fold(&mut object, |place, key| &mut place[key]) =
                answer.clone().unwrap_or_default();
            unsupported
                .extend(answer.as_ref().is_err_and(Error::is_unsupported).then(|| path.join(".")));
        }
        if !self.slices.is_empty() {
            object["mig_slices"] = self.slices.iter().map(|slice| slice.page().to_json()).collect();
        }
        let error = |(field, error): (Option<String>, &Error)| {
            let mut error = json!(error);
            error["field"] = json!(field);
            error
        };
        object["unsupported"] = json!(unsupported);
        object["errors"] = self.own_failures().map(error).collect();
        object
    }
}
