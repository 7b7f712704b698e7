//! [proptest](https://docs.rs/proptest) strategies for puzzles, with shrinking. They need the
//! feature `proptest`.

use proptest::arbitrary::any;
use proptest::strategy::Strategy;
use proptest::{bool, collection};

use super::{CaseId, Family, Mix, Symmetry};
use crate::grid::{Grid, Rules};
use crate::solver::Solver;
use crate::solver::fast::FastSolver;

/// Minimal puzzles with exactly one solution. A failing one shrinks towards that solution: blanks
/// are filled for as long as it fails, so it stays a unique puzzle.
///
/// ```
/// use ninefold::{Class, FastSolver, Rules, Solver, strategy};
///
/// proptest::proptest!(|(puzzle in strategy::puzzles(Rules::CLASSIC))| {
///     assert_eq!(FastSolver::new().solve(&puzzle).verdict.class(), Some(Class::Unique));
/// });
/// ```
pub fn puzzles(rules: Rules) -> impl Strategy<Value = Grid> {
    let pairs = any::<u64>().prop_filter_map("the recipe spent its budget", move |seed| {
        let id = CaseId { rules, family: Family::Minimal(Symmetry::None), seed, index: 0 };
        let puzzle = id.grid().ok()?;
        Some((puzzle, *FastSolver::new().solve(&puzzle).verdict.witnesses().next()?))
    });
    shrinking(rules, pairs)
}

/// Grids of every class and density, from the default mix of `stress`: empty, full, clashing,
/// ambiguous, unsolvable and unique. A failing one shrinks by losing clues.
///
/// ```
/// use ninefold::{Dlx, FastSolver, Rules, Solver, strategy};
///
/// proptest::proptest!(|(grid in strategy::grids(Rules::CLASSIC))| {
///     let class = FastSolver::new().solve(&grid).verdict.class();
///     assert_eq!(class, Dlx::new().solve(&grid).verdict.class());
/// });
/// ```
pub fn grids(rules: Rules) -> impl Strategy<Value = Grid> {
    let mix = Mix::default_for(rules);
    let pairs =
        any::<(u64, u32)>().prop_filter_map("the recipe spent its budget", move |(seed, at)| {
            let grid = mix.case_id(seed, at.into()).grid().ok()?;
            Some((grid, rules.cells().fold(grid, |rest, cell| rest.with(cell, None))))
        });
    shrinking(rules, pairs)
}

/// The first grid of each pair, which shrinks towards the second, cell by cell.
fn shrinking(
    rules: Rules,
    pairs: impl Strategy<Value = (Grid, Grid)>,
) -> impl Strategy<Value = Grid> {
    // Each flag starts as true, and shrinks to false.
    let keeps = collection::vec(bool::weighted(1.0), rules.cell_count());
    (pairs.no_shrink(), keeps).prop_map(move |((grid, simplest), keeps)| {
        let changed = rules.cells().filter(|cell| !keeps[cell.index()]);
        changed.fold(grid, |grid, cell| grid.with(cell, simplest.get(cell)))
    })
}
