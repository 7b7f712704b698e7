//! The rules of evidence: what makes a reply right or wrong.

use std::io;

use super::finding::{Fault, FaultKind};
use crate::generate::Case;
use crate::grid::Grid;
use crate::oracle::Dlx;
use crate::subject::{Reply, Subject};
use crate::verdict::{Answer, Class, Solver, Verdict};

/// One case, answered by both solvers and judged.
pub(crate) struct Checked<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) reference: &'a Answer,
    pub(crate) reply: &'a Reply,
    pub(crate) fault: Option<Fault>,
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
        let grids: Vec<Grid> = cases.iter().map(|case| case.grid).collect();
        for (at, (case, reply)) in cases.iter().zip(&self.subject.ask(&grids)?).enumerate() {
            let reference = self.reference.solve(&case.grid);
            let fault = judge(case, &reference.verdict, reply);
            visit(at, Checked { grid: &case.grid, reference: &reference, reply, fault });
        }
        Ok(())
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
