//! Running faulty solvers on a list of cases.

use std::panic::{self, AssertUnwindSafe};

use crate::cases::Case;
use crate::designs::Design;
use crate::designs::{backtrack::Backtrack, bitboard::Bitboard, cover::Cover};
use crate::designs::{front::Front, logic::Logic};
use crate::fault::{Fault, Probe};
use crate::grid::{self, Answer, Grid};

/// A design, with its type erased.
pub struct Solver {
    pub faults: Vec<Fault>,
    /// For each of some of its faults, the index of the first case that shows it.
    pub first_finds: fn(&[Fault], &[Case]) -> Vec<Option<usize>>,
    /// The correct solver's answer to one grid, and the most that it used at a fault's site.
    pub measure: fn(&Fault, &Grid, &mut Probe) -> Option<(Answer, usize)>,
}

pub fn solvers() -> [Solver; 5] {
    fn of<D: Design>() -> Solver {
        let faults = Fault::all(D::NAME, D::SITES);
        Solver { faults, first_finds: first_finds::<D>, measure: measure::<D> }
    }
    [of::<Backtrack>(), of::<Logic>(), of::<Bitboard>(), of::<Cover>(), of::<Front>()]
}

fn measure<D: Design>(fault: &Fault, grid: &Grid, probe: &mut Probe) -> Option<(Answer, usize)> {
    probe.start(None, D::MOST_NODES);
    let answer = D::default().solve(grid, probe);
    probe.finished().then(|| (answer, probe.peak(fault.site)))
}

/// A fault is found by a wrong answer or a crash. Being slow does not count.
fn first_finds<D: Design>(faults: &[Fault], cases: &[Case]) -> Vec<Option<usize>> {
    let (mut correct, mut watcher, mut probe) = (D::default(), Probe::new(), Probe::new());
    // What each faulty solver remembers, where that is not what the correct one does.
    let mut memories: Vec<Option<D>> = vec![None; faults.len()];
    let mut finds = vec![None; faults.len()];
    for (index, Case { grid, solutions }) in cases.iter().enumerate() {
        if finds.iter().all(Option::is_some) {
            break;
        }
        let before = correct.clone();
        watcher.start(None, D::MOST_NODES);
        let answer = correct.solve(grid, &mut watcher);
        if !watcher.finished() {
            correct = before;
            continue;
        }
        if !answer.is_right(grid, *solutions) {
            eprintln!("{} is wrong with no fault, on {}", D::NAME, grid::line(grid));
            std::process::exit(2);
        }
        for ((fault, memory), find) in faults.iter().zip(&mut memories).zip(&mut finds) {
            if find.is_some() || (memory.is_none() && !watcher.would_change(fault)) {
                continue;
            }
            let mut faulty = memory.take().unwrap_or_else(|| before.clone());
            probe.start(Some(fault), 2 * D::MOST_NODES);
            match panic::catch_unwind(AssertUnwindSafe(|| faulty.solve(grid, &mut probe))) {
                Ok(answer) if !probe.finished() || answer.is_right(grid, *solutions) => {
                    *memory = (faulty != correct).then_some(faulty);
                }
                _ => *find = Some(index),
            }
        }
    }
    finds
}
