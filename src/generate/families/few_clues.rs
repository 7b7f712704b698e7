//! `few-clues` and `small-dead-end`: grids with under eight givens, where searches go deepest and
//! where a solver is tempted to assume that there is a solution.

use crate::generate::Builder;
use crate::grid::{Cell, Digit, Grid};

/// Five givens are enough to leave a digit no place in a house.
const SMALLEST_DEAD_END: usize = 5;
const MOST_CLUES: usize = 7;

impl Builder {
    pub(crate) fn few_clues(&mut self) -> Grid {
        let count = self.rng.between(1, MOST_CLUES);
        self.scatter(Grid::empty(self.rules), count)
    }

    /// A digit has no place in one house, though no givens clash.
    pub(crate) fn small_dead_end(&mut self) -> Grid {
        let count = self.rng.between(SMALLEST_DEAD_END, MOST_CLUES);
        loop {
            if let Some(grid) = self.shut_out().filter(|grid| grid.clue_count() <= count) {
                return self.scatter(grid, count);
            }
        }
    }

    /// Takes a house's places from a digit: several at a time by giving the digit outside the
    /// house, or one by giving another digit there.
    fn shut_out(&mut self) -> Option<Grid> {
        let houses = self.rules.houses();
        let house = &houses.cells[self.rng.below(houses.cells.len())];
        let digit = Digit::from_index(self.rng.below(self.rules.size()));
        let (mut grid, mut places) =
            (Grid::empty(self.rules), self.shuffled(house.iter().copied()));
        while let Some(place) = places.pop() {
            let sees = |a: Cell, b: &Cell| houses.peers[a.index()].contains(b);
            let is_useful = |&peer: &Cell| {
                !house.contains(&peer)
                    && places.iter().any(|other| sees(peer, other))
                    && grid.candidates(peer).contains(digit)
            };
            let peers: Vec<Cell> =
                houses.peers[place.index()].iter().copied().filter(is_useful).collect();
            if let Some(&peer) = self.rng.pick(peers.iter()) {
                grid.set(peer, Some(digit));
                places.retain(|other| !sees(peer, other));
            } else {
                let other = self.rng.pick(grid.candidates(place).iter().filter(|&d| d != digit))?;
                grid.set(place, Some(other));
            }
        }
        Some(grid)
    }
}
