//! Parsing one JSON value. A list or object that grows large is a collection of records, and is
//! handed on a piece at a time, so that memory stays bounded.

use std::cell::RefCell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::opening::Opening;
use super::records::{self, Records};
use super::tree::Json;
use crate::format::cause::Cause;
use crate::format::collector::{Collector, Flow, Stop};
use crate::format::labels::Labels;
use crate::format::limits::{MAX_DEPTH, MAX_LINE};
use crate::format::role::Role;
use crate::format::source::Source;

/// A list or object of up to this many bytes is held whole.
const LARGEST_HELD: usize = MAX_LINE + (64 << 10);

/// Reads the JSON values of one input.
#[derive(Default)]
pub(in crate::format) struct Reader {
    records: Records,
}

impl Reader {
    /// Reads one value, and leaves the source just after it.
    pub(in crate::format) fn read(
        &mut self,
        opening: Opening,
        source: &mut Source,
        out: &mut Collector,
    ) -> Flow {
        source.skip(opening.offset);
        let (first_line, records) = (source.lines_read() + 1, &mut self.records);
        let state = State {
            source,
            out,
            records,
            open: Vec::new(),
            offset: 0,
            value_start: 0,
            line: first_line,
            end: None,
        };
        let state = RefCell::new(state);
        let outcome =
            Seed(&state).deserialize(&mut serde_json::Deserializer::from_reader(Seed(&state)));
        let mut state = state.into_inner();
        let error = match outcome {
            Ok(value) => return state.records.read(&value, state.out),
            Err(error) => error,
        };
        let limit = state.end.take().map(|end| end.ok_or(Stop)).transpose()?;
        // The records before the fault are whole, but not the innermost object around it.
        let is_record = |open: &Open| matches!(open.value, Json::Object(..)) && !open.was_handed_on;
        let is_collection = |open: &Open| !is_record(open) && open.holds_records();
        let whole = state.open.iter().rposition(is_collection).map_or(0, |deepest| deepest + 1);
        state.hand_on(whole)?;
        if let Some(cause) = limit {
            return Err(state.out.fatal(state.line, cause));
        }
        let message = error.to_string();
        let mut message = message.split(" at line ").next().unwrap_or(&message).to_owned();
        if state.line > first_line {
            message += &format!(", in the value that starts on line {first_line}");
            return Err(state.out.fatal(state.line, Cause::Json(message)));
        }
        // A bad line of JSON Lines spoils only itself.
        state.out.bad(first_line, Cause::Json(message))?;
        while state.source.lines_read() < first_line && state.source.byte(state.out)?.is_some() {}
        Ok(())
    }
}

/// A list or object that has begun and not ended.
struct Open {
    value: Json,
    /// The key of the member that is being parsed.
    key: String,
    /// The offset of the first byte that it still holds.
    start: usize,
    /// What the members that were handed on stated.
    labels: Labels,
    was_handed_on: bool,
}

impl Open {
    fn take_members(&mut self) -> Json {
        match &mut self.value {
            Json::Object(line, members) => Json::Object(*line, std::mem::take(members)),
            Json::List(line, items) => Json::List(*line, std::mem::take(items)),
            _ => Json::Null,
        }
    }

    /// Whether its finished members are records, and not the rows or cells of an unfinished grid.
    fn holds_records(&self) -> bool {
        self.was_handed_on
            || matches!(&self.value, Json::List(_, items) if items.first().is_some_and(records::may_be_record))
    }
}

struct State<'s, 'a, 'b> {
    source: &'s mut Source<'a>,
    out: &'s mut Collector<'b>,
    records: &'s mut Records,
    open: Vec<Open>,
    offset: usize,
    value_start: usize,
    /// The line of the latest byte.
    line: u64,
    /// Set when the parser is made to fail: with the limit that was passed, if that was why.
    end: Option<Option<Cause>>,
}

impl State<'_, '_, '_> {
    fn fail<E: de::Error>(&mut self, limit: Option<Cause>) -> E {
        self.end = Some(limit);
        E::custom("stopped")
    }

    fn begin<E: de::Error>(&mut self, value: Json) -> Result<(), E> {
        if self.open.len() == MAX_DEPTH {
            return Err(self.fail(Some(Cause::TooDeep("JSON"))));
        }
        let (key, labels) = Default::default();
        self.open.push(Open { value, key, start: self.offset, labels, was_handed_on: false });
        Ok(())
    }

    fn add<E: de::Error>(&mut self, member: Json) -> Result<(), E> {
        match self.open.last_mut() {
            Some(Open { value: Json::List(_, items), .. }) => items.push(member),
            Some(Open { value: Json::Object(_, members), key, .. }) => {
                members.push((std::mem::take(key), member));
            }
            _ => {}
        }
        match self.open.iter().rposition(|open| self.offset - open.start > LARGEST_HELD) {
            Some(deepest) => self.hand_on(deepest + 1).map_err(|Stop| self.fail(None)),
            None => Ok(()),
        }
    }

    fn finish<E: de::Error>(&mut self) -> Result<Json, E> {
        if self.open.last().is_some_and(|open| open.was_handed_on) {
            self.hand_on(self.open.len()).map_err(|Stop| self.fail(None))?;
        }
        Ok(self.open.pop().map_or(Json::Null, |open| open.value))
    }

    /// Reports the finished members of so many open values, from the outermost.
    fn hand_on(&mut self, count: usize) -> Flow {
        let (before, mut role) = (self.out.builder.labels.clone(), Role::Unknown);
        for (depth, open) in self.open[..count].iter_mut().enumerate() {
            if open.was_handed_on {
                self.out.builder.labels = open.labels.clone();
            }
            let members = open.take_members();
            open.labels = self.records.read_part(&members, role, self.out)?;
            self.out.builder.labels = open.labels.clone();
            (open.start, open.was_handed_on) = (self.offset, true);
            if depth + 1 < count && Role::of(&open.key).is_solution() {
                role = Role::Solution;
            }
        }
        self.out.builder.labels = before;
        Ok(())
    }
}

/// Feeds the parser its bytes, and builds the values that it finds.
#[derive(Clone, Copy)]
struct Seed<'r, 's, 'a, 'b>(&'r RefCell<State<'s, 'a, 'b>>);

impl io::Read for Seed<'_, '_, '_, '_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.0.borrow_mut();
        if state.end.is_none() {
            state.offset += 1;
            state.line = state.source.lines_read() + 1;
            match state.source.byte(state.out) {
                Ok(_) if state.offset - state.value_start > MAX_LINE => {
                    state.end = Some(Some(Cause::LongValue));
                }
                Ok(byte) => {
                    buffer[0] = byte.unwrap_or_default();
                    return Ok(usize::from(byte.is_some()));
                }
                Err(Stop) => state.end = Some(None),
            }
        }
        Err(io::Error::other("stopped"))
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_, '_, '_> {
    type Value = Json;
    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Json, D::Error> {
        let mut state = self.0.borrow_mut();
        state.value_start = state.offset;
        drop(state);
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_, '_, '_> {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Number(number.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(serde_json::Number::from_f64(number).map_or(Json::Null, Json::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(self.0.borrow().line, text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        let line = self.0.borrow().line;
        self.0.borrow_mut().begin(Json::List(line, Vec::with_capacity(9)))?;
        while let Some(item) = list.next_element_seed(self)? {
            self.0.borrow_mut().add(item)?;
        }
        self.0.borrow_mut().finish()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json, A::Error> {
        let line = self.0.borrow().line;
        self.0.borrow_mut().begin(Json::Object(line, Vec::new()))?;
        while let Some(key) = object.next_key()? {
            if let Some(open) = self.0.borrow_mut().open.last_mut() {
                open.key = key;
            }
            let value = object.next_value_seed(self)?;
            self.0.borrow_mut().add(value)?;
        }
        self.0.borrow_mut().finish()
    }
}
