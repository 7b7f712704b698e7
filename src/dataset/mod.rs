//! Work on whole lists of puzzles: mapping them to text, choosing them by difficulty, and audits.

pub(crate) mod audit;
mod batches;
pub(crate) mod map;
pub(crate) mod select;
