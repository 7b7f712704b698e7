//! Hill climbing towards grids on which a solver uses the most of something.

use std::array;

use crate::cases::Case;
use crate::fault::{Fault, Probe};
use crate::grid::{Answer, Grid, clues};
use crate::proofs;
use crate::trial::Solver;

/// Edits that one climb tries.
const STEPS: usize = 2000;
/// Isomorphs over which `heaviest` sums, so that what it finds does not rest on one order of search.
const ISOMORPHS: usize = 6;

pub struct Climb<'a> {
    solver: &'a Solver,
    fault: &'a Fault,
    probe: Probe,
    random: u64,
}

impl<'a> Climb<'a> {
    pub fn new(solver: &'a Solver, fault: &'a Fault, seed: u64) -> Self {
        Self { solver, fault, probe: Probe::new(), random: seed }
    }

    /// A grid that shows the fault. This proves faults that no mix finds.
    pub fn proof(&mut self, start: &Grid) -> Option<Case> {
        let (mut best, (mut answer, mut most)) = (*start, self.measure(start)?);
        for _ in 0..STEPS {
            let grid = self.edited(best, &answer);
            let Some((its_answer, used)) = self.measure(&grid) else { continue };
            let case = Case { grid, solutions: its_answer.count };
            if used > self.fault.number && proofs::shows(self.solver, self.fault, &[case]) {
                return Some(case);
            }
            if used >= most {
                (best, answer, most) = (grid, its_answer, used);
            }
        }
        None
    }

    /// Climbs from the best of `starts`. Returns the solvable grid that used the most at the
    /// fault's site, and its mean use.
    pub fn heaviest(&mut self, starts: &[Case]) -> Option<(Grid, usize)> {
        let isomorphisms: [_; ISOMORPHS] = array::from_fn(|_| self.isomorphism());
        let weigh = |climb: &mut Self, grid: Grid| {
            let (answer, _) = climb.measure(&grid).filter(|(answer, _)| answer.count > 0)?;
            let uses = isomorphisms.iter().map(|image| Some(climb.measure(&image(&grid))?.1));
            Some((uses.sum::<Option<usize>>()?, grid, answer))
        };
        let weighed = starts.iter().filter_map(|start| weigh(self, start.grid));
        let mut best = weighed.max_by_key(|(used, ..)| *used)?;
        for _ in 0..STEPS {
            let grid = self.edited(best.1, &best.2);
            best = weigh(self, grid).filter(|(used, ..)| *used >= best.0).unwrap_or(best);
        }
        Some((best.1, best.0 / ISOMORPHS))
    }

    fn measure(&mut self, grid: &Grid) -> Option<(Answer, usize)> {
        (self.solver.measure)(self.fault, grid, &mut self.probe)
    }

    /// Drops or adds up to three clues. Most new ones come from a known solution.
    fn edited(&mut self, mut grid: Grid, answer: &Answer) -> Grid {
        for _ in 0..=self.below(3) {
            let (choice, cell) = (self.below(2 * clues(&grid).count() + 1), self.below(81));
            let dropped = clues(&grid).nth(choice);
            match (dropped, answer.shown.first()) {
                (Some((clue, _)), _) => grid[clue] = 0,
                (None, Some(solution)) if self.below(3) > 0 => grid[cell] = solution[cell],
                _ => grid[cell] = 1 + self.below(9) as u8,
            }
        }
        grid
    }

    fn isomorphism(&mut self) -> impl Fn(&Grid) -> Grid + use<> {
        let mut lines =
            || self.shuffled::<3>().map(|band| self.shuffled::<3>().map(|i| 3 * band + i));
        let (rows, columns) = (lines().concat(), lines().concat());
        let (digits, [down, across]) = (self.shuffled::<9>(), [[9, 1], [1, 9]][self.below(2)]);
        move |grid| {
            array::from_fn(|cell| match grid[down * rows[cell / 9] + across * columns[cell % 9]] {
                0 => 0,
                value => digits[usize::from(value) - 1] as u8 + 1,
            })
        }
    }

    fn shuffled<const N: usize>(&mut self) -> [usize; N] {
        let mut order = array::from_fn(|at| at);
        (1..N).for_each(|at| order.swap(at, self.below(at + 1)));
        order
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.random >> 32) * bound as u64) >> 32) as usize
    }
}
