//! The parts of a puzzle that can be taken away one by one, under any rules.

use super::{Cell, Digit, DigitSet, Grid, Markings, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clue {
    Given(Cell),
    /// The cage that starts in this cell.
    Cage(Cell),
    /// A candidate that the puzzle has removed.
    Removal(Cell, Digit),
}

impl Clue {
    pub(crate) const fn cell(self) -> Cell {
        match self {
            Self::Given(cell) | Self::Cage(cell) | Self::Removal(cell, _) => cell,
        }
    }
}

impl Rules {
    /// What a clue is called.
    pub(crate) const fn clue_word(self) -> &'static str {
        match self.markings() {
            Some(Markings::Cages) => "cage",
            Some(Markings::Candidates) => "removed candidate",
            Some(Markings::Regions) | None => "clue",
        }
    }

    /// The clues of a puzzle that states every cell.
    pub(crate) const fn most_clues(self) -> usize {
        match self.markings() {
            Some(Markings::Candidates) => self.cell_count() * (self.size() - 1),
            _ => self.cell_count(),
        }
    }
}

impl Grid {
    pub(crate) fn every_clue(&self) -> impl Iterator<Item = Clue> + Clone {
        let removals = self.rules.cells().flat_map(|cell| {
            let removed = self.rules.all_digits() - self.pencilmarks(cell);
            removed.iter().map(move |digit| Clue::Removal(cell, digit))
        });
        let givens = self.clues().map(|(cell, _)| Clue::Given(cell));
        givens.chain(self.cage_starts().map(Clue::Cage)).chain(removals)
    }

    /// How many givens, cages and removed candidates there are.
    #[inline]
    pub(crate) fn clue_total(&self) -> usize {
        if self.rules.has_givens() { self.clue_count() } else { self.every_clue().count() }
    }

    pub(crate) fn without(mut self, clue: Clue) -> Self {
        match clue {
            Clue::Given(cell) => self.set(cell, None),
            Clue::Cage(cell) => self.remove_cage(cell),
            Clue::Removal(cell, digit) => {
                self.set_pencilmarks(cell, self.pencilmarks(cell) | DigitSet::of(digit));
            }
        }
        self
    }

    /// The digit that a given, a cage of one cell or a last candidate states for a cell.
    pub(crate) fn stated(&self, cell: Cell) -> Option<Digit> {
        let digits = match self.cage_at(cell) {
            Some(cage) if cage.cells.len() == 1 => {
                self.rules.digits().filter(|digit| u32::from(digit.get()) == cage.sum).collect()
            }
            _ => self.pencilmarks(cell),
        };
        self.get(cell).or(digits.first().filter(|_| digits.len() == 1))
    }

    /// States a cell's digit in the way of the rules. A cage around the cell gives way to its own.
    pub(crate) fn stating(mut self, cell: Cell, digit: Digit) -> Self {
        match self.rules.markings() {
            Some(Markings::Cages) => {
                self.add_cage(&super::Cage { cells: vec![cell], sum: digit.get().into() });
            }
            Some(Markings::Candidates) => self.set_pencilmarks(cell, DigitSet::of(digit)),
            Some(Markings::Regions) | None => self.set(cell, Some(digit)),
        }
        self
    }

    /// The digits that it states, as a classic puzzle: what a solver sees that ignores the rules.
    pub(crate) fn as_classic(&self) -> Self {
        Self::from_fn(self.rules.classic(), |cell| self.stated(cell))
    }
}
