//! Stress-test Sudoku solvers.

// The command line is the only caller of much of the crate.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

mod campaign;
mod canon;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod count;
mod external;
mod format;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod generate;
mod grid;
mod harness;
mod hunt;
mod logic;
mod oracle;
mod report;
mod rng;
mod shrink;
mod solve;
mod stored;
mod subject;
mod verdict;
#[cfg(feature = "web")]
mod web;

pub use check::{FaultKind, Finding};
pub use generate::{CaseId, GenerateError};
pub use grid::{BoxShape, Cell, Digit, Grid, ParseError, Rules, Variant};
pub use harness::{Stress, StressError, Summary};
pub use oracle::Dlx;
pub use solve::FastSolver;
pub use verdict::{Answer, Class, Solver, Verdict};
