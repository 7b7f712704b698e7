//! A number on a line of its own, which states how many grids follow.

use super::cause::Cause;
use super::collector::{Collector, Flow};

#[derive(Default)]
pub(super) struct CountHeader(Option<Count>);

struct Count {
    line: u64,
    stated: u64,
    records_before: u64,
}

impl CountHeader {
    /// Takes a lone number. Numbers that go up one by one label the grids, and count nothing.
    pub(super) fn number(&mut self, line: u64, stated: u64, out: &mut Collector) -> Flow {
        let is_label = self.0.take_if(|count| stated == count.stated + 1).is_some();
        if !is_label && (out.records == 0 || self.0.is_some()) {
            if out.records > 0 {
                self.check(out)?;
            }
            self.0 = Some(Count { line, stated, records_before: out.records });
        }
        Ok(())
    }

    /// Forgets a number that turns out to be the first row of this block, or its side.
    pub(super) fn block(&mut self, line: u64, side: usize, out: &Collector) {
        let is_side = |count: &Count| count.stated == side as u64 && out.records == 0;
        self.0.take_if(|count| count.line == line || is_side(count));
    }

    pub(super) fn check(&mut self, out: &mut Collector) -> Flow {
        let Some(Count { line, stated, records_before }) = self.0.take() else { return Ok(()) };
        match out.records - records_before {
            found if found == stated => Ok(()),
            found => out.bad(line, Cause::WrongCount { stated, found }),
        }
    }
}
