//! Stress-test Sudoku solvers.

// The command line is the only caller of much of the crate.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod count;
mod format;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod grid;
mod oracle;
mod rng;
mod solve;
mod verdict;

pub use grid::{BoxShape, Cell, Digit, Grid, ParseError, Rules, Variant};
pub use oracle::Dlx;
pub use solve::FastSolver;
pub use verdict::{Answer, Class, Solver, Verdict};
