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
use super::rating::Rating;
use super::step::Step;
use super::technique::Technique;
use crate::solver::Class;

type Find = fn(&Board) -> Option<Step>;

enum Use {
    Always(Find),
    /// It assumes one solution, or it would search long and in vain among several.
    IfUnique(Find),
}

use Use::{Always, IfUnique};

/// A search, and the techniques that it finds.
type Rung = (Use, &'static [Technique]);

/// Easiest first, as in Sudoku Explainer.
const LADDER: &[Rung] = &[
    (Always(hidden_single::last_cell), &[Technique::new("full-house", 10, 10)]),
    (Always(hidden_single::find), &[Technique::new("hidden-single", 12, 15)]),
    (Always(pointing::direct), &[Technique::new("direct-pointing", 17, 17)]),
    (Always(hidden_subset::direct::<2>), &[Technique::new("direct-hidden-pair", 20, 20)]),
    (Always(naked_single::find), &[Technique::new("naked-single", 23, 23)]),
    (Always(hidden_subset::direct::<3>), &[Technique::new("direct-hidden-triple", 25, 25)]),
    (Always(pointing::find), &[Technique::new("pointing", 26, 26)]),
    (Always(claiming::find), &[Technique::new("claiming", 28, 28)]),
    (Always(naked_subset::find::<2>), &[Technique::new("naked-pair", 30, 30)]),
    (Always(fish::find::<2>), &[Technique::new("x-wing", 32, 32)]),
    (Always(hidden_subset::find::<2>), &[Technique::new("hidden-pair", 34, 34)]),
    (Always(naked_subset::find::<3>), &[Technique::new("naked-triple", 36, 36)]),
    (Always(fish::find::<3>), &[Technique::new("swordfish", 38, 38)]),
    (Always(hidden_subset::find::<3>), &[Technique::new("hidden-triple", 40, 40)]),
    (Always(skyscraper::find), &[Technique::new("skyscraper", 40, 40)]),
    (Always(two_string_kite::find), &[Technique::new("two-string-kite", 41, 41)]),
    (Always(turbot_fish::find), &[Technique::new("turbot-fish", 42, 42)]),
    (Always(xy_wing::find), &[Technique::new("xy-wing", 42, 42)]),
    (Always(turbot_fish::grouped), &[Technique::new("grouped-turbot-fish", 43, 43)]),
    (Always(xyz_wing::find), &[Technique::new("xyz-wing", 44, 44)]),
    (IfUnique(unique_rectangle::find), &[Technique::new("unique-rectangle", 45, 47)]),
    (Always(naked_subset::find::<4>), &[Technique::new("naked-quad", 50, 50)]),
    (Always(fish::find::<4>), &[Technique::new("jellyfish", 52, 52)]),
    (Always(hidden_subset::find::<4>), &[Technique::new("hidden-quad", 54, 54)]),
    (Always(turbot_fish::three_links), &[Technique::new("three-link-fish", 55, 55)]),
    (Always(large_wing::find::<4>), &[Technique::new("wxyz-wing", 55, 56)]),
    (IfUnique(bug::find), &[Technique::new("bug", 56, 57)]),
    (Always(large_wing::find::<5>), &[Technique::new("vwxyz-wing", 62, 64)]),
    (Always(alternating_chain::on_one_digit), &[Technique::chain("x-chain", 66)]),
    (Always(w_wing::find), &[Technique::new("w-wing", 71, 71)]),
    (Always(alternating_chain::find), &[Technique::chain("alternating-chain", 70)]),
    (
        IfUnique(forcing_chain::find),
        &[Technique::chain("cell-forcing-chain", 80), Technique::chain("house-forcing-chain", 80)],
    ),
    (IfUnique(dynamic_chain::find), &[Technique::chain("dynamic-forcing-chain", 85)]),
    (IfUnique(nested_chain::find), &[Technique::chain("nested-forcing-chain", 95)]),
];

/// No step is rated higher.
pub(super) const HIGHEST: Rating = LADDER[LADDER.len() - 1].1[0].highest;

pub(crate) fn all() -> Vec<Technique> {
    LADDER.iter().flat_map(|&(_, techniques)| techniques).copied().collect()
}

/// The easiest step, again and again. The board must have a solution.
pub(super) struct Walk {
    pub(super) board: Board,
    class: Class,
    ladder: &'static [Rung],
}

impl Walk {
    pub(super) const fn new(board: Board, class: Class) -> Self {
        Self { board, class, ladder: LADDER }
    }

    /// Ends the walk where only a step rated over `most` could go on.
    pub(super) fn up_to(self, most: Rating) -> Self {
        let last = LADDER.iter().rposition(|(_, techniques)| techniques[0].lowest <= most);
        Self { ladder: &LADDER[..last.map_or(0, |last| last + 1)], ..self }
    }
}

impl Iterator for Walk {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.board.blanks.first()?;
        let step = self.ladder.iter().find_map(|(rung, _)| match rung {
            IfUnique(_) if self.class != Class::Unique => None,
            Always(find) | IfUnique(find) => find(&self.board),
        })?;
        self.board.apply(&step);
        Some(step)
    }
}
