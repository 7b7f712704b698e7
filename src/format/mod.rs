//! Reading and writing puzzles.
//!
//! [`read`] takes any supported format with no hint. `source` decodes the bytes and `text` routes
//! each line to `words` (whole grids), `table` (a puzzle column) or `row` and `block` (a grid over
//! several lines), or hands the rest to `json` or `xml`. All of them report to a `collector`.

mod alphabet;
mod block;
mod cells;
mod collector;
mod json;
mod pattern;
mod row;
mod solutions;
mod source;
mod table;
mod text;
mod tidy;
mod words;
mod write;
mod xml;

use std::fmt;
use std::io::Read;
use std::ops::ControlFlow;

pub(crate) use alphabet::Alphabet;
pub(crate) use pattern::read_patterns;
pub(crate) use solutions::alternates;
pub(crate) use write::{Style, write_block};

use crate::grid::{BoxShape, Grid, Variant};

/// Bytes in a line, a CSV record or a JSON value.
const MAX_LINE: usize = 1 << 20;
/// Levels of JSON or XML.
const MAX_DEPTH: usize = 64;
/// Bytes in an XML document, the only format that is held whole.
const MAX_DOCUMENT: usize = 32 << 20;

/// What the user has said about the grids.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) size: Option<usize>,
    pub(crate) shape: Option<BoxShape>,
    pub(crate) variant: Variant,
    pub(crate) alphabet: Option<Alphabet>,
}

/// What is known about the input as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Its writer may be waiting for an answer, so every bare grid line is a puzzle, at once.
    Stream,
    File,
    /// A file of which [`alternates`] holds.
    AlternatingFile,
}

/// Why some input was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) line: u64,
    pub(crate) cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for Problem {}

pub(crate) enum Event<'a> {
    Puzzle {
        grid: &'a Grid,
        line: u64,
        /// A header or a key calls it a puzzle.
        named: bool,
    },
    /// A bad record. Reading goes on after it where the format allows.
    Bad(Problem),
    /// Everything that has arrived is reported, and the next read may block.
    Waiting,
}

/// Reports the puzzles of `bytes` in order, until the end or until `sink` breaks.
pub(crate) fn read(
    bytes: impl Read,
    options: Options,
    origin: Origin,
    mut sink: impl FnMut(Event) -> ControlFlow<()>,
) {
    let mut out = collector::Collector::new(options, origin, &mut sink);
    let _ = source::Source::open(bytes, &mut out).and_then(|mut source| {
        text::read(&mut source, &mut out)?;
        out.finish(source.lines_read().max(1))
    });
}

/// Every puzzle of a file that is already in memory, or its first problem.
pub(crate) fn read_bytes(bytes: &[u8], options: Options) -> Result<Vec<Grid>, Problem> {
    let origin = if alternates(bytes, options) { Origin::AlternatingFile } else { Origin::File };
    let (mut puzzles, mut first_problem) = (Vec::new(), None);
    read(bytes, options, origin, |event| {
        match event {
            Event::Puzzle { grid, .. } => puzzles.push(*grid),
            Event::Bad(problem) => {
                first_problem = Some(problem);
                return ControlFlow::Break(());
            }
            Event::Waiting => {}
        }
        ControlFlow::Continue(())
    });
    first_problem.map_or(Ok(puzzles), Err)
}

#[cfg(test)]
mod tests;
