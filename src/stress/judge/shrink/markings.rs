//! Making the regions and cages of a failing puzzle plainer.

use super::step::adopt;
use crate::grid::{Cage, Cell, Grid};

/// Takes cells out of cages, with any digit's worth of the sum, for as long as they stay connected.
pub(super) fn cages(grid: &mut Grid, fails: &mut impl FnMut(&Grid) -> Option<bool>) -> Option<()> {
    let rules = grid.rules();
    for cell in rules.cells() {
        let Some(Cage { mut cells, sum }) = grid.cage_at(cell) else { continue };
        cells.retain(|&other| other != cell);
        if cells.is_empty() || !rules.is_connected(&cells) {
            continue;
        }
        for rest in rules.digits().filter_map(|digit| sum.checked_sub(digit.get().into())) {
            let mut smaller = *grid;
            smaller.add_cage(&Cage { cells: cells.clone(), sum: rest });
            if smaller.clashes().len() <= grid.clashes().len() && adopt(grid, smaller, fails)? {
                break;
            }
        }
    }
    Some(())
}

/// Turns the regions into boxes, or else trades cells between them so that they come nearer to that.
pub(super) fn regions(
    grid: &mut Grid,
    fails: &mut impl FnMut(&Grid) -> Option<bool>,
) -> Option<()> {
    let (rules, mut boxed) = (grid.rules(), *grid);
    boxed.set_regions(|cell| rules.shape().box_of(cell));
    if boxed == *grid || adopt(grid, boxed, fails)? {
        return Some(());
    }
    let pairs = rules
        .cells()
        .flat_map(|one| rules.cells().take(one.index()).map(move |other| (one, other)));
    for (one, other) in pairs {
        let borders =
            |a: Cell, b| rules.neighbours(a).any(|near| grid.region(near) == grid.region(b));
        if grid.region(one) == grid.region(other) || !borders(one, other) || !borders(other, one) {
            continue;
        }
        let mut traded = *grid;
        let source = |cell| [(one, other), (other, one)].into_iter().find(|pair| pair.0 == cell);
        traded.set_regions(|cell| grid.region(source(cell).map_or(cell, |pair| pair.1)));
        let is_whole = || traded.regions().iter().all(|region| rules.is_connected(region));
        if strays(&traded) < strays(grid)
            && is_whole()
            && traded.clashes().len() <= grid.clashes().len()
        {
            adopt(grid, traded, fails)?;
        }
    }
    Some(())
}

/// How many pairs of neighbours share a region but no box, or a box but no region.
fn strays(grid: &Grid) -> usize {
    let (rules, shape) = (grid.rules(), grid.rules().shape());
    let pairs = rules.cells().flat_map(|cell| rules.neighbours(cell).map(move |near| (cell, near)));
    pairs
        .filter(|&(a, b)| {
            (grid.region(a) == grid.region(b)) != (shape.box_of(a) == shape.box_of(b))
        })
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::CaseId;
    use crate::stress::judge::shrink;

    fn shrunk(rules: &str, fails: impl Fn(&Grid) -> bool) -> Grid {
        let id: CaseId = format!("v1_3x3.{rules}_minimal_1_0").parse().unwrap();
        let mut puzzle = id.grid().unwrap();
        assert!(fails(&puzzle));
        shrink::grid(&mut puzzle, &mut |candidate| Some(fails(candidate)));
        puzzle
    }

    #[test]
    fn only_the_markings_that_matter_stay() {
        let killer = shrunk("killer", |grid| grid.cages().iter().any(|cage| cage.cells.len() > 1));
        assert_eq!(Vec::from_iter(killer.cages().iter().map(|cage| cage.cells.len())), [2]);
        assert_eq!(shrunk("pencilmark", |grid| grid.clue_total() > 2).clue_total(), 3);
        assert_eq!(strays(&shrunk("jigsaw", |_| true)), 0);
        let original: CaseId = "v1_3x3.jigsaw_minimal_1_0".parse().unwrap();
        let jigsaw = shrunk("jigsaw", |grid| strays(grid) > 0);
        assert!(strays(&jigsaw) < strays(&original.grid().unwrap()));
        assert_eq!(jigsaw.clue_total(), 0);
    }
}
