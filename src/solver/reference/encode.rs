//! A puzzle as an exact cover problem.
//!
//! Each blank cell is an item, and so is each digit that a house still lacks; an option puts a digit
//! in a cell. A digit in a smaller group of cells that must differ is an item that may be met once,
//! and need not be. Cells that sums tie together are one item, a block, and its options are the ways
//! to fill it. What the givens already meet or rule out is left out of the matrix.
//!
//! A small cage is a block. A larger one is an item whose options are the sets of digits that have its size and its sum. Each digit
//! of a cage is an item too, which is met either by a cell that holds the digit, or by a set that
//! leaves it out. So the cells hold just the digits of the set, each of them once.

use super::links::{Item, Label, Links};
use super::tables::Tables;
use crate::grid::{Cell, Digit, Grid, MAX_CELLS};

/// The label of a cage's set of digits, which fills no cell.
const DIGIT_SET: Label = Label::MAX;

#[derive(Debug, Default)]
pub(super) struct Encoding {
    /// The item for each digit that a group lacks.
    items: Vec<[Item; 16]>,
    /// One bit for each digit that a group lacks.
    lacking: Vec<u16>,
    /// The items of the option that is being added.
    option: Vec<Item>,
}

impl Encoding {
    /// Fills `links` with the puzzle's matrix. Returns `false` if two givens meet the same item.
    pub(super) fn build(&mut self, puzzle: &Grid, tables: &Tables, links: &mut Links) -> bool {
        let size = puzzle.rules().size();
        self.items.resize(tables.groups.len(), [0; 16]);
        self.lacking.clone_from(&tables.groups);
        for (cell, digit) in puzzle.clues() {
            if self.allowed(cell, tables) >> digit.index() & 1 == 0 {
                return false;
            }
            let groups = tables.groups_of[cell.index()].iter();
            groups.for_each(|&group| self.lacking[group] ^= 1 << digit.index());
        }
        let blanks = tables.lone_cells.iter().filter(|&&cell| puzzle.get(cell).is_none());
        let first_blank = (tables.blocks.len() + tables.cages.len()) as Item;
        let mut count = first_blank + blanks.clone().count() as Item;
        let mut required = count;
        for (group, (items, lacking)) in self.items.iter_mut().zip(&self.lacking).enumerate() {
            for (digit, item) in items[..size].iter_mut().enumerate() {
                *item = count;
                count += Item::from(lacking >> digit & 1);
            }
            if group < tables.required {
                required = count;
            }
        }
        links.reset(required, count, tables.longest_option as u32);
        self.add_blocks(puzzle, tables, links);
        self.add_cages(tables, links);
        for (&cell, own_item) in blanks.zip(first_blank..) {
            self.add_digits(cell, own_item, tables, links);
        }
        true
    }

    pub(super) fn decode(
        puzzle: &Grid,
        tables: &Tables,
        options: impl Iterator<Item = Label>,
    ) -> Grid {
        let mut grid = puzzle.plain();
        for label in options.filter(|&label| label != DIGIT_SET) {
            let (place, choice) = ((label >> 16) as usize, (label & 0xffff) as usize);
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

    /// The candidates of a cell that all of its groups lack.
    #[inline(always)]
    fn allowed(&self, cell: Cell, tables: &Tables) -> u16 {
        let groups = tables.groups_of[cell.index()].iter();
        groups.fold(tables.candidates[cell.index()], |all, &group| all & self.lacking[group])
    }

    #[inline(always)]
    fn add_digits(&mut self, cell: Cell, own_item: Item, tables: &Tables, links: &mut Links) {
        let (mut allowed, groups) =
            (self.allowed(cell, tables), &tables.groups_of[cell.index()][..]);
        while allowed != 0 {
            let digit = allowed.trailing_zeros() as usize;
            allowed &= allowed - 1;
            let (label, item) =
                (label(cell.index(), digit), |group: usize| self.items[group][digit]);
            // The usual case is spelt out, because that makes it much quicker.
            if let [row, column, block] = *groups {
                links.add_option(label, &[own_item, item(row), item(column), item(block)]);
            } else {
                self.option.clear();
                self.option.push(own_item);
                self.option.extend(groups.iter().map(|&group| item(group)));
                links.add_option(label, &self.option);
            }
        }
    }

    fn add_cages(&mut self, tables: &Tables, links: &mut Links) {
        for (cage, sets) in tables.cages.iter().enumerate() {
            let lacking = self.lacking[cage];
            let given = tables.groups[cage] ^ lacking;
            for set in sets.iter().filter(|&set| set & given == given) {
                let left_out = (0..16).filter(|digit| (lacking & !set) >> digit & 1 == 1);
                self.option.clear();
                self.option.push((tables.blocks.len() + cage) as Item);
                self.option.extend(left_out.map(|digit| self.items[cage][digit]));
                links.add_option(DIGIT_SET, &self.option);
            }
        }
    }

    fn add_blocks(&mut self, puzzle: &Grid, tables: &Tables, links: &mut Links) {
        for (number, block) in tables.blocks.iter().enumerate() {
            let allowed = block.cells.iter().map(|&cell| match puzzle.get(cell) {
                Some(given) => 1 << given.index(),
                None => self.allowed(cell, tables),
            });
            let allowed: Vec<u16> = allowed.collect();
            for (choice, filling) in block.fillings.iter().enumerate() {
                if allowed.iter().zip(filling).all(|(digits, value)| digits >> (value - 1) & 1 == 1)
                {
                    self.option.clear();
                    self.option.push(number as Item);
                    let placed = block.cells.iter().zip(filling);
                    for (cell, &value) in placed.filter(|&(&cell, _)| puzzle.get(cell).is_none()) {
                        let groups = tables.groups_of[cell.index()].iter();
                        let digit = usize::from(value) - 1;
                        self.option.extend(groups.map(|&group| self.items[group][digit]));
                    }
                    links.add_option(label(MAX_CELLS + number, choice), &self.option);
                }
            }
        }
    }
}

/// A place is a cell, or after the cells a block; a choice is a digit or a filling.
fn label(place: usize, choice: usize) -> Label {
    (place << 16 | choice) as Label
}
