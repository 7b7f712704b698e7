//! The line transport: one long-lived process.
//!
//! Grids are sent many at a time, which is fast but hides who is to blame: a solver may lose
//! buffered answers as it dies, or skip a line. So at any trouble they go again, one by one.

use std::io;
use std::slice;
use std::time::Instant;

use super::session::{Heard, Session, until_failure};
use crate::grid::Grid;

/// How many grids go one by one after trouble, so that a frequent fault is not paid for twice.
const CAREFUL_FOR: usize = 2000;

impl Session<'_> {
    /// Replies to the first of `grids`, at least one, and none after a failure.
    pub(super) fn ask_lines(&mut self, grids: &[Grid]) -> io::Result<Vec<Heard>> {
        if grids.len() == 1 || self.careful_for > 0 {
            return self.one_by_one(grids);
        }
        let heard = self.all_at_once(grids)?;
        if !any_trouble(&heard, grids) {
            return Ok(heard);
        }
        self.process = None;
        let started = Instant::now();
        let again = self.one_by_one(grids)?;
        // Several slow answers, held in a buffer, look like one that never comes.
        let only_slow = heard.last().is_some_and(Heard::timed_out)
            && started.elapsed() > self.solver.timeout / 2 + self.solver.start_up();
        if only_slow || any_trouble(&again, grids) {
            return Ok(again);
        }
        // The trouble came of earlier grids or of chance, and still counts.
        self.process = None;
        Ok(heard)
    }

    fn one_by_one(&mut self, grids: &[Grid]) -> io::Result<Vec<Heard>> {
        until_failure(grids, |grid| {
            let heard = self.all_at_once(slice::from_ref(grid))?.swap_remove(0);
            self.careful_for = if is_trouble(&heard, grid) {
                CAREFUL_FOR
            } else {
                self.careful_for.saturating_sub(1)
            };
            Ok(heard)
        })
    }

    /// Stops at the first trouble. The process is kept only if it answered every grid.
    fn all_at_once(&mut self, grids: &[Grid]) -> io::Result<Vec<Heard>> {
        let settings = &self.solver.config.settings;
        let (mut process, mut time) = match self.process.take() {
            Some(process) => (process, self.solver.timeout),
            None => (self.launch("")?, self.first_timeout()),
        };
        process.send(settings.input(grids));
        let mut heard = Vec::with_capacity(grids.len());
        for (at, grid) in grids.iter().enumerate() {
            let mut one = self.next_answer(&mut process, grid.rules(), time)?;
            let is_last = at + 1 == grids.len();
            if is_last && !one.failed() && settings.end.is_none() {
                let extra = process.ready_lines().find(|line| !settings.skips(line));
                if let Some(extra) = extra {
                    one = one.surplus(&process, &extra);
                }
            }
            let must_end = one.failed() || (!is_last && is_trouble(&one, grid));
            heard.push(one);
            if must_end {
                return Ok(heard);
            }
            time = self.solver.timeout;
        }
        self.process = Some(process);
        Ok(heard)
    }
}

fn any_trouble(heard: &[Heard], grids: &[Grid]) -> bool {
    heard.iter().zip(grids).any(|(heard, grid)| is_trouble(heard, grid))
}

/// No answer, or one that may belong to another grid.
fn is_trouble(heard: &Heard, grid: &Grid) -> bool {
    let changes_a_given = |solution: &Grid| {
        let pairs = grid.values().iter().zip(solution.values());
        pairs.fold(false, |changed, (&given, &value)| changed | ((given != 0) & (given != value)))
    };
    heard.reply.answer().is_none_or(|answer| answer.verdict.witnesses().any(changes_a_given))
}
