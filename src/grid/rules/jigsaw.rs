//! Jigsaw: each puzzle has regions of its own in place of the boxes.

use super::classic;
use crate::grid::constraint::Definition;
use crate::grid::{BoxShape, Markings};

pub(super) const DEFINITION: Definition = Definition {
    name: "jigsaw",
    shapes: &BoxShape::UP_TO_NINE,
    constraints: classic::rows_and_columns,
    markings: Some(Markings::Regions),
};
