//! Magic squares of orders 3, 4 and 5, up to rotation and reflection.

mod five;
mod frenicle;
mod lines;

use std::ops::ControlFlow;

use super::Workers;
use crate::solver::fast::variants::magic_squares;
use five::Cross;
use frenicle::frenicle;

/// Crosses in one job. Listing takes fewer, because their squares wait in memory.
const COUNTING_BATCH: usize = 64;
const LISTING_BATCH: usize = 8;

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

    pub(crate) fn count(self, workers: Workers) -> u64 {
        if self.order < 5 {
            return self.small_squares().len() as u64;
        }
        // Taking each number from 26 pairs the squares with a centre under 13 with those over it.
        let copies = |cross: &Cross| 1 + u64::from(self.centre.is_none() && cross.centre() < 13);
        let centres = self.centre.map_or(1..=13, |centre| centre..=centre);
        let crosses: Vec<Cross> = centres.flat_map(Cross::around).collect();
        let (batches, mut total) = (Vec::from_iter(crosses.chunks(COUNTING_BATCH)), 0);
        let count_batch = |number: u64| -> u64 {
            batches[number as usize].iter().map(|cross| copies(cross) * cross.count()).sum()
        };
        workers.map(batches.len() as u64, count_batch, |squares| {
            total += squares;
            ControlFlow::Continue(())
        });
        total
    }

    /// Shows `visit` each square, row by row and in Frénicle's form, until it breaks.
    pub(crate) fn list(self, workers: Workers, mut visit: impl FnMut(&[u8]) -> ControlFlow<()>) {
        if self.order < 5 {
            let _ = self.small_squares().iter().try_for_each(|square| visit(square));
            return;
        }
        let centres = self.centre.map_or(1..=25, |centre| centre..=centre);
        let crosses: Vec<Cross> = centres.flat_map(Cross::around).collect();
        let batches = Vec::from_iter(crosses.chunks(LISTING_BATCH));
        let list_batch = |number: u64| -> Vec<_> {
            batches[number as usize].iter().flat_map(Cross::squares).collect()
        };
        workers.map(batches.len() as u64, list_batch, |squares| {
            squares.iter().try_for_each(|square| visit(square.as_flattened()))
        });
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::support::pool::all_cores;

    #[test]
    fn small_orders_have_their_known_counts() {
        let count = |order, centre| {
            Squares::new(order, centre).unwrap().count(Workers::silent(all_cores()))
        };
        assert_eq!([count(3, None), count(3, Some(5)), count(3, Some(4))], [1, 1, 0]);
        assert_eq!(count(4, None), 880);
    }

    #[test]
    fn order_five_has_its_known_count_around_1() {
        assert_eq!(
            Squares::new(5, Some(1)).unwrap().count(Workers::silent(all_cores())),
            4_365_792
        );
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
