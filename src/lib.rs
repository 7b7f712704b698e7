//! Stress-test Sudoku solvers with seeded grids, against a dancing links reference.
//!
//! Implement [`Solver`], or pass a closure, and hand it to [`Stress`]:
//!
//! ```
//! use ninefold::{Answer, FastSolver, FaultKind, Grid, Solver, Stress, Verdict};
//!
//! // A solver that reports its loop limit as "no solution".
//! let new_solver = || {
//!     let mut limited = FastSolver::new().with_max_loops(20);
//!     move |puzzle: &Grid| match limited.solve(puzzle).verdict {
//!         Verdict::GaveUp => Answer::new(Verdict::None),
//!         verdict => Answer::new(verdict),
//!     }
//! };
//! let summary = Stress::new(42).cases(200).run(new_solver)?;
//! assert!(!summary.passed());
//! assert!(summary.findings().any(|finding| finding.kind() == FaultKind::WrongClass));
//! # Ok::<(), ninefold::StressError>(())
//! ```
//!
//! [`CaseId`] rebuilds any case's [`Grid`]. [`FastSolver`] and [`Dlx`] are Ninefold's own solvers.
//! Use `default-features = false` to leave out the command line and the web page.

#[cfg(feature = "cli")]
mod analyze;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod count;
#[cfg(feature = "cli")]
mod dataset;
#[cfg(feature = "cli")]
mod format;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod generate;
mod grid;
mod solver;
mod stress;
mod support;

pub use generate::{CaseId, GenerateError};
pub use grid::{BoxShape, Cell, Digit, Grid, Rules, Variant};
pub use solver::fast::FastSolver;
pub use solver::reference::Dlx;
pub use solver::{Answer, Class, Solver, Verdict};
pub use stress::harness::{Finding, Stress, StressError, Summary};
pub use stress::judge::FaultKind;
pub use support::text::ParseError;
