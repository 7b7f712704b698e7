//! Killer: classic rules, with cages in place of givens.

use super::classic;
use crate::grid::constraint::Definition;
use crate::grid::{BoxShape, Markings};

pub(super) const DEFINITION: Definition = Definition {
    name: "killer",
    shapes: &BoxShape::UP_TO_NINE,
    constraints: classic::constraints,
    markings: Some(Markings::Cages),
};
