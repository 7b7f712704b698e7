//! Counting solutions with the reference, to judge a program that counts.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_128;

use super::Dlx;
use crate::grid::Grid;

impl Dlx {
    /// The number of solutions, or `limit` if that is smaller; `None` if the budget runs out first.
    pub(crate) fn count(&mut self, puzzle: &Grid, limit: u64) -> Option<u64> {
        // A restart meets solutions again, so each is known by its hash.
        let mut seen = HashSet::new();
        let nodes = self.search(puzzle, |solution| {
            seen.insert(xxh3_128(solution.values()));
            seen.len() as u64 >= limit
        });
        nodes.is_ok().then_some(seen.len() as u64)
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
