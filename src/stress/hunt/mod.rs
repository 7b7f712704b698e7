//! Searches for rare grids: those that cost a solver most, and those with 17 clues.

mod island;
mod meter;
mod mutate;
mod worst;

pub(crate) use meter::Unit;
pub(crate) use worst::{Hunt, Status};
