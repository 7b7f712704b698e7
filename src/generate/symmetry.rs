//! Symmetries that a puzzle's clues can be asked to have.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Cell, Rules};
use crate::support::text::ParseError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    None,
    Rot180,
    Rot90,
    /// Left to right.
    Mirror,
    /// About the diagonal from the top left.
    Diagonal,
    /// Every rotation and reflection.
    Dihedral,
}

impl Symmetry {
    pub(crate) const ALL: [Self; 6] =
        [Self::None, Self::Rot180, Self::Rot90, Self::Mirror, Self::Diagonal, Self::Dihedral];

    /// The cells that are given or blank together with `cell`, itself included, some repeated.
    pub(super) fn orbit(self, rules: Rules, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let (r, c) = rules.position(cell);
        let (far_r, far_c) = (rules.size() - 1 - r, rules.size() - 1 - c);
        let turns = [(r, c), (c, far_r), (far_r, far_c), (far_c, r)];
        let images = [turns, turns.map(|(r, c)| (c, r))];
        let chosen: &[usize] = match self {
            Self::None => &[0],
            Self::Rot180 => &[0, 2],
            Self::Rot90 => &[0, 1, 2, 3],
            Self::Mirror => &[0, 7],
            Self::Diagonal => &[0, 4],
            Self::Dihedral => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        chosen.iter().map(move |&i| images[i / 4][i % 4]).map(move |(r, c)| rules.cell_at(r, c))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["none", "rot180", "rot90", "mirror", "diagonal", "dihedral"][*self as usize])
    }
}

impl FromStr for Symmetry {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of("symmetry", &Self::ALL, text)
    }
}
