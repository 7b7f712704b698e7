//! Classic 9x9 grids, and the checking of answers.

use std::array;
use std::sync::LazyLock;

/// The value of each cell in row-major order, 0 for a blank.
pub type Grid = [u8; 81];
/// A set of digits: bit 0 stands for 1.
pub type Digits = u16;
pub const ALL_DIGITS: Digits = 0x1ff;

/// Rows, then columns, then boxes.
pub static HOUSES: LazyLock<[[usize; 9]; 27]> = LazyLock::new(|| {
    array::from_fn(|house| {
        let mut cells = (0..81).filter(|&cell| houses_of(cell).contains(&house));
        array::from_fn(|_| cells.next().expect("a house has nine cells"))
    })
});

pub static PEERS: LazyLock<[[usize; 20]; 81]> = LazyLock::new(|| {
    array::from_fn(|cell| {
        let mut peers = (0..81).filter(|&other| sees(cell, other));
        array::from_fn(|_| peers.next().expect("a cell has twenty peers"))
    })
});

pub fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

pub fn sees(a: usize, b: usize) -> bool {
    a != b && (0..3).any(|kind| houses_of(a)[kind] == houses_of(b)[kind])
}

/// The positions of the set bits, in rising order.
pub fn ones(bits: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut bits: u32 = bits.into();
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

pub fn clues(grid: &Grid) -> impl Iterator<Item = (usize, u8)> + Clone {
    grid.iter().copied().enumerate().filter(|&(_, value)| value != 0)
}

pub fn parse(line: &str) -> Option<Grid> {
    let value = |symbol: char| if symbol == '.' { Some(0) } else { symbol.to_digit(10) };
    let values: Option<Vec<u8>> = line.chars().map(|symbol| Some(value(symbol)? as u8)).collect();
    values?.try_into().ok()
}

pub fn line(grid: &Grid) -> String {
    grid.iter().map(|&value| if value == 0 { '.' } else { char::from(b'0' + value) }).collect()
}

/// What a solver says: 0, 1, or 2 for more solutions, and the ones that it shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub count: usize,
    pub shown: Vec<Grid>,
}

impl Answer {
    pub fn of(shown: Vec<Grid>) -> Self {
        Self { count: shown.len().min(2), shown }
    }

    pub fn is_right(&self, puzzle: &Grid, count: usize) -> bool {
        let solves = |grid: &Grid| {
            let seen = |house: &[usize; 9]| house.iter().fold(0_u32, |all, &c| all | 1 << grid[c]);
            clues(puzzle).all(|(cell, value)| grid[cell] == value)
                && HOUSES.iter().all(|house| seen(house) == 0x3fe)
        };
        let repeats = matches!(&self.shown[..], [first, second, ..] if first == second);
        self.count == count && self.shown.iter().all(solves) && !repeats
    }
}
