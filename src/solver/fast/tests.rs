use super::*;
use crate::grid::Transform;
use crate::solver::Class;
use crate::support::rng::Rng;

/// Grids that stall or fool other solvers.
const TRAPS: &str = include_str!("../../../tests/data/traps.txt");

fn traps() -> impl Iterator<Item = (Grid, &'static str)> {
    let records = TRAPS.lines().filter_map(|line| line.split_once(' '));
    records.map(|(grid, class)| (grid.parse().unwrap(), class))
}

#[test]
fn traps_are_right_and_cheap_and_the_same_on_every_back_end() {
    let mut others = Vec::from_iter(Backend::available().map(FastSolver::on));
    let mut best = others.remove(0);
    let (mut rng, mut most, mut total) = (Rng::new(1, 0), 0, 0);
    for (trap, class) in traps() {
        for _ in 0..20 {
            let grid = Transform::random(Rules::CLASSIC, &mut rng).apply(&trap);
            let answer = best.solve(&grid);
            assert_eq!(answer.verdict.word(), class, "{grid}");
            assert!(answer.verdict.witnesses().all(|witness| witness.solves(&grid)), "{grid}");
            others.iter_mut().for_each(|other| assert_eq!(answer, other.solve(&grid), "{grid}"));
            most = most.max(answer.loops.unwrap());
            total += answer.loops.unwrap();
        }
    }
    assert!((2_001..=5_000).contains(&most), "the restarts must run, and end: {most}");
    // No machine runs every back end, so this number ties those of one to those of another.
    assert_eq!(total, 43_627);
}

#[test]
fn a_loop_limit_gives_up_and_never_claims_a_class() {
    for (grid, _) in traps() {
        let full = FastSolver::new().solve(&grid);
        let needed = full.loops.unwrap();
        assert_eq!(FastSolver::new().with_max_loops(needed).solve(&grid), full);
        let cut_short = FastSolver::new().with_max_loops(needed - 1).solve(&grid);
        assert_eq!(cut_short, Answer::new(Verdict::GaveUp).with_loops(needed - 1));
    }
}

#[test]
fn counts_are_exact_up_to_the_number_wanted() {
    let grid = "31...9......18........3...5.....4....21.....4..6..79...4.3.8..2.......7..9...6...";
    let board = Board::new(&grid.parse().unwrap());
    let mut solver = FastSolver::new();
    for (wanted, found) in [(1, 1), (100, 100), (10_000, 2_718)] {
        assert_eq!(solver.kernel().search(&Query::new(&board, wanted)).solutions, found);
    }
    for (trap, class) in traps().filter(|&(_, class)| class != Class::Multiple.to_string()) {
        let found = solver.kernel().search(&Query::new(&Board::new(&trap), 50)).solutions;
        assert_eq!(found, u64::from(class == "unique"), "{trap}");
    }
}
