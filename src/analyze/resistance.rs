//! A quick stand-in for the rating of a very hard puzzle, to steer a search by.
//!
//! Each round supposes every false candidate, and removes those that singles then refute. A puzzle
//! that needs long chains lasts many rounds, and one that needs nested chains outlasts them all.
//! Unlike a rating, this moves with nearly every edit.

use super::board::Board;
use super::candidate::Candidate;
use super::geometry::Choice;
use super::rating::Rating;
use super::sets::Candidates;
use super::techniques::Walk;
use super::world::{Inference, World};
use crate::grid::Grid;
use crate::solver::Class;

/// More than any puzzle gets that the rounds solve.
pub(crate) const OUTLASTS: u32 = 100_000;
/// The techniques up to this rating are used first, as they often do what singles cannot.
const QUICK_PATTERNS: Rating = Rating(44);

/// The false candidates that survive, summed over the rounds. If the rounds come to a halt, it is
/// [`OUTLASTS`] and more.
pub(crate) fn resistance(puzzle: &Grid, solution: &Grid) -> u32 {
    let mut walk = Walk::new(Board::new(puzzle), Class::Unique).up_to(QUICK_PATTERNS);
    walk.by_ref().for_each(drop);
    let board = walk.board;
    let truths: Candidates = solution.clues().map(|(c, d)| Candidate::new(c, d)).collect();
    let (mut world, mut trail) = (World::of(&board), Vec::with_capacity(128));
    let mut alive = board.live - truths;
    // This tells apart the many puzzles that do not last one round.
    let mut sum = alive.iter().count() as u32 / 8;
    loop {
        fill_singles(&mut world, &mut trail);
        alive = alive.iter().filter(|&candidate| is_option(&world, candidate)).collect();
        let (mut harmless, mut refuted) = (Candidates::NONE, Vec::new());
        for candidate in alive.iter() {
            if harmless.contains(candidate) {
                continue;
            }
            let mut supposed = world.clone();
            trail.clear();
            match supposed.propagate(candidate, &mut trail) {
                Some(_) => refuted.push(candidate),
                None => harmless = harmless | supposed.truths,
            }
        }
        let survivors = (alive.iter().count() - refuted.len()) as u32;
        if survivors == 0 {
            return sum;
        }
        if refuted.is_empty() {
            return OUTLASTS + survivors;
        }
        sum += survivors;
        for (choice, slot) in refuted.into_iter().flat_map(Candidate::choices) {
            world.options[choice.index()].0 &= !(1 << slot);
        }
    }
}

fn is_option(world: &World, candidate: Candidate) -> bool {
    let (choice, slot) = candidate.choices()[0];
    world.options[choice.index()].0 >> slot & 1 == 1
}

fn fill_singles(world: &mut World, trail: &mut Vec<Inference>) {
    for choice in Choice::all() {
        let left = world.options[choice.index()];
        if left.len() == 1 {
            let single = choice.option(left.0.trailing_zeros() as usize);
            if !world.truths.contains(single) {
                world.propagate(single, trail);
            }
        }
    }
}
