//! The techniques, one a file, and the order in which they are tried.

mod alternating_chain;
mod bug;
mod claiming;
mod dynamic_chain;
mod fish;
mod forcing_chain;
mod hidden_single;
mod hidden_subset;
mod large_wing;
mod locked;
mod naked_single;
mod naked_subset;
mod nested_chain;
mod pointing;
mod skyscraper;
mod turbot_fish;
mod two_string_kite;
mod unique_rectangle;
mod w_wing;
mod xy_wing;
mod xyz_wing;

use super::board::Board;
use super::step::Step;
use crate::solver::Class;

type Technique = fn(&Board) -> Option<Step>;

enum Use {
    Always(Technique),
    /// It assumes one solution, or it would search long and in vain among several.
    IfUnique(Technique),
}

use Use::{Always, IfUnique};

/// Easiest first, as in Sudoku Explainer.
const LADDER: &[Use] = &[
    Always(hidden_single::last_cell),
    Always(hidden_single::find),
    Always(pointing::direct),
    Always(hidden_subset::direct::<2>),
    Always(naked_single::find),
    Always(hidden_subset::direct::<3>),
    Always(pointing::find),
    Always(claiming::find),
    Always(naked_subset::find::<2>),
    Always(fish::find::<2>),
    Always(hidden_subset::find::<2>),
    Always(naked_subset::find::<3>),
    Always(fish::find::<3>),
    Always(hidden_subset::find::<3>),
    Always(skyscraper::find),
    Always(two_string_kite::find),
    Always(turbot_fish::find),
    Always(xy_wing::find),
    Always(turbot_fish::grouped),
    Always(xyz_wing::find),
    IfUnique(unique_rectangle::find),
    Always(naked_subset::find::<4>),
    Always(fish::find::<4>),
    Always(hidden_subset::find::<4>),
    Always(turbot_fish::three_links),
    Always(large_wing::find::<4>),
    IfUnique(bug::find),
    Always(large_wing::find::<5>),
    Always(alternating_chain::on_one_digit),
    Always(w_wing::find),
    Always(alternating_chain::find),
    IfUnique(forcing_chain::find),
    IfUnique(dynamic_chain::find),
    IfUnique(nested_chain::find),
];

/// The easiest step, again and again. The board must have a solution.
pub(super) struct Walk {
    board: Board,
    class: Class,
}

impl Walk {
    pub(super) const fn new(board: Board, class: Class) -> Self {
        Self { board, class }
    }
}

impl Iterator for Walk {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.board.blanks.first()?;
        let step = LADDER.iter().find_map(|rung| match rung {
            IfUnique(_) if self.class != Class::Unique => None,
            Always(technique) | IfUnique(technique) => technique(&self.board),
        })?;
        self.board.apply(&step);
        Some(step)
    }
}
