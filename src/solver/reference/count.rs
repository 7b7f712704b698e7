//! Counting solutions with the reference, to judge a program that counts.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_128;

use super::Dlx;
use super::encode::Encoding;
use super::tables::Tables;
use crate::grid::Grid;

impl Dlx {
    /// The number of solutions, or `limit` if that is smaller; `None` if the budget runs out first.
    pub(crate) fn count(&mut self, puzzle: &Grid, limit: u64) -> Option<u64> {
        let tables = &*Tables::of(puzzle);
        if !self.encoding.build(puzzle, tables, &mut self.links) {
            return Some(0);
        }
        // A restart meets solutions again, so each is known by its hash.
        let (mut seen, max_loops) = (HashSet::new(), self.max_loops_for(tables));
        let finished = self.search.run(&mut self.links, max_loops, &mut |options| {
            seen.insert(xxh3_128(Encoding::decode(puzzle, tables, options).values()));
            seen.len() as u64 >= limit
        });
        finished.then_some(seen.len() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_across_restarts_and_stop_at_their_limit() {
        let empty = Grid::empty("2x3.x".parse().unwrap());
        assert_eq!(Dlx::new().count(&empty, u64::MAX), Some(8640));
        assert_eq!(Dlx::new().count(&empty, 100), Some(100));
        assert_eq!(Dlx::new().with_max_loops(100).count(&empty, u64::MAX), None);
    }
}
