//! The gate's verdict, as text and as JUnit XML.

use std::fmt::{self, Display, Formatter};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::text::{FindingText, Table};
use super::{counted, grouped};
use crate::stress::gate::{Comparison, Movement};
use crate::stress::judge::{Finding, SolverSpec};
use crate::stress::subject::printable;

pub(crate) struct GateReport<'a> {
    pub(crate) comparison: &'a Comparison,
    pub(crate) solver: &'a SolverSpec,
}

impl Display for GateReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Comparison { grids, faults, accepted, mended, movements } = self.comparison;
        let moved: Vec<_> =
            movements.iter().filter(|movement| movement.before != movement.after).collect();
        let grids = counted(*grids, "grid");
        match (faults.len() as u64, self.comparison.regressions() as u64) {
            (0, 0) if moved.is_empty() => writeln!(f, "PASS: {grids}, and nothing moved"),
            (0, 0) => writeln!(f, "PASS: {grids}, and nothing rose past the tolerance"),
            (0, risen) => {
                writeln!(f, "SLOWER: {} rose past the tolerance", counted(risen, "figure"))
            }
            (new, _) => writeln!(f, "FAIL: {} in {grids}", counted(new, "new finding")),
        }?;
        for finding in faults {
            write!(f, "\n{}", FindingText { finding, solver: self.solver })?;
        }
        for finding in accepted {
            writeln!(
                f,
                "accepted, {}: {}",
                counted(finding.count, "case"),
                printable(&finding.signature)
            )?;
        }
        for signature in mended {
            writeln!(f, "no longer fails (--update stops accepting it): {}", printable(signature))?;
        }
        if moved.is_empty() {
            return Ok(());
        }
        let header = ["what moved", "baseline", "now", "change"].map(String::from).to_vec();
        let rows = moved.into_iter().map(|movement| {
            let name = format!(
                "{} {}: {}",
                if movement.regressed { '!' } else { ' ' },
                movement.group,
                movement.figure
            );
            vec![name, grouped(movement.before), grouped(movement.after), change(movement)]
        });
        write!(f, "\n{}", Table(&Vec::from_iter([header].into_iter().chain(rows))))
    }
}

impl GateReport<'_> {
    /// One test for the answers, or one for each finding; then one for each figure.
    pub(crate) fn junit(&self) -> Result<String, quick_junit::SerializeError> {
        let Comparison { faults, accepted, movements, .. } = self.comparison;
        let of_finding = |finding: &Finding, mut status: TestCaseStatus| {
            status.set_message(printable(&finding.cause));
            status.set_description(FindingText { finding, solver: self.solver }.to_string());
            TestCase::new(printable(&finding.signature), status)
        };
        let failure = || TestCaseStatus::non_success(NonSuccessKind::Failure);
        let answers =
            faults.is_empty().then(|| TestCase::new("no new fault", TestCaseStatus::success()));
        let faults = faults.iter().map(|finding| of_finding(finding, failure()));
        let accepted =
            accepted.iter().map(|finding| of_finding(finding, TestCaseStatus::skipped()));
        let figures = movements.iter().map(|movement| {
            let mut status = if movement.regressed { failure() } else { TestCaseStatus::success() };
            status.set_message(format!(
                "{} to {}: {}",
                movement.before,
                movement.after,
                change(movement)
            ));
            TestCase::new(format!("{}: {}", movement.group, movement.figure), status)
        });
        junit(answers.into_iter().chain(faults).chain(accepted).chain(figures))
    }
}

/// The report of a gate that could give no verdict, so that CI never shows a stale one.
pub(crate) fn junit_error(cause: &str) -> Result<String, quick_junit::SerializeError> {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(printable(cause));
    junit([TestCase::new("the gate ran", status)])
}

fn junit(tests: impl IntoIterator<Item = TestCase>) -> Result<String, quick_junit::SerializeError> {
    let mut suite = TestSuite::new("ninefold gate");
    suite.add_test_cases(tests.into_iter().map(|mut test| {
        test.set_classname("ninefold.gate");
        test
    }));
    quick_junit::Report::new("ninefold").add_test_suite(suite).to_string()
}

fn change(movement: &Movement) -> String {
    format!(
        "{:+.1}%",
        100.0 * (movement.after as f64 - movement.before as f64) / movement.before.max(1) as f64
    )
}
