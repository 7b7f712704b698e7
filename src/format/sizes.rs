//! The sizes of grid that the reader looks for.

use crate::grid::BoxShape;

/// These need no hint. Other sizes do, or every hash of 64 digits would be an 8x8 grid.
pub(super) const USUAL_SIZES: [usize; 4] = [4, 6, 9, 16];

/// The usual sizes, and any other that the options or the file state.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sizes {
    pub(super) stated: Option<usize>,
}

impl Sizes {
    pub(super) fn with(size: Option<usize>) -> Self {
        let is_other =
            |size: &usize| !USUAL_SIZES.contains(size) && BoxShape::for_size(*size).is_some();
        Self { stated: size.filter(is_other) }
    }

    /// The stated size first, and then the largest.
    pub(super) fn all(self) -> impl Iterator<Item = usize> {
        self.stated.into_iter().chain(USUAL_SIZES.into_iter().rev())
    }

    pub(super) fn contains(self, size: usize) -> bool {
        self.all().any(|own| own == size)
    }

    /// The side of the grid that has this many cells.
    pub(super) fn side(self, cells: usize) -> Option<usize> {
        self.all().find(|size| size * size == cells)
    }

    /// Whether so many cells in a run can only be a grid of 8x8 or more, whole or damaged.
    pub(super) fn is_about_a_grid(self, cells: usize) -> bool {
        matches!(cells, 70..=92 | 240..=272) || self.is_about_stated(cells)
    }

    pub(super) fn is_about_stated(self, cells: usize) -> bool {
        self.stated.is_some_and(|size| cells.abs_diff(size * size) <= size)
    }
}
