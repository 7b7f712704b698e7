//! Confirming a finding, and making it small.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, iter};

use crate::generate::Case;
use crate::grid::Grid;
use crate::stress::judge::shrink;
use crate::stress::judge::{Checker, Evidence, Finding, Recurrence};
use crate::stress::subject::Subject;

const MOST_TRIALS: u32 = 5000;
/// Keeps one candidate that is hard for the reference from taking all the time.
const TRIAL_LOOPS: u64 = 100_000;
/// Ends the shrinking for a slow solver, and of a hang, where each step gained costs a timeout.
const LONGEST_SHRINK: Duration = Duration::from_secs(15);

/// Runs a finding again on a fresh solver, and shrinks it if it recurs, with or without the grids
/// before it. Once `stop` is up this fails with `Interrupted`, and leaves the finding as it was.
pub(crate) fn confirm_and_shrink(
    finding: &mut Finding,
    subject: Box<dyn Subject + '_>,
    stop: &AtomicBool,
) -> io::Result<()> {
    let mut trials = Trials {
        checker: Checker::new(subject),
        signature: finding.signature.clone(),
        stop,
        left: MOST_TRIALS,
        started: Instant::now(),
        error: None,
    };
    let small = if trials.afresh(&[], &finding.grid)?.is_some() {
        trials.shrink_alone(finding.grid)?
    } else if !finding.earlier.is_empty()
        && trials.afresh(&finding.earlier, &finding.grid)?.is_some()
    {
        trials.shrink_sequence(finding.earlier.clone(), finding.grid)?
    } else {
        None
    };
    match small {
        Some(Small { earlier, grid, evidence }) => {
            finding.recurs =
                if earlier.is_empty() { Recurrence::Alone } else { Recurrence::AfterEarlierGrids };
            (finding.earlier, finding.shrunk, finding.evidence) = (earlier, grid, evidence);
        }
        None => (finding.recurs, finding.earlier) = (Recurrence::NotReliably, Vec::new()),
    }
    Ok(())
}

/// An input that a fresh solver has just failed on.
struct Small {
    earlier: Vec<Grid>,
    grid: Grid,
    evidence: Evidence,
}

struct Trials<'a> {
    checker: Checker<'a>,
    signature: String,
    stop: &'a AtomicBool,
    left: u32,
    started: Instant,
    /// What ended a search early.
    error: Option<io::Error>,
}

impl Trials<'_> {
    fn shrink_alone(&mut self, original: Grid) -> io::Result<Option<Small>> {
        // One process for all trials is quick, but may mislead if the solver keeps state.
        let mut grid = original;
        shrink::grid(&mut grid, &mut |grid| self.spend(|trials| trials.run(&[], grid)));
        if let Some(small) = self.confirm(Vec::new(), grid)? {
            return Ok(Some(small));
        }
        grid = original;
        shrink::grid(&mut grid, &mut |grid| self.fails_afresh(&[], grid));
        self.confirm(Vec::new(), grid)
    }

    fn shrink_sequence(
        &mut self,
        mut earlier: Vec<Grid>,
        mut grid: Grid,
    ) -> io::Result<Option<Small>> {
        // Where only the number of grids matters, one grid repeated makes a short command.
        // The repeats double, so that the time limit gets its say if the grid is a slow one.
        let most = earlier.len();
        let repeats = iter::successors(Some(1), |&n| (n < most).then(|| most.min(2 * n)));
        let mut lists = repeats.map(|count| vec![grid; count]);
        if let Some(repeated) = lists.find(|list| self.fails_afresh(list, &grid) == Some(true)) {
            earlier = repeated;
            shrink::length(&mut earlier, &mut |earlier| self.fails_afresh(earlier, &grid));
        } else {
            shrink::list(&mut earlier, &mut |earlier| self.fails_afresh(earlier, &grid));
        }
        shrink::grid(&mut grid, &mut |grid| self.fails_afresh(&earlier, grid));
        if let [only] = &mut earlier[..] {
            shrink::grid(only, &mut |only| self.fails_afresh(&[*only], &grid));
        }
        self.confirm(earlier, grid)
    }

    fn confirm(&mut self, earlier: Vec<Grid>, grid: Grid) -> io::Result<Option<Small>> {
        self.error.take().map_or(Ok(()), Err)?;
        self.checker.limit_reference(None);
        Ok(self.afresh(&earlier, &grid)?.map(|evidence| Small { earlier, grid, evidence }))
    }

    fn fails_afresh(&mut self, earlier: &[Grid], grid: &Grid) -> Option<bool> {
        self.spend(|trials| trials.afresh(earlier, grid))
    }

    /// Whether a trial fails in the same way, or `None` if the search must end.
    fn spend(
        &mut self,
        trial: impl FnOnce(&mut Self) -> io::Result<Option<Evidence>>,
    ) -> Option<bool> {
        if self.error.is_some() || self.started.elapsed() > LONGEST_SHRINK {
            return None;
        }
        self.left = self.left.checked_sub(1)?;
        self.checker.limit_reference(Some(TRIAL_LOOPS));
        trial(self)
            .map(|evidence| evidence.is_some())
            .map_err(|error| self.error = Some(error))
            .ok()
    }

    fn afresh(&mut self, earlier: &[Grid], grid: &Grid) -> io::Result<Option<Evidence>> {
        self.checker.forget();
        self.run(earlier, grid)
    }

    fn run(&mut self, earlier: &[Grid], grid: &Grid) -> io::Result<Option<Evidence>> {
        if self.stop.load(Relaxed) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut evidence = None;
        self.checker.check_after(earlier, Case::unknown(*grid), |checked| {
            if checked.fault.as_ref().is_some_and(|fault| fault.signature() == self.signature) {
                evidence = Some(Evidence::of(&checked));
            }
        })?;
        Ok(evidence)
    }
}
