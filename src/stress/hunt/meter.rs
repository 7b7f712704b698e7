//! What a grid costs the solver under test, and whether its answer was right.

use std::collections::BTreeMap;
use std::fmt;
use std::io;
use std::time::Instant;

use crate::generate::{Generator, Mix};
use crate::grid::{Grid, Rules};
use crate::solver::{Answer, Class, Verdict};
use crate::stress::judge::{Checker, Finding};
use crate::stress::subject::{Reply, Subject};

/// A time counts only as the least of this many, since noise only ever adds to it.
const TIMINGS: usize = 3;
/// Cases of the default mix among which a loop counter is tried.
const SAMPLES: u64 = 50;

/// What cost is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Loops,
    Nanoseconds,
}

impl Unit {
    /// Loops if the solver counts them, with the same count each time for a grid, and not the same
    /// for all grids.
    pub(crate) fn for_solver(subject: &mut dyn Subject, rules: Rules) -> io::Result<Self> {
        let (mut generator, mix) = (Generator::default(), Mix::default_for(rules));
        let cases = (0..SAMPLES).filter_map(|index| generator.case(&mix.case_id(0, index)).ok());
        // Dug puzzles, on which hardly a solver stalls.
        let dug = cases.filter(|case| {
            matches!(case.promised, Some(Class::Unique | Class::Multiple))
                && case.grid.clue_count() > rules.cell_count() / 8
        });
        let claimed = dug.filter(|case| subject.claims(&case.grid, case.promised));
        let samples = &claimed.map(|case| case.grid).collect::<Vec<_>>();
        let mut counts = || -> io::Result<Vec<_>> {
            Ok(subject.ask(samples)?.iter().map(Reply::loops).collect())
        };
        let pairs: Vec<_> =
            counts()?.into_iter().zip(counts()?).filter_map(|(a, b)| a.zip(b)).collect();
        let steady =
            pairs.iter().all(|(a, b)| a == b) && pairs.windows(2).any(|two| two[0] != two[1]);
        Ok(if steady { Self::Loops } else { Self::Nanoseconds })
    }

    /// `loops=N` or `micros=N`.
    pub(crate) fn label(self, cost: u64) -> impl fmt::Display {
        match self {
            Self::Loops => format!("loops={cost}"),
            Self::Nanoseconds => format!("micros={}", cost.div_ceil(1000)),
        }
    }
}

/// One worker's solver, with the faults that it has shown.
pub(super) struct Meter<'a> {
    checker: Checker<'a>,
    unit: Unit,
    pub(super) findings: BTreeMap<String, Finding>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(subject: Box<dyn Subject + 'a>, unit: Unit) -> Self {
        Self { checker: Checker::new(subject), unit, findings: BTreeMap::new() }
    }

    /// The grid's cost, or `None` if it is under `floor` or has none.
    ///
    /// The reference is too slow to see every grid. It sees those that match or beat `record`, and
    /// so every one that is reported, and all on which the reply does not fit `class`, which is the fast
    /// solver's verdict.
    pub(super) fn cost(
        &mut self,
        grid: &Grid,
        class: Class,
        floor: Option<u64>,
        record: Option<u64>,
    ) -> io::Result<Option<u64>> {
        if !self.checker.subject().claims(grid, Some(class)) {
            return Ok(None);
        }
        let (reply, mut cost) = self.measure(grid)?;
        for _ in 1..TIMINGS {
            if self.unit == Unit::Nanoseconds && cost >= floor && reply.answer().is_some() {
                cost = cost.min(self.measure(grid)?.1);
            }
        }
        if (cost >= record || !looks_right(grid, class, &reply))
            && let Some(finding) = self.checker.finding(grid, &reply)
        {
            add_finding(&mut self.findings, finding);
        }
        Ok(cost.filter(|_| cost >= floor))
    }

    fn measure(&mut self, grid: &Grid) -> io::Result<(Reply, Option<u64>)> {
        let started = Instant::now();
        let reply = self.checker.subject().ask(std::slice::from_ref(grid))?.swap_remove(0);
        let cost = match self.unit {
            Unit::Loops => reply.loops(),
            Unit::Nanoseconds => reply.answer().map(|_| started.elapsed().as_nanos() as u64),
        };
        Ok((reply, cost))
    }
}

fn looks_right(grid: &Grid, class: Class, reply: &Reply) -> bool {
    reply.answer().is_some_and(|Answer { verdict, .. }| {
        let fits = match verdict {
            Verdict::Solved(_) => true,
            Verdict::Multiple(Some(first), Some(second)) => first != second,
            _ => verdict.class() == Some(class),
        };
        fits && verdict.witnesses().all(|witness| witness.solves(grid))
    })
}

/// Keeps the smallest grid of each bug, whatever the order in which they come.
pub(super) fn add_finding(findings: &mut BTreeMap<String, Finding>, new: Finding) {
    let Some(known) = findings.get_mut(&new.signature) else {
        findings.insert(new.signature.clone(), new);
        return;
    };
    let count = known.count + new.count;
    if (new.grid.clue_count(), new.grid) < (known.grid.clue_count(), known.grid) {
        *known = new;
    }
    known.count = count;
}
