//! A puzzle as an exact cover problem.
//!
//! Each blank cell is an item, and so is each digit that a house still lacks; an option puts a digit
//! in a cell. Sums are not exact cover by cell, but they are by box: under Magic X each box is an
//! item, and an option fills it with a magic square. What the givens already meet or rule out is
//! left out of the matrix.

use super::links::{Item, Label, Links};
use super::magic::SQUARES;
use crate::grid::{Cell, Digit, Grid, Rules, Variant};

/// Sixteen rows, columns and boxes, and two diagonals.
const MAX_HOUSES: usize = 50;

#[derive(Debug, Default)]
pub(super) struct Encoding {
    /// The rules that `houses_of` was worked out for.
    rules: Option<Rules>,
    houses_of: Vec<Vec<usize>>,
    /// The item for each digit that a house lacks.
    items: Vec<[Item; 16]>,
    /// One bit for each digit that a house lacks.
    lacking: Vec<u16>,
}

impl Encoding {
    /// Fills `links` with the puzzle's matrix. Returns `false` if two givens meet the same item.
    pub(super) fn build(&mut self, puzzle: &Grid, links: &mut Links) -> bool {
        let rules = puzzle.rules();
        let houses = self.prepare(rules);
        self.lacking.clear();
        self.lacking.resize(houses, u16::MAX >> (16 - rules.size()));
        for (cell, digit) in puzzle.clues() {
            if self.allowed(cell) >> digit.index() & 1 == 0 {
                return false;
            }
            for &house in &self.houses_of[cell.index()] {
                self.lacking[house] ^= 1 << digit.index();
            }
        }
        let magic = rules.variant() == Variant::MagicX;
        let mut count = if magic { 16 } else { (rules.cell_count() - puzzle.clue_count()) as Item };
        for (items, lacking) in self.items.iter_mut().zip(&self.lacking) {
            for (digit, item) in items[..rules.size()].iter_mut().enumerate() {
                *item = count;
                count += Item::from(lacking >> digit & 1);
            }
        }
        let longest_option = match rules.variant() {
            Variant::Classic => 4,
            Variant::X => 6,
            // The box, a row and a column for each cell, and one diagonal.
            Variant::MagicX => 1 + 2 * 16 + 4,
        };
        links.reset(count, longest_option);
        if magic {
            self.add_squares(puzzle, links)
        } else {
            self.add_digits(puzzle, links)
        }
        true
    }

    pub(super) fn decode(&self, puzzle: &Grid, options: impl Iterator<Item = Label>) -> Grid {
        let mut grid = *puzzle;
        for label in options {
            let (place, choice) = ((label >> 16) as usize, (label & 0xffff) as usize);
            if puzzle.rules().variant() == Variant::MagicX {
                for (cell, number) in magic_box(place).into_iter().zip(SQUARES[choice]) {
                    grid.set(cell, Digit::new(number));
                }
            } else {
                grid.set(Cell::from_index(place), Some(Digit::from_index(choice)));
            }
        }
        grid
    }

    /// Works out which houses each cell is in, and returns how many houses there are.
    fn prepare(&mut self, rules: Rules) -> usize {
        let (size, height, width) = (rules.size(), rules.shape().rows(), rules.shape().columns());
        let diagonals = if rules.variant() == Variant::Classic { 0 } else { 2 };
        // A magic square holds each digit once already.
        let boxes = if rules.variant() == Variant::MagicX { 0 } else { size };
        if self.rules.replace(rules) != Some(rules) {
            self.items.resize(MAX_HOUSES, [0; 16]);
            self.houses_of.clear();
            for (row, column) in (0..size * size).map(|cell| (cell / size, cell % size)) {
                let mut houses = vec![row, size + column];
                let block = row / height * (size / width) + column / width;
                houses.extend((boxes > 0).then_some(2 * size + block));
                houses.extend((diagonals > 0 && row == column).then_some(2 * size + boxes));
                let rising = diagonals > 0 && row + column == size - 1;
                houses.extend(rising.then_some(2 * size + boxes + 1));
                self.houses_of.push(houses);
            }
        }
        2 * size + boxes + diagonals
    }

    fn allowed(&self, cell: Cell) -> u16 {
        self.houses_of[cell.index()].iter().fold(u16::MAX, |all, &house| all & self.lacking[house])
    }

    fn items_met(&self, cell: Cell, digit: Digit) -> impl Iterator<Item = Item> {
        self.houses_of[cell.index()].iter().map(move |&house| self.items[house][digit.index()])
    }

    fn add_digits(&self, puzzle: &Grid, links: &mut Links) {
        let blanks = puzzle.rules().cells().filter(|&cell| puzzle.get(cell).is_none());
        for (cell, own_item) in blanks.zip(0..) {
            let mut allowed = self.allowed(cell);
            while allowed != 0 {
                let digit = Digit::from_index(allowed.trailing_zeros() as usize);
                allowed &= allowed - 1;
                let (label, item) = (label(cell.index(), digit.index()), |house: usize| {
                    self.items[house][digit.index()]
                });
                match self.houses_of[cell.index()][..] {
                    // The usual case, spelt out because that makes it much quicker.
                    [row, column, block] => {
                        links.add_option(label, &[own_item, item(row), item(column), item(block)])
                    }
                    ref houses => {
                        let mut items = [own_item; 6];
                        items[1..]
                            .iter_mut()
                            .zip(houses)
                            .for_each(|(slot, &house)| *slot = item(house));
                        links.add_option(label, &items[..=houses.len()]);
                    }
                }
            }
        }
    }

    fn add_squares(&self, puzzle: &Grid, links: &mut Links) {
        for block in 0..16 {
            let cells = magic_box(block);
            let allowed = cells.map(|cell| {
                puzzle.get(cell).map_or(self.allowed(cell), |given| 1 << given.index())
            });
            for (index, square) in SQUARES.iter().enumerate() {
                if allowed
                    .iter()
                    .zip(square)
                    .all(|(digits, number)| digits >> (number - 1) & 1 == 1)
                {
                    let placed =
                        cells.into_iter().zip(square.iter().copied().filter_map(Digit::new));
                    let new = placed.filter(|&(cell, _)| puzzle.get(cell).is_none());
                    let mut items = vec![block as Item];
                    items.extend(new.flat_map(|(cell, digit)| self.items_met(cell, digit)));
                    links.add_option(label(block, index), &items);
                }
            }
        }
    }
}

fn label(place: usize, choice: usize) -> Label {
    (place << 16 | choice) as Label
}

fn magic_box(block: usize) -> [Cell; 16] {
    std::array::from_fn(|i| Cell::from_index(16 * (block / 4 * 4 + i / 4) + block % 4 * 4 + i % 4))
}
