//! The recipes that came after those of `v1/`. They build on those, and are frozen in the same way.

mod easy;
mod edits;
mod walk;
