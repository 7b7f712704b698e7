//! `dead-end`: sparse, with no visible clash and no solution.

use crate::generate::Builder;
use crate::generate::v1::budgeted;
use crate::grid::{Digit, Grid};

impl Builder {
    pub(crate) fn dead_end(&mut self) -> Grid {
        let (fewest, most) = self.sparse_range();
        let target = self.rng.between(fewest, most);
        loop {
            let grid = if budgeted::is_needed(self.rules) {
                self.planted(target)
            } else {
                self.pared(target, most)
            };
            if let Some(grid) = grid {
                return grid;
            }
        }
    }

    /// Scatters enough givens to make a contradiction likely, then drops those that it does not need.
    fn pared(&mut self, target: usize, most: usize) -> Option<Grid> {
        let mut grid = self.scatter(Grid::empty(self.rules), most + most / 4);
        if self.solver.is_solvable(&grid) {
            return None;
        }
        for cell in self.shuffled(grid.clues().map(|(cell, _)| cell)) {
            if grid.clue_count() > target && !self.solver.is_solvable(&grid.with(cell, None)) {
                grid.set(cell, None);
            }
        }
        (grid.clue_count() <= most).then_some(grid)
    }

    /// Leaves one digit no place in one house, so that no search is needed to know the class.
    fn planted(&mut self, target: usize) -> Option<Grid> {
        let houses = self.rules.houses();
        let house = &houses.cells[self.rng.below(houses.cells.len())];
        let digit = Digit::from_index(self.rng.below(self.rules.size()));
        let mut grid = Grid::empty(self.rules);
        let can_take =
            |grid: &Grid, cell| grid.get(cell).is_none() && grid.candidates(cell).contains(digit);
        for cell in self.shuffled(house.iter().copied()) {
            if !can_take(&grid, cell) {
                continue;
            }
            let peers = houses.peers[cell.index()].iter().copied();
            match self
                .rng
                .pick(peers.filter(|&peer| !house.contains(&peer) && can_take(&grid, peer)))
            {
                Some(peer) => grid.set(peer, Some(digit)),
                None => grid.set(
                    cell,
                    Some(self.rng.pick(grid.candidates(cell).iter().filter(|&d| d != digit))?),
                ),
            }
        }
        Some(self.scatter(grid, target))
    }
}
