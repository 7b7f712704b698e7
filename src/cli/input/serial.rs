//! Working on each puzzle as it is read.

use std::io::Write;
use std::time::{Duration, Instant};

use super::{Consumer, Faults, Place};
use crate::cli::exit::Result;
use crate::grid::Grid;

const BUFFER: usize = 64 << 10;
/// How long finished output may sit behind slow puzzles.
const LONGEST_HOLD: Duration = Duration::from_millis(50);
/// Reading the clock costs as much as reading a 9x9 puzzle, so it is done once in so many.
const PUZZLES_PER_GLANCE: u32 = 16;

pub(super) struct Serial<'o, W> {
    worker: W,
    out: &'o mut dyn Write,
    text: Vec<u8>,
    taken: u32,
    last_write: Instant,
}

impl<'o, W> Serial<'o, W> {
    pub(super) fn new(worker: W, out: &'o mut dyn Write) -> Self {
        Self { worker, out, text: Vec::new(), taken: 0, last_write: Instant::now() }
    }

    /// Writes text that was made elsewhere. Call it only when caught up.
    pub(super) fn write(&mut self, text: &[u8]) -> Result<()> {
        self.out.write_all(text)?;
        Ok(self.out.flush()?)
    }
}

impl<'a, W: FnMut(&Grid, &mut Vec<u8>) -> Result<()>> Consumer<'a> for Serial<'_, W> {
    #[inline]
    fn take(&mut self, puzzle: &Grid, place: Place<'a>, faults: &mut Faults) -> Result<()> {
        let before = self.text.len();
        if let Err(cause) = (self.worker)(puzzle, &mut self.text) {
            self.text.truncate(before);
            self.catch_up(faults)?;
            return faults.at(place, cause);
        }
        self.taken = self.taken.wrapping_add(1);
        let glance = self.taken.is_multiple_of(PUZZLES_PER_GLANCE) || puzzle.rules().size() > 9;
        if self.text.len() >= BUFFER || (glance && self.last_write.elapsed() > LONGEST_HOLD) {
            self.catch_up(faults)?;
        }
        Ok(())
    }

    fn catch_up(&mut self, _: &mut Faults) -> Result<()> {
        self.out.write_all(&self.text)?;
        self.text.clear();
        self.last_write = Instant::now();
        Ok(self.out.flush()?)
    }
}
