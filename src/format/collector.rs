//! Where every format's findings go.

use std::ops::ControlFlow;

use super::cells::Speller;
use super::{Event, Options, Origin, Problem};
use crate::grid::Grid;

/// Reading is over, and the sink knows why.
pub(super) struct Stop;
pub(super) type Flow<T = ()> = Result<T, Stop>;

/// A grid, or the cause for which something that looks like one is refused.
pub(super) type Record = Result<Grid, String>;

pub(super) struct Collector<'a> {
    pub(super) speller: Speller,
    pub(super) origin: Origin,
    /// Puzzles and bad records so far.
    pub(super) records: u64,
    sink: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(
        options: Options,
        origin: Origin,
        sink: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Self {
        Self { speller: Speller::new(options), origin, records: 0, sink }
    }

    pub(super) fn puzzle(&mut self, line: u64, grid: &Grid, named: bool) -> Flow {
        if self.origin == Origin::AlternatingFile && grid.is_full() {
            return Ok(());
        }
        self.records += 1;
        self.send(Event::Puzzle { grid, line, named })
    }

    pub(super) fn record(&mut self, line: u64, record: Record, named: bool) -> Flow {
        match record {
            Ok(grid) => self.puzzle(line, &grid, named),
            Err(cause) => self.bad(line, cause),
        }
    }

    pub(super) fn bad(&mut self, line: u64, cause: impl Into<String>) -> Flow {
        self.records += 1;
        self.send(Event::Bad(Problem { line, cause: cause.into() }))
    }

    /// Reports a problem past which nothing can be read.
    pub(super) fn fatal(&mut self, line: u64, cause: impl Into<String>) -> Stop {
        let _ = self.bad(line, cause);
        Stop
    }

    pub(super) fn waiting(&mut self) -> Flow {
        self.send(Event::Waiting)
    }

    pub(super) fn finish(&mut self, last_line: u64) -> Flow {
        if self.records == 0 { self.bad(last_line, "no puzzle found") } else { Ok(()) }
    }

    fn send(&mut self, event: Event) -> Flow {
        (self.sink)(event).continue_value().ok_or(Stop)
    }
}
