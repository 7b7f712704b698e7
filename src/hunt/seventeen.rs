//! Finds 17-clue puzzles from nothing but a seed.
//!
//! The search trades one clue for another in every way that keeps a puzzle unique, drops the clues
//! that become spare, and always goes on from the puzzles with the fewest clues. Isomorphs are
//! visited once. It works in rounds of a fixed size, so its finds do not depend on threads.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::canon::Canonizer;
use crate::generate::{Generator, Workshop};
use crate::grid::{Digit, Grid, Rules};
use crate::rng::Rng;

const GOAL: usize = 17;
/// Puzzles expanded in one round.
const ROUND: usize = 16;
/// Puzzles kept waiting; the least promising go first.
const FRONTIER: usize = 1 << 18;
/// Slots in the memory of visited grids. A collision forgets the older one.
const VISITED_SLOTS: usize = 1 << 23;

/// A puzzle at two cells a byte.
type Packed = [u8; 41];

/// What comes first is expanded first: fewest clues, then the most promising, then the oldest.
type Priority = (usize, u32, u64);

pub(crate) struct Search {
    frontier: BTreeMap<Priority, (Packed, u32)>,
    visited: Visited,
    classes: HashSet<Packed>,
    rng: Rng,
    arrivals: u64,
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
            classes: HashSet::new(),
            rng: Rng::new(seed, 0),
            arrivals: 0,
        }
    }

    /// Goes on from a unique puzzle. If it has 17 clues, its class will not be reported.
    pub(crate) fn start_from(&mut self, puzzle: &Grid) {
        self.admit(&Canonizer::default().canonical(puzzle), 0, 0);
    }

    /// The fewest clues among the puzzles that wait.
    pub(crate) fn level(&self) -> Option<usize> {
        self.frontier.keys().next().map(|priority| priority.0)
    }

    /// Runs one round on the thread pool, and returns the new classes in canonical form.
    pub(crate) fn round(&mut self) -> Vec<Grid> {
        while self.frontier.len() < ROUND {
            let rng = Rng::new(self.rng.below(u32::MAX as usize) as u64, self.arrivals);
            self.start_from(&Generator::default().workshop(Rules::CLASSIC, rng).minimal_puzzle().0);
        }
        let batch: Vec<_> = std::iter::from_fn(|| self.frontier.pop_first()).take(ROUND).collect();
        let tools = || (Generator::default(), Canonizer::default());
        let expand = |(generator, canonizer): &mut (Generator, _),
                      (_, (packed, _)): &(_, (Packed, u32))| {
            let mut workshop = generator.workshop(Rules::CLASSIC, Rng::new(0, 0));
            self.expand(&unpack(packed), &mut workshop, canonizer)
        };
        let expansions: Vec<Expansion> = batch.par_iter().map_init(tools, expand).collect();
        let mut found = Vec::new();
        for (expansion, ((clues, _, _), (_, distance))) in expansions.into_iter().zip(batch) {
            let yield_ = expansion.puzzles.len() as u32;
            for hash in expansion.passed {
                self.visited.insert(hash);
            }
            for puzzle in expansion.puzzles {
                let distance =
                    if puzzle.clue_count() < clues || clues == GOAL { 0 } else { distance + 1 };
                if self.admit(&puzzle, distance, yield_) {
                    found.push(puzzle);
                }
            }
        }
        found
    }

    /// Queues a canonical puzzle unless it was seen. Returns whether it is a new 17-clue class.
    fn admit(&mut self, puzzle: &Grid, distance: u32, yield_: u32) -> bool {
        let clues = puzzle.clue_count();
        let unseen = self.visited.insert(xxh3_64(puzzle.values()));
        let new = if clues == GOAL { self.classes.insert(pack(puzzle)) } else { unseen };
        if new {
            self.arrivals += 1;
            static MODE: std::sync::LazyLock<u32> =
                std::sync::LazyLock::new(|| std::env::var("MODE").unwrap().parse().unwrap());
            let open: u32 = Rules::CLASSIC
                .cells()
                .filter(|&c| puzzle.get(c).is_none())
                .map(|c| puzzle.candidates(c).len() as u32)
                .sum();
            let (rank, age) = match *MODE {
                0 => (0, self.arrivals),
                1 => (0, !self.arrivals),
                2 => (0, self.rng.below(1 << 31) as u64),
                3 => (distance, self.arrivals),
                4 => (!yield_, !self.arrivals),
                5 => (open, !self.arrivals),
                _ => (!open, !self.arrivals),
            };
            self.frontier.insert((clues, rank, age), (pack(puzzle), distance));
            if self.frontier.len() > FRONTIER {
                self.frontier.pop_last();
            }
        }
        new && clues == GOAL
    }

    fn expand(
        &self,
        puzzle: &Grid,
        workshop: &mut Workshop,
        canonizer: &mut Canonizer,
    ) -> Expansion {
        let mut expansion = Expansion::default();
        let mut unseen = |grid: &Grid| {
            let form = canonizer.canonical(grid);
            let hash = xxh3_64(form.values());
            (!self.visited.contains(hash)).then_some((form, hash))
        };
        // A puzzle that the search was started from may have spare clues.
        let spare = workshop.spare_clues(puzzle);
        let mut unique: Vec<Grid> = spare.iter().map(|&cell| puzzle.with(cell, None)).collect();
        for (cell, _) in puzzle.clues().filter(|_| spare.is_empty()) {
            let partial = puzzle.with(cell, None);
            if let Some((_, hash)) = unseen(&partial) {
                expansion.passed.push(hash);
                unique.extend(
                    workshop.completions(&partial).into_iter().filter(|trade| trade != puzzle),
                );
            }
        }
        while let Some(trade) = unique.pop() {
            let Some((form, hash)) = unseen(&trade) else { continue };
            match workshop.spare_clues(&form)[..] {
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

fn pack(puzzle: &Grid) -> Packed {
    let value = |index| puzzle.values().get(index).copied().unwrap_or(0);
    std::array::from_fn(|i| value(2 * i) | value(2 * i + 1) << 4)
}

fn unpack(packed: &Packed) -> Grid {
    Grid::from_fn(Rules::CLASSIC, |cell| {
        Digit::new(packed[cell.index() / 2] >> (cell.index() % 2 * 4) & 15)
    })
}
