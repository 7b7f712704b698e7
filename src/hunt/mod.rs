//! Searches for rare grids: those that cost a solver most, and those with 17 clues.

pub(crate) mod seventeen;
