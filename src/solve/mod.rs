//! The fast solver.

pub(crate) mod variants;
