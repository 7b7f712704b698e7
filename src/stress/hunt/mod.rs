//! The search for the grids that cost a solver most.

mod folder;
mod island;
mod meter;
mod mutate;
mod search;

pub(crate) use folder::HuntFolder;
pub(crate) use search::{Hunt, HuntPlan};
