//! A puzzle as an exact cover problem.
//!
//! Each blank cell is an item, and so is each digit that a house still lacks; an option puts a digit
//! in a cell. A digit in a smaller group of cells that must differ is an item that may be met once,
//! and need not be. Cells that sums tie together are one item, a block, and its options are the ways
//! to fill it. Items that the givens meet start covered, and options that they rule out are left out.
//!
//! A small cage is a block. A larger one is an item whose options are the sets of digits that have its size and its sum. Each digit
//! of a cage is an item too, which is met either by a cell that holds the digit, or by a set that
//! leaves it out. So the cells hold just the digits of the set, each of them once.

use super::links::{Label, Links, Word};
use super::sizes::Item;
use super::tables::Tables;
use crate::grid::{Cell, Digit, Grid, MAX_CELLS};

/// The label of a cage's set of digits, which fills no cell.
const DIGIT_SET: Label = u32::MAX as Label;
/// Room for every cell and every block.
const PLACES: usize = 2 * MAX_CELLS;

#[derive(Debug, Default)]
pub(super) struct Encoding {
    /// The item of the first cell, after those of blocks and cages.
    first_cell: Item,
    /// The item of the first digit of the first group, after those of cells.
    first_digit: Item,
    size: Item,
    /// One bit for each digit that a group lacks.
    lacking: Vec<u16>,
    /// The items of the option that is being added.
    option: Vec<Item>,
}

impl Encoding {
    /// Fills `links` with the puzzle's matrix. Returns `false` if two givens meet the same item.
    pub(super) fn build(
        &mut self,
        puzzle: &Grid,
        tables: &Tables,
        links: &mut Links<impl Word>,
    ) -> bool {
        let values = puzzle.values();
        self.size = puzzle.rules().size();
        self.first_cell = tables.blocks.len() + tables.cages.len();
        self.first_digit = self.first_cell + values.len();
        let [required, items] = [tables.required, tables.groups.len()].map(|end| self.item(end, 0));
        links.reset(required, items, tables.longest_option);
        self.lacking.clone_from(&tables.groups);
        for cell in cells_where(values, |value| value != 0) {
            let digit = usize::from(values[cell]) - 1;
            if self.allowed(cell, tables) >> digit & 1 == 0 {
                return false;
            }
            links.sizes.leave_out(self.first_cell + cell);
            for &group in &tables.groups_of[cell] {
                self.lacking[group] ^= 1 << digit;
                links.sizes.leave_out(self.item(group, digit));
            }
        }
        self.add_blocks(puzzle, tables, links);
        self.add_cages(tables, links);
        for cell in cells_where(values, |value| value == 0) {
            if !tables.is_in_block[cell] {
                self.add_digits(cell, tables, links);
            }
        }
        links.sizes.seal();
        true
    }

    pub(super) fn decode(
        puzzle: &Grid,
        tables: &Tables,
        options: impl Iterator<Item = Label>,
    ) -> Grid {
        let mut grid = puzzle.plain();
        for label in options.filter(|&label| label != DIGIT_SET) {
            let (place, choice) = (label % PLACES, label / PLACES);
            match place.checked_sub(MAX_CELLS).map(|block| &tables.blocks[block]) {
                None => grid.set(Cell::from_index(place), Some(Digit::from_index(choice))),
                Some(block) => {
                    for (&cell, &value) in block.cells.iter().zip(&block.fillings[choice]) {
                        grid.set(cell, Digit::new(value));
                    }
                }
            }
        }
        grid
    }

    #[inline(always)]
    fn item(&self, group: usize, digit: usize) -> Item {
        self.first_digit + self.size * group + digit
    }

    /// The candidates of a cell that all of its groups lack.
    #[inline(always)]
    fn allowed(&self, cell: usize, tables: &Tables) -> u16 {
        let groups = tables.groups_of[cell].iter();
        groups.fold(tables.candidates[cell], |all, &group| all & self.lacking[group])
    }

    #[inline(always)]
    fn add_digits(&mut self, cell: usize, tables: &Tables, links: &mut Links<impl Word>) {
        let (digits, groups) =
            (bits(self.allowed(cell, tables).into()), &tables.groups_of[cell][..]);
        let own_item = self.first_cell + cell;
        // The usual case is spelt out, because that makes it much quicker.
        if let Ok(houses) = <[usize; 3]>::try_from(groups) {
            let firsts = houses.map(|house| self.item(house, 0));
            for digit in digits {
                let [row, column, block] = firsts.map(|first| first + digit);
                links.add_option(label(cell, digit), &[own_item, row, column, block]);
            }
            return;
        }
        for digit in digits {
            self.option.clear();
            self.option.push(own_item);
            for &group in groups {
                self.option.push(self.item(group, digit));
            }
            links.add_option(label(cell, digit), &self.option);
        }
    }

    fn add_cages(&mut self, tables: &Tables, links: &mut Links<impl Word>) {
        for (cage, sets) in tables.cages.iter().enumerate() {
            let lacking = self.lacking[cage];
            for never in bits(u64::from(!tables.groups[cage]) % (1 << self.size)) {
                links.sizes.leave_out(self.item(cage, never));
            }
            let given = tables.groups[cage] ^ lacking;
            for set in sets.iter().filter(|&set| set & given == given) {
                self.option.clear();
                self.option.push(tables.blocks.len() + cage);
                for left_out in bits((lacking & !set).into()) {
                    self.option.push(self.item(cage, left_out));
                }
                links.add_option(DIGIT_SET, &self.option);
            }
        }
    }

    fn add_blocks(&mut self, puzzle: &Grid, tables: &Tables, links: &mut Links<impl Word>) {
        for (number, block) in tables.blocks.iter().enumerate() {
            let allowed = block.cells.iter().map(|&cell| match puzzle.get(cell) {
                Some(given) => 1 << given.index(),
                None => self.allowed(cell.index(), tables),
            });
            let allowed: Vec<u16> = allowed.collect();
            for cell in &block.cells {
                links.sizes.leave_out(self.first_cell + cell.index());
            }
            for (choice, filling) in block.fillings.iter().enumerate() {
                if allowed.iter().zip(filling).all(|(digits, value)| digits >> (value - 1) & 1 == 1)
                {
                    self.option.clear();
                    self.option.push(number);
                    let placed = block.cells.iter().zip(filling);
                    for (cell, &value) in placed.filter(|&(&cell, _)| puzzle.get(cell).is_none()) {
                        for &group in &tables.groups_of[cell.index()] {
                            self.option.push(self.item(group, usize::from(value) - 1));
                        }
                    }
                    links.add_option(label(MAX_CELLS + number, choice), &self.option);
                }
            }
        }
    }
}

/// A place is a cell, or after the cells a block; a choice is a digit or a filling.
fn label(place: usize, choice: usize) -> Label {
    choice * PLACES + place
}

/// The places of the ones, lowest first.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A filter with no branch for each cell, since the processor would often guess that wrong.
#[inline(always)]
fn cells_where(values: &[u8], wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = usize> {
    let (mut cells, mut count) = ([0; MAX_CELLS], 0);
    for (cell, &value) in values.iter().enumerate() {
        cells[count] = cell as u8;
        count += usize::from(wanted(value));
    }
    cells.into_iter().take(count).map(usize::from)
}
