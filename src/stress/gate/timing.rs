//! A solver's time as a ratio to the reference's, which carries over between machines and moods
//! far better than seconds do.

use std::io;
use std::time::{Duration, Instant};

use super::{GateError, Suite};
use crate::generate::Generator;
use crate::grid::Grid;
use crate::solver::Solver;
use crate::solver::reference::Dlx;
use crate::stress::run::{Crew, RunError};

/// The first cases of a suite are the ones timed.
const SAMPLE: u64 = 2000;
/// The two solvers take turns of this many grids, so that they meet the same noise.
const TURN: usize = 50;
/// Each turn counts with its best time of this many.
const ROUNDS: usize = 5;
const MEASUREMENTS: usize = 3;

pub(super) fn sample(suite: &Suite) -> Result<Vec<Grid>, RunError> {
    let (mut generator, seed) = (Generator::default(), suite.seed.number());
    let grid = |index| Ok(generator.case(&suite.mix.case_id(seed, index))?.grid);
    (0..suite.cases.min(SAMPLE)).map(grid).collect()
}

/// The median of several measurements, so that a baseline is not a lucky one.
pub(super) fn typical(grids: &[Grid], crew: Crew) -> Result<u64, GateError> {
    let mut ratios =
        (0..MEASUREMENTS).map(|_| measure(grids, crew)).collect::<io::Result<Vec<_>>>()?;
    ratios.sort_unstable();
    Ok(ratios[MEASUREMENTS / 2])
}

/// Measures again while the result is not `acceptable`: noise seldom strikes each time.
pub(super) fn best(
    grids: &[Grid],
    crew: Crew,
    acceptable: impl Fn(u64) -> bool,
) -> io::Result<u64> {
    let mut best = u64::MAX;
    for _ in 0..MEASUREMENTS {
        if !acceptable(best) {
            best = best.min(measure(grids, crew)?);
        }
    }
    Ok(best)
}

/// In thousandths. Grids that the solver does not claim or does not answer are left out.
fn measure(grids: &[Grid], crew: Crew) -> io::Result<u64> {
    let (mut subject, mut reference) = ((crew.new_subject)()?, Dlx::new());
    let mut timed = Vec::from_iter(
        grids
            .iter()
            .copied()
            .filter(|grid| subject.claims(grid, reference.solve(grid).verdict.class())),
    );
    let mut replies = subject.ask(&timed)?.into_iter();
    timed.retain(|_| replies.next().is_some_and(|reply| reply.answer().is_some()));
    // A batch solver starts anew for each turn, and in short ones that would hide all else.
    let turn_length = if subject.overhead().is_zero() { TURN } else { SAMPLE as usize };
    let mut best = vec![[Duration::MAX; 2]; timed.len().div_ceil(turn_length)];
    for _ in 0..ROUNDS {
        for (turn, [ours, theirs]) in timed.chunks(turn_length).zip(&mut best) {
            let started = Instant::now();
            subject.ask(turn)?;
            let halfway = Instant::now();
            turn.iter().for_each(|grid| _ = std::hint::black_box(reference.solve(grid)));
            (*ours, *theirs) = ((*ours).min(halfway - started), (*theirs).min(halfway.elapsed()));
        }
    }
    let [ours, theirs] = [0, 1].map(|side| best.iter().map(|times| times[side]).sum::<Duration>());
    Ok((1000 * ours.as_nanos()).div_ceil(theirs.as_nanos().max(1)) as u64)
}
