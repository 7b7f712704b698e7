//! Work on whole lists of puzzles: generating them by wish, writing rows and sheets, mapping files
//! to text, and audits.

#[cfg(feature = "cli")]
pub(crate) mod audit;
#[cfg(feature = "cli")]
mod batches;
pub(crate) mod generate;
#[cfg(feature = "cli")]
pub(crate) mod map;
#[cfg(feature = "cli")]
pub(crate) mod rows;
#[cfg(feature = "cli")]
pub(crate) mod sheet;
