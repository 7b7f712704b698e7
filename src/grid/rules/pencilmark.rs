//! Pencilmark: classic rules, with the candidates of each cell in place of givens.

use super::classic;
use crate::grid::constraint::Definition;
use crate::grid::{BoxShape, Markings};

pub(super) const DEFINITION: Definition = Definition {
    name: "pencilmark",
    shapes: &BoxShape::UP_TO_NINE,
    constraints: classic::constraints,
    markings: Some(Markings::Candidates),
};
