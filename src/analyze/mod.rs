//! The analyzer: why a classic 9x9 grid is broken, or how a person would solve it.
//!
//! The fast solver gives the class. The `techniques` then see only a `board` of candidates and
//! never a solution, so that checking their steps against one means something.

mod analysis;
mod board;
mod candidate;
mod demand;
#[cfg(feature = "cli")]
mod engine;
mod geometry;
mod hint;
mod implications;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
mod peek;
mod play;
mod rating;
mod refutation;
#[cfg(feature = "cli")]
mod repair;
mod resistance;
#[cfg(feature = "cli")]
mod review;
mod sets;
mod step;
mod strong_links;
mod table;
mod technique;
pub(crate) mod techniques;
#[cfg(feature = "web")]
pub(crate) mod web;
mod words;
mod world;

pub use analysis::Analyzer;
#[cfg(feature = "web")]
use analysis::AnalyzerError;
#[cfg(feature = "cli")]
pub(crate) use analysis::{Analysis, Diagnosis};
#[cfg(feature = "cli")]
pub(crate) use candidate::Candidate;
pub(crate) use demand::{Demand, Gap};
#[cfg(feature = "cli")]
pub(crate) use engine::LogicSolver;
pub use hint::Hint;
#[cfg(feature = "cli")]
pub(crate) use play::Position;
pub(crate) use rating::Difficulty;
pub use rating::Rating;
#[cfg(feature = "cli")]
pub(crate) use repair::Repairs;
pub(crate) use resistance::{OUTLASTS, resistance};
#[cfg(feature = "cli")]
pub(crate) use review::Review;
pub use step::Step;

#[cfg(test)]
mod tests;
