//! From a random minimal puzzle down to 17 clues, which gives the walk somewhere to start.
//!
//! It trades one clue for another in the ways that keep a puzzle unique, drops the clues that
//! become spare, and always goes on from the puzzles with the fewest clues.

use std::collections::{BTreeMap, HashSet};

use xxhash_rust::xxh3::xxh3_64;

use super::batch::Batch;
use super::clues::GOAL;
use super::finish::finish;
use crate::generate::Generator;
use crate::grid::{Canonizer, Grid, Rules};
use crate::support::rng::Rng;

/// The puzzles whose trades are tried before the descent gives up.
const MOST_PUZZLES: usize = 2000;
/// A clue is traded only if the rest leave few candidates, and few solutions.
const MOST_OPEN: u16 = 220;
const MOST_DEPTH: u16 = 11;

/// A 17-clue puzzle in canonical form, with luck.
pub(super) fn descend(rng: Rng) -> Option<Grid> {
    let (mut generator, mut canonizer) = (Generator::default(), Canonizer::default());
    let builder = generator.builder(Rules::CLASSIC, rng);
    let (mut batch, mut seen) = (Box::<Batch>::default(), HashSet::new());
    // By clues, then by rank, then by hash.
    let mut waiting = BTreeMap::new();
    for _ in 0..MOST_PUZZLES {
        let puzzle = waiting.pop_first().map_or_else(|| builder.minimal_puzzle().0, |next| next.1);
        if puzzle.clue_count() == GOAL {
            return Some(canonizer.canonical(&puzzle));
        }
        let mut queue = |puzzle: Grid| {
            let hash = xxh3_64(canonizer.canonical(&puzzle).values());
            if seen.insert(hash) {
                waiting.insert((puzzle.clue_count(), rank(&puzzle), hash), puzzle);
            }
        };
        if let Some(&spare) = builder.spare_clues(&puzzle).first() {
            queue(puzzle.with(spare, None));
            continue;
        }
        let without = |gone| puzzle.clues().filter(move |&clue| clue != gone);
        let openness = batch.infer_grids(puzzle.clues().map(without));
        for (lane, (gone, _)) in puzzle.clues().enumerate() {
            if openness[lane] <= Some(MOST_OPEN)
                && let Some(last) =
                    finish(builder.solver.kernel(), &batch.candidates(lane), MOST_DEPTH)
            {
                for (cell, digit) in last.clues {
                    queue(puzzle.with(gone, None).with(cell, Some(digit)));
                }
            }
        }
    }
    None
}

/// The candidates left in the blanks. Clues that leave few are the likelier to make one spare.
/// Among 18 clues the order is left to chance, since this keeps leading back to the same clusters.
fn rank(puzzle: &Grid) -> usize {
    let blanks = Rules::CLASSIC.cells().filter(|&cell| puzzle.get(cell).is_none());
    if puzzle.clue_count() > GOAL + 1 {
        blanks.map(|cell| puzzle.candidates(cell).len()).sum()
    } else {
        0
    }
}
