//! A JSON value that knows its lines.

use std::fmt;

use serde::{Serialize, Serializer};

pub(super) enum Json {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(u64, String),
    List(u64, Vec<Json>),
    Object(u64, Vec<(String, Json)>),
}

impl Json {
    /// The line on which it starts. Only the values that can hold a grid keep one.
    pub(super) fn line(&self) -> Option<u64> {
        match *self {
            Self::Text(line, _) | Self::List(line, _) | Self::Object(line, _) => Some(line),
            Self::Null | Self::Bool(_) | Self::Number(_) => None,
        }
    }

    pub(super) fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(..) | Self::Object(..))
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(_, text) => text.serialize(serializer),
            Self::List(_, items) => items.serialize(serializer),
            Self::Object(_, members) => serializer.collect_map(members.iter().map(|(k, v)| (k, v))),
        }
    }
}

/// Writes it on one line.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
