//! The houses, candidates and choices of classic 9x9, as tables built at compile time.

use std::fmt;

use super::sets::{Candidates, Cells, Slots};
use crate::grid::{Cell, Digit, Rules};

pub(super) const CANDIDATES: usize = 729;
pub(super) const CHOICES: usize = 324;

/// `array::from_fn` for constants.
macro_rules! table {
    ($blank:expr, |$index:ident| $entry:expr) => {{
        let mut entries = [$blank; _];
        let mut $index: usize = 0;
        while $index < entries.len() {
            entries[$index] = $entry;
            $index += 1;
        }
        entries
    }};
}
pub(super) use table;

pub(super) fn digits() -> impl Iterator<Item = Digit> + Clone {
    (0..9).map(Digit::from_index)
}

/// The other cells of a cell's three houses.
pub(super) fn peers(cell: Cell) -> Cells {
    static PEERS: [Cells; 81] = table!(Cells::NONE, |index| {
        let [a, b, c] = House::of(Cell::from_index(index));
        Cells((a.cells().0 | b.cells().0 | c.cells().0) & !(1 << index))
    });
    PEERS[cell.index()]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    Column,
    Box,
}

impl Kind {
    pub(super) fn houses(self) -> impl Iterator<Item = House> + Clone {
        (0..9).map(move |number| self.house(number))
    }

    pub(super) const fn house(self, number: usize) -> House {
        House(9 * self as u8 + number as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct House(u8);

impl House {
    /// Boxes first, where people find things soonest.
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (18..45).map(|index| Self(index % 27))
    }

    pub(super) fn lines() -> impl Iterator<Item = Self> + Clone {
        (0..18).map(Self)
    }

    /// A cell's row, column and box.
    pub(super) const fn of(cell: Cell) -> [Self; 3] {
        let (row, column) = (cell.index() / 9, cell.index() % 9);
        [
            Kind::Row.house(row),
            Kind::Column.house(column),
            Kind::Box.house(row / 3 * 3 + column / 3),
        ]
    }

    /// The houses that hold every one of these cells.
    pub(super) fn around(cells: Cells) -> impl Iterator<Item = Self> + Clone {
        cells
            .first()
            .into_iter()
            .flat_map(Self::of)
            .filter(move |house| cells.within(house.cells()))
    }

    pub(super) const fn kind(self) -> Kind {
        [Kind::Row, Kind::Column, Kind::Box][self.0 as usize / 9]
    }

    pub(super) const fn cell(self, slot: usize) -> Cell {
        let number = self.0 as usize % 9;
        Cell::from_index(match self.kind() {
            Kind::Row => 9 * number + slot,
            Kind::Column => 9 * slot + number,
            Kind::Box => 27 * (number / 3) + 3 * (number % 3) + 9 * (slot / 3) + slot % 3,
        })
    }

    pub(super) const fn cells(self) -> Cells {
        static CELLS: [Cells; 27] = table!(Cells::NONE, |index| {
            let shape: u128 = match House(index as u8).kind() {
                Kind::Row => 0o777,
                Kind::Column => Cells::ALL.0 / 0o777,
                Kind::Box => 0o007_007_007,
            };
            Cells(shape << House(index as u8).cell(0).index())
        });
        CELLS[self.0 as usize]
    }

    pub(super) fn cells_at(self, slots: Slots) -> Cells {
        slots.iter().map(|slot| self.cell(slot)).collect()
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["row", "column", "box"][self.kind() as usize], self.0 % 9 + 1)
    }
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate(u16);

impl Candidate {
    pub(crate) const fn new(cell: Cell, digit: Digit) -> Self {
        Self::from_index(9 * cell.index() + digit.index())
    }

    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn cell(self) -> Cell {
        Cell::from_index(self.index() / 9)
    }

    pub(crate) const fn digit(self) -> Digit {
        Digit::from_index(self.index() % 9)
    }

    /// The four choices that this is an option of, cell first, with its slot in each.
    #[inline]
    pub(super) const fn choices(self) -> [(Choice, u8); 4] {
        static OF: [[(Choice, u8); 4]; CANDIDATES] = table!([(Choice(0), 0); 4], |index| {
            let (cell, digit) = (Candidate(index as u16).cell(), Candidate(index as u16).digit());
            let ([row, column, block], at) = (House::of(cell), cell.index() as u8);
            [
                (Choice::of_cell(cell), digit.index() as u8),
                (Choice::of_place(row, digit), at % 9),
                (Choice::of_place(column, digit), at / 9),
                (Choice::of_place(block, digit), at / 9 % 3 * 3 + at % 3),
            ]
        });
        OF[self.index()]
    }

    /// The candidates that cannot be true together with this one.
    #[inline]
    pub(super) fn rivals(self) -> &'static Candidates {
        static RIVALS: [Candidates; CANDIDATES] = table!(Candidates::NONE, |index| {
            let (candidate, mut rivals, mut at) = (Candidate(index as u16), Candidates::NONE, 0);
            while at < 36 {
                rivals.insert(candidate.choices()[at / 9].0.option(at % 9));
                at += 1;
            }
            rivals.remove(candidate);
            rivals
        });
        &RIVALS[self.index()]
    }
}

/// Writes `r5c3=7`.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", Rules::CLASSIC.cell_name(self.cell()), self.digit())
    }
}

/// Nine candidates of which exactly one is true: a cell's digits, or a digit's places in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice(u16);

impl Choice {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CHOICES as u16).map(Self)
    }

    pub(super) const fn of_cell(cell: Cell) -> Self {
        Self(cell.index() as u16)
    }

    pub(super) const fn of_place(house: House, digit: Digit) -> Self {
        Self(81 + 9 * house.0 as u16 + digit.index() as u16)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// `None` for the choice of a cell's digit.
    pub(super) const fn house(self) -> Option<House> {
        if self.0 < 81 { None } else { Some(House((self.0 / 9 - 9) as u8)) }
    }

    pub(super) fn cells(self) -> Cells {
        self.house().map_or_else(|| Cells::of(self.option(0).cell()), House::cells)
    }

    #[inline]
    pub(super) const fn option(self, slot: usize) -> Candidate {
        static OPTIONS: [Candidate; 9 * CHOICES] = table!(Candidate(0), |index| {
            match Choice((index / 9) as u16).house() {
                Some(house) => {
                    Candidate::new(house.cell(index % 9), Digit::from_index(index / 9 % 9))
                }
                None => Candidate(index as u16),
            }
        });
        OPTIONS[9 * self.index() + slot]
    }
}
