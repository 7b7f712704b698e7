//! Finds 17-clue puzzles from nothing but a seed.
//!
//! The search trades one clue for another in the ways that keep a puzzle unique, drops the clues
//! that become spare, and always goes on from the puzzles with the fewest clues. Isomorphs are
//! visited once. It works in rounds of a fixed size, so its finds do not depend on threads.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use xxhash_rust::xxh3::xxh3_64;

use crate::generate::{Builder, Generator};
use crate::grid::Canonizer;
use crate::grid::{Digit, Grid, Rules};
use crate::solver::Class;
use crate::solver::fast::{Board, Query};
use crate::support::pool;
use crate::support::rng::Rng;

const GOAL: usize = 17;
/// Puzzles expanded in one round.
const ROUND: usize = 16;
/// A grid whose first two solutions take more loops than this has so many that one more clue seldom
/// makes it unique. Passing over those saves about 70% of the work and loses about 12% of the finds.
const PROMISING_LOOPS: u64 = 11;
/// Rounds without a new class after which the search leaves its cluster of 18-clue puzzles.
const MOST_FRUITLESS_ROUNDS: u32 = 30;
/// Wide moves tried in one leap; if too few land, the search starts from random puzzles again.
const LEAP_TRIES: usize = 20_000;
/// Puzzles kept waiting; the least promising go first.
const FRONTIER: usize = 1 << 18;
/// Slots in the memory of visited grids. A collision forgets the older one.
const VISITED_SLOTS: usize = 1 << 23;

/// A puzzle at two cells a byte.
type Packed = [u8; 41];

/// What comes first is expanded first: fewest clues, then least open, then newest.
/// Openness steers only the descent: at 18 clues it keeps leading back to the same clusters.
type Priority = (usize, usize, Reverse<u64>);

pub(crate) struct Search {
    frontier: BTreeMap<Priority, Packed>,
    visited: Visited,
    /// Sorted.
    classes: Vec<Packed>,
    rng: Rng,
    arrivals: u64,
    fruitless_rounds: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("puzzle {number} does not have exactly one solution")]
pub(crate) struct NotUnique {
    number: usize,
}

struct Visited(Vec<u64>);

impl Visited {
    fn contains(&self, hash: u64) -> bool {
        self.0[hash as usize % VISITED_SLOTS] == hash
    }

    /// Returns whether the hash is new.
    fn insert(&mut self, hash: u64) -> bool {
        std::mem::replace(&mut self.0[hash as usize % VISITED_SLOTS], hash) != hash
    }
}

/// What one puzzle leads to.
#[derive(Default)]
struct Expansion {
    /// Minimal puzzles, in canonical form.
    puzzles: Vec<Grid>,
    /// The hashes of the other grids that were dealt with on the way.
    passed: Vec<u64>,
}

impl Search {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            frontier: BTreeMap::new(),
            visited: Visited(vec![0; VISITED_SLOTS]),
            classes: Vec::new(),
            rng: Rng::new(seed, 0),
            arrivals: 0,
            fruitless_rounds: 0,
        }
    }

    /// Goes on from these puzzles. The classes of those with 17 clues will not be reported.
    pub(crate) fn start_from(&mut self, puzzles: &[Grid]) -> Result<(), NotUnique> {
        let (mut builder, mut canonizer) = (Builder::default(), Canonizer::default());
        for (puzzle, number) in puzzles.iter().zip(1..) {
            if builder.class_of(puzzle) != Class::Unique {
                return Err(NotUnique { number });
            }
            self.admit(&canonizer.canonical(puzzle));
        }
        Ok(())
    }

    /// The fewest clues among the puzzles that wait.
    pub(crate) fn level(&self) -> Option<usize> {
        self.frontier.keys().next().map(|priority| priority.0)
    }

    /// Runs one round, and returns the new classes in canonical form.
    pub(crate) fn round(&mut self, threads: NonZeroUsize) -> Vec<Grid> {
        while self.frontier.len() < ROUND {
            let rng = self.rng.fork();
            let (puzzle, _) = Generator::default().builder(Rules::CLASSIC, rng).minimal_puzzle();
            self.admit(&Canonizer::default().canonical(&puzzle));
        }
        let next = std::iter::from_fn(|| self.frontier.pop_first()).take(ROUND);
        let batch: Vec<Grid> = next.map(|(_, packed)| unpack(&packed)).collect();
        let (search, mut expansions) = (&*self, Vec::new());
        let new_worker = || {
            let (mut builder, mut canonizer) = (Builder::default(), Canonizer::default());
            move |puzzle: Grid| search.expand(&puzzle, &mut builder, &mut canonizer)
        };
        let _ = pool::map_in_order(threads, batch, new_worker, |expansion| {
            expansions.push(expansion);
            ControlFlow::<()>::Continue(())
        });
        let mut found = Vec::new();
        for expansion in expansions {
            for hash in expansion.passed {
                self.visited.insert(hash);
            }
            found.extend(expansion.puzzles.into_iter().filter(|puzzle| self.admit(puzzle)));
        }
        self.fruitless_rounds = if found.is_empty() { self.fruitless_rounds + 1 } else { 0 };
        if self.fruitless_rounds >= MOST_FRUITLESS_ROUNDS
            && self.level() > Some(GOAL)
            && !self.classes.is_empty()
        {
            self.leap();
        }
        found
    }

    /// Leaves a spent cluster for 18-clue puzzles that are a wider move from known classes: two
    /// clues out, and three in.
    fn leap(&mut self) {
        (self.frontier, self.fruitless_rounds) = (BTreeMap::new(), 0);
        let (mut generator, mut canonizer) = (Generator::default(), Canonizer::default());
        let builder = generator.builder(Rules::CLASSIC, self.rng.fork());
        for _ in 0..LEAP_TRIES {
            let mut grid = unpack(&self.classes[self.rng.below(self.classes.len())]);
            for cell in builder.shuffled(grid.clues().map(|(cell, _)| cell)).into_iter().take(2) {
                grid.set(cell, None);
            }
            let partial = builder.scatter(grid, GOAL);
            if builder.class_of(&partial) == Class::Multiple {
                for puzzle in builder.completions(&partial) {
                    self.admit(&canonizer.canonical(&puzzle));
                }
            }
            if self.frontier.len() >= ROUND {
                return;
            }
        }
    }

    /// Queues a canonical puzzle unless it was seen. Returns whether it is a new 17-clue class.
    fn admit(&mut self, puzzle: &Grid) -> bool {
        let clues = puzzle.clue_count();
        let unseen = self.visited.insert(xxh3_64(puzzle.values()));
        let new = if clues == GOAL { self.add_class(pack(puzzle)) } else { unseen };
        if new {
            self.arrivals += 1;
            self.frontier.insert(
                (
                    clues,
                    if clues > GOAL + 1 { openness(puzzle) } else { 0 },
                    Reverse(self.arrivals),
                ),
                pack(puzzle),
            );
            if self.frontier.len() > FRONTIER {
                self.frontier.pop_last();
            }
        }
        new && clues == GOAL
    }

    fn add_class(&mut self, class: Packed) -> bool {
        self.classes
            .binary_search(&class)
            .map_err(|place| self.classes.insert(place, class))
            .is_err()
    }

    fn expand(&self, puzzle: &Grid, builder: &mut Builder, canonizer: &mut Canonizer) -> Expansion {
        let mut expansion = Expansion::default();
        let mut unseen = |grid: &Grid| {
            let form = canonizer.canonical(grid);
            let hash = xxh3_64(form.values());
            (!self.visited.contains(hash)).then_some((form, hash))
        };
        // A puzzle that the search was started from may have spare clues.
        let spare = builder.spare_clues(puzzle);
        let mut unique: Vec<Grid> = spare.iter().map(|&cell| puzzle.with(cell, None)).collect();
        for (cell, _) in puzzle.clues().filter(|_| spare.is_empty()) {
            let partial = puzzle.with(cell, None);
            if is_promising(builder, &partial)
                && let Some((_, hash)) = unseen(&partial)
            {
                expansion.passed.push(hash);
                unique.extend(
                    builder.completions(&partial).into_iter().filter(|trade| trade != puzzle),
                );
            }
        }
        while let Some(trade) = unique.pop() {
            let Some((form, hash)) = unseen(&trade) else { continue };
            match builder.spare_clues(&form)[..] {
                [] => expansion.puzzles.push(form),
                _ if expansion.passed.contains(&hash) => {}
                ref spare => {
                    expansion.passed.push(hash);
                    unique.extend(spare.iter().map(|&cell| form.with(cell, None)));
                }
            }
        }
        expansion
    }
}

/// No recipe may ask this, as the answer changes with the solver.
fn is_promising(builder: &mut Builder, partial: &Grid) -> bool {
    let board = Board::new(partial);
    let query = Query { max_loops: PROMISING_LOOPS, ..Query::new(&board, 2) };
    !builder.solver.kernel().search(&query).gave_up
}

/// The candidates left in the blanks. Clues that leave few are the likelier to make one spare.
fn openness(puzzle: &Grid) -> usize {
    let blanks = Rules::CLASSIC.cells().filter(|&cell| puzzle.get(cell).is_none());
    blanks.map(|cell| puzzle.candidates(cell).len()).sum()
}

fn pack(puzzle: &Grid) -> Packed {
    let value = |index| puzzle.values().get(index).copied().unwrap_or(0);
    std::array::from_fn(|i| value(2 * i) | value(2 * i + 1) << 4)
}

fn unpack(packed: &Packed) -> Grid {
    Grid::from_fn(Rules::CLASSIC, |cell| {
        Digit::new(packed[cell.index() / 2] >> (cell.index() % 2 * 4) & 15)
    })
}
