//! The magic squares of orders 3 and 4.
//!
//! The rows of a magic square split its numbers into sets of equal sum, and so do its columns.
//! So pair every two such splits that cross properly, and try each order of their parts.

use crate::grid::Transform;

/// A set of numbers: bit 0 stands for 1.
type Numbers = u16;

/// Every magic square of order `N`, which is at most 4, with all rotations and reflections, sorted.
pub(crate) fn magic_squares<const N: usize>() -> Vec<[[u8; N]; N]> {
    let all = Numbers::MAX >> (16 - N * N);
    let magic_sum = N * (N * N + 1) / 2;
    let sum = |set: Numbers| (1..=16).filter(|number| set >> (number - 1) & 1 == 1).sum::<usize>();
    let lines: Vec<Numbers> =
        (0..=all).filter(|&set| set.count_ones() as usize == N && sum(set) == magic_sum).collect();
    let mut splits = Vec::new();
    split(all, &lines, [0; N], 0, &mut splits);
    let orders = Transform::orders(N);
    let mut squares = Vec::new();
    for rows in &splits {
        let crosses = |columns: &&[Numbers; N]| {
            rows.iter().all(|row| columns.iter().all(|column| row & column != 0))
        };
        for columns in splits.iter().filter(crosses) {
            let table = rows.map(|row| columns.map(|c| (row & c).trailing_zeros() as u8 + 1));
            for down in &orders {
                let shuffled: [[u8; N]; N] = std::array::from_fn(|row| table[down[row]]);
                for across in &orders {
                    let at = |row: usize, column: usize| usize::from(shuffled[row][across[column]]);
                    if (0..N).map(|i| at(i, i)).sum::<usize>() == magic_sum
                        && (0..N).map(|i| at(i, N - 1 - i)).sum::<usize>() == magic_sum
                    {
                        squares.push(shuffled.map(|row| std::array::from_fn(|i| row[across[i]])));
                    }
                }
            }
        }
    }
    squares.sort_unstable();
    squares
}

/// Collects each way to split `left` into lines once, by always covering its lowest number next.
fn split<const N: usize>(
    left: Numbers,
    lines: &[Numbers],
    mut parts: [Numbers; N],
    filled: usize,
    splits: &mut Vec<[Numbers; N]>,
) {
    if left == 0 {
        return splits.push(parts);
    }
    for &line in lines {
        if line & !left == 0 && line.trailing_zeros() == left.trailing_zeros() {
            parts[filled] = line;
            split(left ^ line, lines, parts, filled + 1, splits);
        }
    }
}
