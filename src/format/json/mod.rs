//! JSON and JSON Lines of any shape, streamed: each value is boiled down as soon as it ends.

mod value;

use std::cell::RefCell;
use std::io;

use serde::de::DeserializeSeed;

use self::value::Value;
use super::MAX_LINE;
use super::cells::is_number;
use super::collector::{Collector, Flow, Stop};
use super::solutions::Role;
use super::source::Source;

/// Whether a line opens JSON, and is not `[Puzzle]`, `[1] …` or one row of an array in code.
pub(super) fn starts(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let inside = line.trim_start_matches(['[', '{', ' ', '\t']);
    let first = inside.split([',', '.']).next().unwrap_or("").trim();
    let is_list = line.starts_with('[') && (is_number(first) || first == "-1" || first == "null");
    let is_row = line.matches('[').count() == 1 && line.ends_with("],");
    line.starts_with(['[', '{'])
        && !is_row
        && (inside.is_empty() || inside.starts_with(['"', ']', '}']) || is_list)
}

pub(super) fn read(source: &mut Source, out: &mut Collector) -> Flow {
    let state = RefCell::new(State { source, out, run: 0, stopped: false });
    let mut parser = serde_json::Deserializer::from_reader(Feed(&state));
    // `end` fails as long as another document follows.
    while parser.end().is_err() {
        let outcome = Value::top(&state).deserialize(&mut parser);
        let state = &mut *state.borrow_mut();
        match outcome {
            _ if state.stopped => return Err(Stop),
            Ok(node) => {
                if let Some((line, record)) = node.into_grid(Role::Unknown, &mut state.out.speller)
                {
                    state.out.record(line, record, false)?;
                }
            }
            Err(error) => {
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or(&message);
                return Err(state.out.fatal(state.line(), format!("bad JSON: {cause}")));
            }
        }
    }
    Ok(())
}

struct State<'a, 'b, 'c> {
    source: &'a mut Source<'b>,
    out: &'a mut Collector<'c>,
    /// Bytes since a value last began.
    run: usize,
    stopped: bool,
}

impl State<'_, '_, '_> {
    fn line(&self) -> u64 {
        self.source.lines_read() + 1
    }
}

struct Feed<'s, 'a, 'b, 'c>(&'s RefCell<State<'a, 'b, 'c>>);

impl io::Read for Feed<'_, '_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.0.borrow_mut();
        state.run += 1;
        if state.run > MAX_LINE {
            return Err(io::Error::other("a value is longer than the limit of 1 MiB"));
        }
        let byte = if state.stopped { Err(Stop) } else { state.source.byte(state.out) };
        let Ok(byte) = byte else {
            state.stopped = true;
            return Err(io::Error::other("stopped"));
        };
        // Only titles go beyond ASCII, and they may be in any encoding.
        buffer[0] = byte.filter(u8::is_ascii).unwrap_or(b'?');
        if buffer[0] == b'`' {
            // The end of a Markdown fence around the document.
            buffer[0] = b' ';
        }
        Ok(usize::from(byte.is_some()))
    }
}
