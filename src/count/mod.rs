//! Exact counts and estimates.
