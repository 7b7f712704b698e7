//! The solvers in which faults are planted. Each is correct while no fault is on.

pub mod backtrack;
pub mod bitboard;
pub mod cover;
pub mod front;
pub mod logic;

use crate::fault::{Probe, Site};
use crate::grid::{Answer, Grid};

/// A solver. The value itself is what it remembers from one grid to the next.
pub trait Design: Clone + Default + PartialEq + 'static {
    const NAME: &str;
    const SITES: &[Site];
    /// A case on which the correct solver needs more search nodes is passed over.
    const MOST_NODES: usize;

    /// Searches for two solutions.
    fn solve(&mut self, puzzle: &Grid, probe: &mut Probe) -> Answer;
}
