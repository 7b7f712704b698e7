//! One thing that a hint says about a cell.

use super::{Cell, Digit};

/// A placement or a removal: what Ninefold's hints give, and what it checks in yours.
///
/// ```
/// use ninefold::{Deduction, Digit, Rules};
///
/// let (cell, digit) = (Rules::CLASSIC.cell(0, 1).unwrap(), Digit::new(3).unwrap());
/// assert_ne!(Deduction::Place(cell, digit), Deduction::Remove(cell, digit));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Deduction {
    /// The cell holds the digit.
    Place(Cell, Digit),
    /// The cell does not hold the digit.
    Remove(Cell, Digit),
}
