//! Exact counts and estimates.

pub(crate) mod grids;
pub(crate) mod magic;
pub(crate) mod puzzlet;

/// Told, from any thread, what share of a job is done, from 0 to 1.
pub(crate) type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);
