//! The analyzer: why a classic 9x9 grid is broken, or how a person would solve it.
//!
//! The fast solver gives the class. The `techniques` then see only a `board` of candidates and
//! never a solution, so that checking their steps against one means something.

mod analysis;
mod board;
mod candidate;
mod engine;
mod geometry;
mod implications;
pub(crate) mod json;
mod play;
mod rating;
mod refutation;
mod sets;
mod step;
mod strong_links;
mod table;
mod techniques;
#[cfg(feature = "web")]
pub(crate) mod web;
mod words;

pub(crate) use analysis::{Analysis, Analyzer, AnalyzerError, Diagnosis};
pub(crate) use candidate::Candidate;
pub(crate) use engine::LogicSolver;
pub(crate) use play::{Hint, Position};
pub(crate) use rating::{Difficulty, DifficultyNotFound, MissCounter, Rating};
pub(crate) use step::Step;

#[cfg(test)]
mod tests;
