//! Options with a fixed list of values, which shell completions offer.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};

/// Leaves parsing, with its leniency and its messages, to `parser`.
#[derive(Clone)]
struct Choices<P> {
    names: Vec<String>,
    parser: P,
}

pub(super) fn choices<P: TypedValueParser>(
    values: impl IntoIterator<Item: ToString>,
    parser: P,
) -> impl TypedValueParser<Value = P::Value> {
    Choices { names: values.into_iter().map(|value| value.to_string()).collect(), parser }
}

impl<P: TypedValueParser> TypedValueParser for Choices<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        option: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, option, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
