//! One value of a snapshot, or the reason that there is none.

use crate::{Error, Result};

/// One value of a snapshot, or the reason that there is none. It serializes as the value or `null`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Field<T> {
    /// The driver's answer.
    Value(T),
    /// This GPU or driver does not offer it. Nothing is wrong.
    Unsupported,
    /// The query failed.
    Failed(Error),
    /// The [options](crate::SnapshotOptions) did not ask for it.
    #[default]
    NotRequested,
}

/// A failure in a snapshot.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FieldError {
    /// The field's name; `None` if the whole GPU failed.
    pub field: Option<&'static str>,
    /// What went wrong.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub error: Error,
}

/// The error's own message, which names the call.
impl std::fmt::Display for FieldError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.error.fmt(f)
    }
}

impl<T> Field<T> {
    /// The value, if there is one.
    pub fn value(&self) -> Option<&T> {
        match self {
            Field::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The failure, if there was one.
    pub fn error(&self) -> Option<&Error> {
        match self {
            Field::Failed(error) => Some(error),
            _ => None,
        }
    }

    /// Whether the GPU or driver does not offer it.
    pub fn is_unsupported(&self) -> bool {
        matches!(self, Field::Unsupported)
    }

    /// Sorts a result, and adds a failure to `errors`.
    pub(super) fn noting(
        result: Result<T>,
        name: &'static str,
        errors: &mut Vec<FieldError>,
    ) -> Field<T> {
        let field = Field::from(result);
        errors.extend(
            field.error().map(|error| FieldError { field: Some(name), error: error.clone() }),
        );
        field
    }
}

impl<T> From<Result<T>> for Field<T> {
    fn from(result: Result<T>) -> Field<T> {
        match result {
            Ok(value) => Field::Value(value),
            Err(error) if error.is_unsupported() => Field::Unsupported,
            Err(error) => Field::Failed(error),
        }
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Field<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value().serialize(serializer)
    }
}
