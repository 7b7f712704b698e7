//! Connected jigsaw regions that have a solution.
//!
//! The boxes of a classic solution are such regions. Three moves keep them so, and need no
//! search: some regions pass their cells of one digit round, two digits change places along a
//! chain, or two neighbouring lines exchange some cells, which leaves the classic solutions behind.

use crate::generate::Builder;
use crate::grid::{Cell, Digit, Grid, Rules};
use crate::support::rng::Rng;

/// Each is one swap of digits, and these many tries at the other moves.
const ROUNDS: usize = 60;
const PASSES: usize = 30;
const EXCHANGES: usize = 8;

/// One bit for each cell, with ten to a row, so that no shift wraps from one row into the next.
type Cells = u128;
const ROW: usize = 10;

struct Jigsaw {
    size: usize,
    regions: [Cells; 9],
    digits: [Cells; 9],
}

impl Builder {
    /// A full grid with its regions.
    pub(super) fn full_jigsaw(&mut self) -> Grid {
        let rules = self.rules;
        let mut jigsaw = Jigsaw { size: rules.size(), regions: [0; 9], digits: [0; 9] };
        for (cell, digit) in self.full_classic_grid().clues() {
            jigsaw.regions[rules.shape().box_of(cell)] |= bit(rules, cell);
            jigsaw.digits[digit.index()] |= bit(rules, cell);
        }
        for _ in 0..ROUNDS {
            (0..PASSES).for_each(|_| _ = jigsaw.pass_cells(&mut self.rng));
            (0..EXCHANGES).for_each(|_| jigsaw.exchange_between_lines(&mut self.rng));
            jigsaw.swap_along_chain(&mut self.rng);
        }
        let holder = |sets: &[Cells], cell| sets.iter().position(|set| set & bit(rules, cell) != 0);
        let mut grid =
            Grid::from_fn(rules, |cell| holder(&jigsaw.digits, cell).map(Digit::from_index));
        grid.set_regions(|cell| holder(&jigsaw.regions, cell));
        grid
    }
}

impl Jigsaw {
    /// Each region of a ring gives its cell of one digit to the next, unless that would cut any.
    fn pass_cells(&mut self, rng: &mut Rng) -> Option<()> {
        let (holders, first) = (self.digits[rng.below(self.size)], rng.below(self.size));
        let (mut changed, mut giver, mut has_given) = (self.regions, first, 0_u16);
        while has_given >> giver & 1 == 0 {
            let cell = self.regions[giver] & holders;
            let beside = around(cell) & !self.regions[giver];
            let taker = rng.pick((0..self.size).filter(|&own| self.regions[own] & beside != 0))?;
            changed[giver] ^= cell;
            changed[taker] ^= cell;
            (has_given, giver) = (has_given | 1 << giver, taker);
        }
        let mut pairs = changed.iter().zip(self.regions);
        (giver == first && pairs.all(|(&new, old)| new == old || is_connected(new)))
            .then(|| self.regions = changed)
    }

    /// Exchanges cells that face each other, until both lines have their own digits again.
    fn exchange_between_lines(&mut self, rng: &mut Rng) {
        let (step, along) = if rng.coin() { (1, ROW) } else { (ROW, 1) };
        let (first, place) = (step * rng.below(self.size - 1), along * rng.below(self.size));
        let line: Cells = (0..self.size).map(|at| 1 << (first + along * at)).sum();
        let places = grown(1 << (first + place), |places| {
            let moved = self.digits.iter().filter(|&digit| digit & (places | places << step) != 0);
            moved.fold(0, |all, digit| all | (digit | digit >> step) & line)
        });
        let exchanged = self.digits.map(|digit| {
            digit & !(places | places << step) | (digit & places) << step | digit >> step & places
        });
        let is_whole =
            |region: &Cells| exchanged[..self.size].iter().all(|digit| digit & region != 0);
        if self.regions[..self.size].iter().all(is_whole) {
            self.digits = exchanged;
        }
    }

    fn swap_along_chain(&mut self, rng: &mut Rng) {
        let one = rng.below(self.size);
        let other = (one + rng.between(1, self.size - 1)) % self.size;
        let holders = self.digits[one] | self.digits[other];
        let rows = (0..self.size).map(|row| 0x1ff << (ROW * row));
        let first_column: Cells = (0..self.size).map(|row| 1 << (ROW * row)).sum();
        let columns = (0..self.size).map(|column| first_column << column);
        let houses = rows.chain(columns).chain(self.regions);
        let chain = grown(self.regions[rng.below(self.size)] & holders, |chain| {
            houses.clone().filter(|house| house & chain != 0).fold(0, |all, house| all | house)
                & holders
        });
        self.digits[one] ^= chain;
        self.digits[other] ^= chain;
    }
}

fn bit(rules: Rules, cell: Cell) -> Cells {
    let (row, column) = rules.position(cell);
    1 << (ROW * row + column)
}

/// These cells and their neighbours.
const fn around(cells: Cells) -> Cells {
    cells | cells << 1 | cells >> 1 | cells << ROW | cells >> ROW
}

fn is_connected(cells: Cells) -> bool {
    grown(cells & cells.wrapping_neg(), |reached| around(reached) & cells) == cells
}

/// Repeats a step until it adds nothing.
fn grown(mut cells: Cells, step: impl Fn(Cells) -> Cells) -> Cells {
    loop {
        match step(cells) {
            next if next == cells => return cells,
            next => cells = next,
        }
    }
}
