//! Every magic square of order 4, found by trying each number in each place.

use std::sync::LazyLock;

/// The numbers 1 to 16 in row-major order.
pub(super) type Square = [u8; 16];

const LINES: [[usize; 4]; 10] = [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [8, 9, 10, 11],
    [12, 13, 14, 15],
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [3, 6, 9, 12],
];
/// An order of places that completes lines early.
const ORDER: [usize; 16] = [0, 1, 2, 3, 4, 8, 12, 6, 9, 5, 7, 13, 10, 11, 14, 15];

pub(super) static SQUARES: LazyLock<Vec<Square>> = LazyLock::new(|| {
    let mut squares = Vec::new();
    extend(&mut [0; 16], 0, &mut squares);
    squares
});

fn extend(square: &mut Square, filled: usize, found: &mut Vec<Square>) {
    let Some(&place) = ORDER.get(filled) else { return found.push(*square) };
    let (mut lowest, mut highest) = (1, 16);
    for line in LINES.iter().filter(|line| line.contains(&place)) {
        let numbers = line.map(|place| square[place]);
        if numbers.iter().filter(|&&number| number == 0).count() == 1 {
            let missing = 34_u8.saturating_sub(numbers.iter().sum());
            (lowest, highest) = (lowest.max(missing), highest.min(missing));
        }
    }
    for number in lowest..=highest {
        if !square.contains(&number) {
            square[place] = number;
            extend(square, filled + 1, found);
            square[place] = 0;
        }
    }
}
