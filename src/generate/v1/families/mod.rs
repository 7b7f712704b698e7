//! One recipe for each family.

mod ambiguous;
mod clues;
mod contradicted;
mod dead_end;
mod duplicate;
mod edge;
mod hard;
mod pattern;
mod seventeen;
mod sparse;
