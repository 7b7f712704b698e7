//! Work on whole lists of puzzles: mapping them to text, and choosing them by difficulty.

mod batches;
pub(crate) mod map;
pub(crate) mod select;
