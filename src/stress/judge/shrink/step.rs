//! One step of shrinking.

use crate::grid::Grid;

/// Takes the candidate in place of the grid if it fails too, and says whether it did.
pub(super) fn adopt(
    grid: &mut Grid,
    candidate: Grid,
    fails: &mut impl FnMut(&Grid) -> Option<bool>,
) -> Option<bool> {
    let failed = fails(&candidate)?;
    if failed {
        *grid = candidate;
    }
    Some(failed)
}
