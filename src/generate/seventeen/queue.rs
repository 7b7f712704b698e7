//! The 15-clue grids that wait, sorted into kinds. The kind that has lately given the most new
//! classes for its work goes next, so the order adapts as the easy classes run out.

use super::clues::Clues;

/// Distances from a puzzle that are told apart: 0 for its own parts, then steps of the walk.
const DISTANCES: usize = 4;
/// The steps of ten candidates that are told apart.
const LEVELS: usize = 40;
pub(super) const KINDS: usize = DISTANCES * LEVELS;
/// Finds after which the record of a kind is halved, so that it follows the present.
const MEMORY: u64 = 32;
/// The work of trying every sixteenth clue in one grid, in loops of the solver.
const WORK_PER_BASE: u64 = 450;

/// How far a grid is from a known puzzle, and how open it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind(usize);

impl Kind {
    pub(super) fn new(distance: usize, openness: u16) -> Self {
        Self(distance.min(DISTANCES - 1) * LEVELS + usize::from(openness / 10).min(LEVELS - 1))
    }

    pub(super) const fn distance(self) -> usize {
        self.0 / LEVELS
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Pile {
    /// The newest is last, and goes first.
    pub(super) grids: Vec<Clues>,
    pub(super) work: u64,
    pub(super) finds: u64,
}

/// One pile of each kind.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Queue(pub(super) Vec<Pile>);

impl Queue {
    pub(super) fn new() -> Self {
        Self(vec![Pile::default(); KINDS])
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|pile| pile.grids.len()).sum()
    }

    pub(super) fn push(&mut self, kind: Kind, grid: Clues) {
        self.0[kind.0].grids.push(grid);
    }

    /// Up to `most` grids of the best kind.
    pub(super) fn take(&mut self, most: usize) -> Option<(Kind, Vec<Clues>)> {
        let kind = self.waiting().min_by_key(|&kind| self.work_per_find(kind))?;
        let pile = &mut self.0[kind.0];
        let grids = pile.grids.split_off(pile.grids.len().saturating_sub(most));
        pile.work = pile.work.saturating_add(WORK_PER_BASE * grids.len() as u64);
        Some((kind, grids))
    }

    pub(super) fn record(&mut self, kind: Kind, loops: u64, finds: u64) {
        let pile = &mut self.0[kind.0];
        (pile.work, pile.finds) =
            (pile.work.saturating_add(loops), pile.finds.saturating_add(finds));
        if pile.finds > MEMORY {
            (pile.work, pile.finds) = (pile.work / 2, pile.finds / 2);
        }
    }

    /// Drops the older grids of the most open kinds until `most` are left. Parts of puzzles go last.
    pub(super) fn trim(&mut self, most: usize) {
        while self.len() > most
            && let Some(kind) =
                self.waiting().max_by_key(|kind| (kind.distance() > 0, kind.0 % LEVELS))
        {
            let grids = &mut self.0[kind.0].grids;
            *grids = grids.split_off(grids.len().div_ceil(2));
        }
    }

    fn waiting(&self) -> impl Iterator<Item = Kind> {
        (0..KINDS).map(Kind).filter(|kind| !self.0[kind.0].grids.is_empty())
    }

    /// Until a kind has a record, each 30 candidates more are taken to halve its yield.
    fn work_per_find(&self, kind: Kind) -> u64 {
        let pile = &self.0[kind.0];
        let assumed = 200 << (kind.0 % LEVELS / 3);
        pile.work.saturating_add(assumed) / pile.finds.saturating_add(1)
    }
}
