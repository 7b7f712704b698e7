//! The number of 9x9 grids, from the contents of columns.
//!
//! In one band, a box splits the digits among its three columns. Say which digits each column
//! holds in each band, and the three bands can be arranged independently. So the total is a sum,
//! over such contents, of products of three band counts. Relabelling digits and reordering stacks
//! leave only 44 kinds of first band to sum over.

use std::array;

/// A set of digits: bit 0 stands for 1.
type Digits = u16;
/// The digits of a box, by column or by row.
type Split = [Digits; 3];
/// Where each digit goes.
type Relabelling = [usize; 9];

const ALL: Digits = 0o777;
const STANDARD: Split = [0o007, 0o070, 0o700];

pub(super) fn classic_total() -> u128 {
    let table = Table::new();
    let kinds = table.kinds().into_iter();
    let with_standard_box: u128 =
        kinds.map(|(band, like_it)| u128::from(like_it) * u128::from(table.grids(band))).sum();
    // Any split could have stood first, and each box could have had its columns in six orders.
    with_standard_box * table.splits.len() as u128 * 6 * 6 * 6
}

/// A band whose first box is [`STANDARD`], as the numbers of the splits of its other two.
type Band = [usize; 2];

struct Table {
    /// Every split, with its parts sorted.
    splits: Vec<Split>,
    /// The number of a split, by its first two parts in any order.
    numbers: Vec<u16>,
    /// In how many ways each band's columns can be arranged into valid rows.
    arrangements: Vec<Vec<u64>>,
}

impl Table {
    fn new() -> Self {
        let splits: Vec<Split> = ordered_splits().filter(|split| split.is_sorted()).collect();
        let mut numbers = vec![0; 1 << 18];
        for split in ordered_splits() {
            let same = |other: &Split| split.iter().all(|part| other.contains(part));
            numbers[key(split)] = splits.iter().position(same).unwrap_or_default() as u16;
        }
        let rows_across = |columns| ordered_splits().filter(move |&rows| crosses(rows, columns));
        let first_rows: Vec<Split> = rows_across(STANDARD).filter(|r| r.is_sorted()).collect();
        let arrangements_after = |&second: &Split| {
            // The rows of two boxes leave no choice for those of the third.
            let thirds: Vec<Split> = rows_across(second)
                .flat_map(|rows| first_rows.iter().filter_map(move |&first| rest(first, rows)))
                .collect();
            let fitting = |&third| thirds.iter().filter(|&&rows| crosses(rows, third)).count();
            splits.iter().map(|third| 6 * fitting(third) as u64).collect()
        };
        Self { arrangements: splits.iter().map(arrangements_after).collect(), splits, numbers }
    }

    fn number(&self, split: Split, relabelling: &Relabelling) -> usize {
        let relabel = |part: Digits| (0..9).map(|d| (part >> d & 1) << relabelling[d]).sum();
        self.numbers[key(split.map(relabel))].into()
    }

    /// One band of each kind, with the number of bands of that kind.
    fn kinds(&self) -> Vec<(Band, u64)> {
        // Together these make every relabelling that keeps the standard split.
        const KEEP_STANDARD: [Relabelling; 4] = [
            [1, 0, 2, 3, 4, 5, 6, 7, 8],
            [1, 2, 0, 3, 4, 5, 6, 7, 8],
            [3, 4, 5, 0, 1, 2, 6, 7, 8],
            [3, 4, 5, 6, 7, 8, 0, 1, 2],
        ];
        let count = self.splits.len();
        let (mut seen, mut kinds) = (vec![vec![false; count]; count], Vec::new());
        for start in (0..count * count).map(|at| [at / count, at % count]) {
            let (mut queue, mut members) = (vec![start], 0);
            while let Some([second, third]) = queue.pop() {
                if std::mem::replace(&mut seen[second][third], true) {
                    continue;
                }
                members += 1;
                let boxes = [self.splits[second], self.splits[third]];
                queue.extend(KEEP_STANDARD.map(|labels| boxes.map(|b| self.number(b, &labels))));
                queue.push([third, second]);
                queue.push([STANDARD, boxes[1]].map(|b| self.number(b, &standardising(boxes[0]))));
            }
            kinds.extend((members > 0).then_some((start, members)));
        }
        kinds
    }

    /// The grids whose first band has these column contents.
    fn grids(&self, [second, third]: Band) -> u64 {
        let below = |top: Split| -> Vec<[Split; 2]> {
            ordered_splits().filter_map(|middle| Some([middle, rest(top, middle)?])).collect()
        };
        let other_stacks = [second, third].map(|number| below(self.splits[number]));
        let mut lower_bands = 0;
        for first_boxes in below(STANDARD) {
            let labels = first_boxes.map(standardising);
            let [seconds, thirds] = other_stacks.each_ref().map(|stack| -> Vec<[usize; 2]> {
                let numbers =
                    |boxes: &[Split; 2]| array::from_fn(|i| self.number(boxes[i], &labels[i]));
                stack.iter().map(numbers).collect()
            });
            for [middle, bottom] in seconds.iter().map(|two| two.map(|n| &self.arrangements[n])) {
                lower_bands += thirds.iter().map(|&[m, b]| middle[m] * bottom[b]).sum::<u64>();
            }
        }
        self.arrangements[second][third] * lower_bands
    }
}

fn ordered_splits() -> impl Iterator<Item = Split> {
    let triples = || (0..=ALL).filter(|digits| digits.count_ones() == 3);
    triples()
        .flat_map(move |a| triples().filter(move |b| a & b == 0).map(move |b| [a, b, ALL ^ a ^ b]))
}

fn key(split: Split) -> usize {
    usize::from(split[0]) << 9 | usize::from(split[1])
}

/// Whether these can be the rows and the columns of one box.
fn crosses(rows: Split, columns: Split) -> bool {
    rows.iter().all(|row| columns.iter().all(|column| row & column != 0))
}

/// What two boxes leave for the third along the same lines, unless they clash.
fn rest(a: Split, b: Split) -> Option<Split> {
    (0..3).all(|i| a[i] & b[i] == 0).then(|| array::from_fn(|i| ALL ^ a[i] ^ b[i]))
}

/// A relabelling that turns `split` into [`STANDARD`].
fn standardising(split: Split) -> Relabelling {
    let digits = split.into_iter().flat_map(|part| (0..9).filter(move |d| part >> d & 1 == 1));
    let mut relabelling = [0; 9];
    digits.enumerate().for_each(|(new, old)| relabelling[old] = new);
    relabelling
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_and_grids_match_the_published_counts() {
        let table = Table::new();
        assert_eq!(table.kinds().len(), 44);
        let bands = table.arrangements.iter().flatten().sum::<u64>() * 280 * 216;
        assert_eq!(bands, 948_109_639_680);
        assert_eq!(classic_total(), 6_670_903_752_021_072_936_960);
    }
}
