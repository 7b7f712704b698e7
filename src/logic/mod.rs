//! Solving step by step, as a person would.
