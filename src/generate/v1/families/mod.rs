//! One recipe for each family.

mod ambiguous;
mod clues;
mod contradicted;
mod dead_end;
mod duplicate;
mod edge;
mod pattern;
mod sparse;

use crate::generate::{Case, Family, GenerateError, Symmetry, Workshop, corpus};
use crate::solver::Class;

/// One `hard` case in this many is a corpus grid as it stands: solvers that go in a fixed order
/// may stall only on that.
const ORIGINALS: usize = 4;

impl Workshop<'_> {
    pub(in crate::generate) fn build(&mut self, family: &Family) -> Result<Case, GenerateError> {
        Ok(match family {
            Family::Minimal(Symmetry::None) => Case::of(Class::Unique, self.minimal_puzzle().0),
            Family::Minimal(symmetry) => {
                let solution = self.full_grid();
                Case::of(Class::Unique, self.dig_orbits(solution, *symmetry))
            }
            Family::Clues(range) => Case::of(Class::Unique, self.with_clue_count(*range)?),
            Family::Pattern(mask) => Case::of(Class::Unique, self.on_pattern(mask)?),
            Family::Seventeen => Case::of(Class::Unique, self.seventeen()),
            Family::Ambiguous => Case::of(Class::Multiple, self.ambiguous()),
            Family::Contradicted => Case::of(Class::None, self.contradicted()),
            Family::Sparse => Case::unknown(self.sparse()),
            Family::DeadEnd => Case::of(Class::None, self.dead_end()),
            Family::Duplicate => Case::of(Class::None, self.duplicate()),
            Family::Edge => self.edge(),
            Family::Hard => {
                let grid = corpus::HARD.pick(&mut self.rng);
                Case::unknown(if self.rng.below(ORIGINALS) == 0 {
                    grid
                } else {
                    self.isomorph(&grid)
                })
            }
            Family::File(grid) => Case::unknown(*grid),
            Family::FileIsomorph(grid) => Case::unknown(self.isomorph(grid)),
        })
    }

    fn seventeen(&mut self) -> crate::grid::Grid {
        let puzzle = corpus::SEVENTEEN.pick(&mut self.rng);
        self.isomorph(&puzzle)
    }
}
