//! Magic squares of orders 3, 4 and 5, up to rotation and reflection.

mod five;
mod lines;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::OnProgress;
use crate::solver::fast::variants::magic_squares;
use five::Cross;

/// Crosses whose squares are held at once while listing.
const LISTING_BATCH: usize = 256;

/// A kind of magic square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Squares {
    order: u8,
    centre: Option<u8>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum KindError {
    #[error("order {0} cannot be counted; choose 3, 4 or 5")]
    Order(u8),
    #[error("a square of order 4 has no centre cell")]
    NoCentre,
    #[error("the centre must be from 1 to {0}")]
    Centre(u8),
}

impl Squares {
    pub(crate) fn new(order: u8, centre: Option<u8>) -> Result<Self, KindError> {
        match (order, centre) {
            (..=2 | 6.., _) => Err(KindError::Order(order)),
            (4, Some(_)) => Err(KindError::NoCentre),
            (_, Some(centre)) if !(1..=order * order).contains(&centre) => {
                Err(KindError::Centre(order * order))
            }
            _ => Ok(Self { order, centre }),
        }
    }

    pub(crate) fn count(self, progress: OnProgress) -> u64 {
        if self.order < 5 {
            return self.small_squares().len() as u64;
        }
        // Taking each number from 26 pairs the squares with a centre under 13 with those over it.
        let copies = |cross: &Cross| 1 + u64::from(self.centre.is_none() && cross.centre() < 13);
        let centres = self.centre.map_or(1..=13, |centre| centre..=centre);
        let crosses: Vec<Cross> = centres.flat_map(Cross::around).collect();
        let done = AtomicUsize::new(0);
        let count_batch = |batch: &[Cross]| {
            let squares: u64 = batch.iter().map(|cross| copies(cross) * cross.count()).sum();
            let done = done.fetch_add(batch.len(), Ordering::Relaxed) + batch.len();
            progress(done as f64 / crosses.len() as f64);
            squares
        };
        crosses.par_chunks(64).map(count_batch).sum()
    }

    /// Shows `visit` each square, row by row and in Frénicle's form, until it breaks.
    pub(crate) fn list(
        self,
        progress: OnProgress,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) {
        if self.order < 5 {
            let _ = self.small_squares().iter().try_for_each(|square| visit(square));
            return;
        }
        let centres = self.centre.map_or(1..=25, |centre| centre..=centre);
        let crosses: Vec<Cross> = centres.flat_map(Cross::around).collect();
        for (number, batch) in crosses.chunks(LISTING_BATCH).enumerate() {
            let found: Vec<_> = batch.par_iter().map(Cross::squares).collect();
            if found.iter().flatten().try_for_each(|square| visit(square.as_flattened())).is_break()
            {
                return;
            }
            progress((number * LISTING_BATCH + batch.len()) as f64 / crosses.len() as f64);
        }
    }

    fn small_squares(self) -> Vec<Vec<u8>> {
        fn standard<const N: usize>() -> Vec<Vec<u8>> {
            let squares = magic_squares::<N>().into_iter();
            squares.filter(|&square| frenicle(square) == square).map(|rows| rows.concat()).collect()
        }
        let mut squares = if self.order == 3 { standard::<3>() } else { standard::<4>() };
        squares
            .retain(|square| self.centre.is_none_or(|centre| square[square.len() / 2] == centre));
        squares
    }
}

/// The least of a square's rotations and reflections: its smallest corner comes first, and the
/// smaller of that corner's neighbours second.
fn frenicle<const N: usize>(mut square: [[u8; N]; N]) -> [[u8; N]; N] {
    let smaller_end = |row: &[u8; N]| row[0].min(row[N - 1]);
    if smaller_end(&square[N - 1]) < smaller_end(&square[0]) {
        square.reverse();
    }
    if square[0][N - 1] < square[0][0] {
        square.iter_mut().for_each(|row| row.reverse());
    }
    if square[1][0] < square[0][1] {
        square = std::array::from_fn(|column| square.map(|row| row[column]));
    }
    square
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn small_orders_have_their_known_counts() {
        let count = |order, centre| Squares::new(order, centre).unwrap().count(&|_| {});
        assert_eq!([count(3, None), count(3, Some(5)), count(3, Some(4))], [1, 1, 0]);
        assert_eq!(count(4, None), 880);
    }

    #[test]
    fn order_five_has_its_known_count_around_1() {
        assert_eq!(Squares::new(5, Some(1)).unwrap().count(&|_| {}), 4_365_792);
    }

    #[test]
    fn squares_of_order_five_are_magic_distinct_and_as_many_as_counted() {
        let (mut seen, mut counted) = (BTreeSet::new(), 0);
        for cross in [1, 13, 20].into_iter().flat_map(Cross::around).step_by(997) {
            counted += cross.count();
            for square in cross.squares() {
                let cells = square.as_flattened();
                let sum =
                    |start: usize, step| cells[start..].iter().step_by(step).take(5).sum::<u8>();
                assert!((0..5).all(|i| sum(5 * i, 1) == 65 && sum(i, 5) == 65));
                assert_eq!((sum(0, 6), sum(4, 4), cells[12]), (65, 65, cross.centre()));
                assert!((1..=25).all(|number| cells.contains(&number)));
                seen.insert(frenicle(square));
            }
        }
        assert!(counted > 10_000 && counted == seen.len() as u64);
    }
}
