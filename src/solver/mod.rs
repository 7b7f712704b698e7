//! The [`Solver`] trait, Ninefold's fast solver, and the reference that judges every solver.

pub(crate) mod fast;
pub(crate) mod reference;
mod verdict;

pub use verdict::{Answer, Class, Solver, Verdict};
