//! The rules of evidence: what makes a reply right or wrong.

use std::io;
use std::ops::ControlFlow;

use super::Patience;
use super::finding::{Fault, FaultKind, Finding};
use crate::generate::{Case, CaseId};
use crate::grid::Grid;
use crate::solver::reference::Dlx;
use crate::solver::{Answer, Class, Solver, Verdict};
use crate::stress::subject::{Excuse, Reply, Subject, Transcript};

/// One case, answered by both solvers and judged.
pub(crate) struct Checked<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) reference: &'a Answer,
    pub(crate) reply: &'a Reply,
    pub(crate) fault: Option<Fault>,
    /// An external solver's raw output, where there is a fault.
    pub(crate) transcript: Option<Transcript>,
}

impl Checked<'_> {
    /// The true class, or `None` where the reference gave up.
    pub(crate) fn class(&self) -> Option<Class> {
        self.reference.verdict.class()
    }
}

/// One worker's pair of solvers: the one under test, and the reference.
pub(crate) struct Checker<'a> {
    subject: Box<dyn Subject + 'a>,
    reference: Dlx,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(subject: Box<dyn Subject + 'a>) -> Self {
        Self { subject, reference: Dlx::new() }
    }

    /// Gives every case to both solvers, and visits the outcomes in order, with their positions.
    pub(crate) fn check(
        &mut self,
        cases: &[Case],
        mut visit: impl FnMut(usize, Checked),
    ) -> io::Result<()> {
        self.check_while(cases, None, |at, checked| {
            visit(at, checked);
            ControlFlow::Continue(())
        })
    }

    /// Visits the outcome of one case, which the solver gets after some other grids.
    pub(crate) fn check_after(
        &mut self,
        earlier: &[Grid],
        case: Case,
        mut visit: impl FnMut(Checked),
    ) -> io::Result<()> {
        let cases: Vec<Case> = earlier.iter().copied().map(Case::unknown).chain([case]).collect();
        self.check(&cases, |at, checked| {
            if at == earlier.len() {
                visit(checked);
            }
        })
    }

    /// [`Self::check`], until `visit` breaks, and without the cases that `patience` skips.
    pub(crate) fn check_while(
        &mut self,
        cases: &[Case],
        patience: Option<&Patience>,
        mut visit: impl FnMut(usize, Checked) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let references: Vec<Answer> =
            cases.iter().map(|case| self.reference.solve(&case.grid)).collect();
        let mut next = 0;
        while next < cases.len() {
            let excuses: Vec<Option<Excuse>> = (next..cases.len())
                .map(|at| self.excuse(&cases[at].grid, references[at].verdict.class(), patience))
                .collect();
            let asked = cases[next..].iter().zip(&excuses).filter(|(_, excuse)| excuse.is_none());
            let grids: Vec<Grid> = asked.map(|(case, _)| case.grid).collect();
            let replies =
                if grids.is_empty() { Vec::new() } else { self.subject.ask_some(&grids)? };
            let mut heard = 0;
            for excuse in excuses {
                let (case, reference) = (&cases[next], &references[next]);
                let unasked = excuse.map(Reply::Unasked);
                let Some(reply) = unasked.as_ref().or(replies.get(heard)) else { break };
                if let (Reply::TimedOut(_), Some(patience)) = (reply, patience) {
                    patience.note_timeout(&case.grid, reference.verdict.class());
                }
                let fault = judge(case, &reference.verdict, reply);
                let blamed = fault.is_some() && excuse.is_none();
                let transcript = blamed.then(|| self.subject.transcript(heard)).flatten();
                let checked = Checked { grid: &case.grid, reference, reply, fault, transcript };
                if visit(next, checked).is_break() {
                    return Ok(());
                }
                next += 1;
                heard += usize::from(excuse.is_none());
            }
        }
        Ok(())
    }

    /// The solver itself, for a caller that times it and has only some of its replies judged.
    pub(crate) fn subject(&mut self) -> &mut dyn Subject {
        &mut *self.subject
    }

    /// What is wrong with a reply that the solver gave to `grid`, if anything.
    pub(crate) fn finding(&mut self, grid: &Grid, reply: &Reply) -> Option<Finding> {
        let reference = &self.reference.solve(grid);
        let fault = judge(&Case::unknown(*grid), &reference.verdict, reply)?;
        let checked =
            Checked { grid, reference, reply, fault: None, transcript: self.subject.transcript(0) };
        Some(Finding::new(CaseId::literal(*grid), &checked, &fault))
    }

    /// Makes the next case the first that a new solver sees.
    pub(crate) fn forget(&mut self) {
        self.subject.forget();
    }

    /// Makes the reference give up past this many loops, or with `None` at its usual limit.
    pub(crate) fn limit_reference(&mut self, loops: Option<u64>) {
        self.reference = loops.map_or_else(Dlx::new, |loops| Dlx::new().with_max_loops(loops));
    }

    fn excuse(
        &self,
        grid: &Grid,
        class: Option<Class>,
        patience: Option<&Patience>,
    ) -> Option<Excuse> {
        if self.subject.claims(grid, class) {
            patience.is_some_and(|patience| patience.skips(grid, class)).then_some(Excuse::Skipped)
        } else {
            Some(Excuse::OutOfContract)
        }
    }
}

fn judge(case: &Case, reference: &Verdict, reply: &Reply) -> Option<Fault> {
    // The reference is held to the same evidence, so that a fault of Ninefold's own shows as one.
    if let Some(fault) = judge_verdict(&case.grid, case.promised, reference)
        .filter(|_| *reference != Verdict::GaveUp)
    {
        let cause =
            format!("Ninefold's reference contradicts its generator or the rules: {}", fault.cause);
        return Some(Fault { cause, ..fault });
    }
    match reply {
        Reply::Answered(answer) => {
            judge_verdict(&case.grid, reference.class().or(case.promised), &answer.verdict)
        }
        Reply::Crashed(reason) => Some(Fault::new(FaultKind::Crash, reason)),
        Reply::TimedOut(reason) => Some(Fault::new(FaultKind::Timeout, reason)),
        Reply::Garbled(reason) => Some(Fault::new(FaultKind::Protocol, reason)),
        Reply::Unasked(_) => None,
    }
}

fn judge_verdict(puzzle: &Grid, truth: Option<Class>, verdict: &Verdict) -> Option<Fault> {
    let wrong_class = |claim: &str, truth: Class| {
        let really = ["no solution", "exactly one solution", "several solutions"][truth as usize];
        Some(Fault::new(
            FaultKind::WrongClass,
            &format!("answered `{claim}` for a grid with {really}"),
        ))
    };
    match (verdict, truth) {
        (Verdict::GaveUp, _) => return Some(Fault::new(FaultKind::GaveUp, "gave up")),
        (Verdict::Solved(_), Some(Class::None)) => return wrong_class(verdict.word(), Class::None),
        (_, Some(truth)) if verdict.class().is_some_and(|claim| claim != truth) => {
            return wrong_class(verdict.word(), truth);
        }
        _ => {}
    }
    let flaw = match (verdict.witnesses().find(|witness| !witness.solves(puzzle)), verdict) {
        (Some(witness), _) => flaw_of(witness, puzzle),
        (None, Verdict::Multiple(Some(first), Some(second))) if first == second => {
            "its two solutions are the same"
        }
        (None, _) => return None,
    };
    Some(Fault::new(FaultKind::BadSolution, flaw))
}

fn flaw_of(witness: &Grid, puzzle: &Grid) -> &'static str {
    if witness.rules() != puzzle.rules() {
        "its solution is for other rules"
    } else if !witness.is_full() {
        "its solution has blanks"
    } else if puzzle.clues().any(|(cell, digit)| witness.get(cell) != Some(digit)) {
        "its solution changes a given"
    } else {
        "its solution breaks the rules"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(promised: Option<Class>, reference: Verdict, claim: Verdict) -> Option<FaultKind> {
        let case = Case { grid: "12..............".parse().unwrap(), promised };
        judge(&case, &reference, &Reply::Answered(Answer::new(claim))).map(|fault| fault.kind)
    }

    #[test]
    fn a_broken_promise_is_a_fault_even_when_both_solvers_agree() {
        let multiple = Verdict::Multiple(None, None);
        assert_eq!(kind(Some(Class::Multiple), multiple, multiple), None);
        assert_eq!(kind(Some(Class::Unique), multiple, multiple), Some(FaultKind::WrongClass));
    }

    #[test]
    fn without_the_reference_promises_and_witnesses_are_still_checked() {
        let wrong = Verdict::Solved("2134342112434312".parse().unwrap());
        assert_eq!(kind(None, Verdict::GaveUp, Verdict::None), None);
        assert_eq!(kind(None, Verdict::GaveUp, wrong), Some(FaultKind::BadSolution));
        assert_eq!(
            kind(Some(Class::Multiple), Verdict::GaveUp, Verdict::None),
            Some(FaultKind::WrongClass)
        );
        assert_eq!(kind(None, Verdict::GaveUp, Verdict::GaveUp), Some(FaultKind::GaveUp));
    }
}
