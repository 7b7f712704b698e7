//! Telling a puzzle from the solution stored beside it.

use std::io::Read;
use std::ops::ControlFlow;

use super::{Event, Options, Origin};
use crate::grid::Grid;

/// What a header, key or label says about a grid. The surest sign of a puzzle sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Puzzle,
    /// A name such as `grid`, which some use for the puzzle and others for its solution.
    Grid,
    Unknown,
    Solution,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let words = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        let (mut role, mut is_about_one) = (Self::Unknown, false);
        for word in words {
            match word.strip_suffix('s').unwrap_or(word) {
                "solution" | "solved" | "answer" => return Self::Solution,
                "puzzle" | "quiz" | "quizze" | "question" | "problem" | "task" | "mission"
                | "unsolved" => role = Self::Puzzle,
                "grid" | "board" | "sudoku" => role = role.min(Self::Grid),
                "string" | "str" | "text" | "line" | "data" | "the" => {}
                // As in `puzzle_id`.
                _ => is_about_one = true,
            }
        }
        if is_about_one { Self::Unknown } else { role }
    }
}

/// Of grids that share a record, leaves out each full one that completes another.
pub(super) fn drop_solutions<T>(found: &mut Vec<T>, grid: impl Fn(&T) -> Option<&Grid>) {
    let mut at = found.len();
    while at > 0 && found.len() > 1 {
        at -= 1;
        let Some(full) = grid(&found[at]).filter(|grid| grid.is_full()) else { continue };
        let mut others = found[..at].iter().chain(&found[at + 1..]).filter_map(&grid);
        if others.any(|puzzle| keeps_givens(full, puzzle)) {
            found.remove(at);
        }
    }
}

fn keeps_givens(full: &Grid, puzzle: &Grid) -> bool {
    let pairs = puzzle.values().iter().zip(full.values());
    full.rules() == puzzle.rules() && pairs.fold(true, |kept, (&a, &b)| kept & (a == 0 || a == b))
}

/// Whether a whole file runs puzzle, solution, puzzle, solution. Most files show by their second
/// grid that they do not, and no more of them is read.
pub(crate) fn alternates(bytes: impl Read, options: Options) -> bool {
    enum Due {
        Puzzle,
        SolutionOf(Box<Grid>),
        /// After a bad record, which may have been either.
        Either,
    }
    let (mut due, mut paired, mut broken) = (Due::Puzzle, false, false);
    super::read(bytes, options, Origin::File, |event| {
        match (event, &due) {
            (Event::Waiting, _) => {}
            (Event::Bad(_), Due::Either) if !paired => broken = true,
            (Event::Bad(_), _) => due = Due::Either,
            (Event::Puzzle { named: true, .. }, _) => broken = true,
            (Event::Puzzle { grid, .. }, Due::SolutionOf(puzzle)) => {
                broken = !grid.solves(puzzle);
                (due, paired) = (Due::Puzzle, true);
            }
            (Event::Puzzle { grid, .. }, _) if !grid.is_full() => {
                due = Due::SolutionOf(Box::new(*grid));
            }
            (Event::Puzzle { .. }, Due::Either) => due = Due::Puzzle,
            (Event::Puzzle { .. }, Due::Puzzle) => broken = true,
        }
        if broken { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    paired && !broken && !matches!(due, Due::SolutionOf(_))
}
