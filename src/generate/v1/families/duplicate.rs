//! `duplicate`: two equal givens in a house, at every density.

use crate::generate::Builder;
use crate::grid::Grid;

impl Builder {
    pub(crate) fn duplicate(&mut self) -> Grid {
        let solution = self.full_grid();
        let count = self.rng.between(0, self.rules.cell_count());
        let mut grid = self.add_clues(Grid::empty(self.rules), &solution, count);
        let houses = self.rules.houses();
        let house = &houses.cells[self.rng.below(houses.cells.len())];
        let pair = self.shuffled(house.iter().copied());
        let digit = solution.get(pair[0]);
        // Half the time this is the only clash, so a solver that skips one kind of house misses it.
        if self.rng.coin() {
            for &peer in &houses.peers[pair[1].index()] {
                grid.set(peer, grid.get(peer).filter(|&held| Some(held) != digit));
            }
        }
        grid.with(pair[0], digit).with(pair[1], digit)
    }
}
