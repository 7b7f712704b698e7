//! The recipes that came after those of `v1/`. They build on those, and are frozen in the same way.

mod cyclic;
mod easy;
mod edits;
mod extra_rule;
mod few_clues;
mod garbled;
mod lopsided;
mod nearly_full;
mod selected;
mod seventeen_all;
mod symmetric_clues;
mod twin;
mod walk;

pub(super) use easy::is_easy;
