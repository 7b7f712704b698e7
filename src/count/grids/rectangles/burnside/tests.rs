use super::*;
use crate::count::grids::list;
use crate::count::grids::rectangles::squares::cells_of;
use crate::count::grids::rectangles::tests::{few_squares, one_thread};
use crate::count::grids::tests::{SELF_SYMMETRIC, grid};
use crate::grid::{Rules, Transform};
use crate::support::rng::Rng;

#[test]
fn every_way_to_count_fixed_grids_agrees_with_a_plain_search() {
    let empty = Grid::empty(Rules::MAGIC_X);
    let (group, blocks) = (Symmetries::of(&empty), few_squares(2));
    let classes = conjugacy_classes(&group);
    assert_eq!(classes.iter().map(|class| class.1).sum::<u128>(), 1024);
    let mut ways = BTreeSet::new();
    for &(symmetry, _) in &classes[1..] {
        let Some(cycles) = Cycle::all(&empty, &blocks, symmetry) else { continue };
        // With every block in its place there are billions, so those are counted with no symmetry.
        let expected = match cycles.len() {
            16 => count_fixed(&empty, &blocks, symmetry, &Symmetries::none()).unwrap(),
            _ => count_by_search(&cycles, &Symmetries::none()),
        };
        assert_eq!(count_fixed(&empty, &blocks, symmetry, &group).unwrap(), expected);
        ways.extend((expected > 0).then_some((cycles.len() == 16, symmetry.keeps_rectangles())));
    }
    assert!(ways.len() == 3, "{ways:?}");
}

#[test]
fn a_bridge_of_four_fixed_blocks_agrees_with_a_plain_search() {
    let empty = Grid::empty(Rules::MAGIC_X);
    let (all, mut rng, mut grids) = (possible_blocks(&empty), Rng::new(1, 0), 0);
    for (symmetry, _) in conjugacy_classes(&Symmetries::of(&empty)) {
        // Such a symmetry keeps the block beside the top left corner in its place, but not that one.
        let stays = |stack| cells_of(0, stack).contains(&symmetry.cell(cells_of(0, stack)[0]));
        let cycles = (stays(1) && !stays(0)).then(|| Cycle::all(&empty, &all, symmetry));
        let Some(mut cycles) = cycles.flatten() else { continue };
        let mut blocks = all.clone();
        for Cycle { place: [band, stack], fillings, .. } in &mut cycles {
            fillings.retain(|_| rng.below(5) == 0);
            blocks[*band][*stack] = fillings.iter().map(|&(square, _)| square).collect();
        }
        let expected = count_by_search(&cycles, &Symmetries::none());
        assert_eq!(ring::count(&cycles, &blocks), Some(expected));
        grids += expected;
        if grids > 100 {
            break;
        }
    }
    assert!(grids > 100, "{grids}");
}

#[test]
fn the_orbits_are_those_that_a_list_shows() {
    let solution = grid("4x4.magic-x", SELF_SYMMETRIC);
    let is_outer = |line: usize| !(4..12).contains(&line);
    let patterns: [&dyn Fn(usize, usize) -> bool; 2] =
        [&|row, _| is_outer(row), &|row, column| is_outer(row) == is_outer(column)];
    for is_given in patterns {
        let puzzle = Grid::from_fn(Rules::MAGIC_X, |cell| {
            solution.get(cell).filter(|_| is_given(cell.index() / 16, cell.index() % 16))
        });
        let mut group = Transform::symmetries(Rules::MAGIC_X).group.elements();
        group.retain(|transform| transform.apply(&puzzle) == puzzle);
        let (mut completions, mut least) = (0, BTreeSet::new());
        list(&puzzle, |solution| {
            completions += 1;
            least.extend(group.iter().map(|transform| transform.apply(solution)).min());
            ControlFlow::Continue(())
        });
        let burnside = Burnside::new(&puzzle, one_thread()).unwrap();
        assert!(burnside.group_order > 2 && burnside.group_order == group.len() as u128);
        assert_eq!(burnside.orbits(completions).unwrap(), least.len() as u128);
        assert!(burnside.orbits(completions + 1).is_err());
    }
}
