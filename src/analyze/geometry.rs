//! The houses and choices of classic 9x9, as tables built at compile time.

use std::fmt;

use super::candidate::{CANDIDATES, Candidate};
use super::sets::{Candidates, Cells, Slots};
use super::table::table;
use crate::grid::{Cell, Digit};

pub(super) const CHOICES: usize = 324;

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

impl Cells {
    /// The cells that see every one of these.
    pub(super) fn common_peers(self) -> Self {
        self.iter().map(peers).fold(Self::ALL, |common, peers| common & peers)
    }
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

impl Candidate {
    /// The four choices that this is an option of, cell first, with its slot in each.
    #[inline]
    pub(super) const fn choices(self) -> [(Choice, u8); 4] {
        static OF: [[(Choice, u8); 4]; CANDIDATES] = table!([(Choice(0), 0); 4], |index| {
            let (cell, digit) =
                (Candidate::from_index(index).cell(), Candidate::from_index(index).digit());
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
            let (candidate, mut rivals, mut at) =
                (Candidate::from_index(index), Candidates::NONE, 0);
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
        static OPTIONS: [Candidate; 9 * CHOICES] = table!(Candidate::from_index(0), |index| {
            match Choice((index / 9) as u16).house() {
                Some(house) => {
                    Candidate::new(house.cell(index % 9), Digit::from_index(index / 9 % 9))
                }
                None => Candidate::from_index(index),
            }
        });
        OPTIONS[9 * self.index() + slot]
    }
}
