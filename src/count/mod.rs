//! Exact counts and estimates.

pub(crate) mod grids;
pub(crate) mod magic;
pub(crate) mod puzzlet;
mod workers;

pub(crate) use workers::Workers;
