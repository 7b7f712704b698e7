//! Holds a solver against a baseline.

use std::str::FromStr;

use super::baseline::{Cost, Loops};
use super::{Baseline, Candidate, GateError, timing};
use crate::stress::judge::{FaultKind, Finding};
use crate::stress::run::{Crew, Tally};
use crate::support::text::ParseError;

/// How far a figure may rise, in hundredths of a percent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance(u32);

impl Tolerance {
    fn allows(self, before: u64, after: u64) -> bool {
        u128::from(after) * 10_000 <= u128::from(before) * (10_000 + u128::from(self.0))
    }
}

impl FromStr for Tolerance {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (number, has_sign) =
            text.strip_suffix('%').map_or((text, false), |number| (number, true));
        match number.trim().parse::<f64>() {
            Ok(share) if !has_sign && share > 0.0 && share < 1.0 => {
                Err(ParseError(format!("write {share}% or {}%, whichever you mean", 100.0 * share)))
            }
            Ok(percent) if (0.0..=1e6).contains(&percent) => {
                Ok(Self((100.0 * percent).round() as u32))
            }
            _ => Err(ParseError("give a percentage, such as 5%".into())),
        }
    }
}

/// One figure, in the baseline and now.
pub(crate) struct Movement {
    pub(crate) group: String,
    pub(crate) figure: &'static str,
    pub(crate) before: u64,
    pub(crate) after: u64,
    pub(crate) regressed: bool,
}

pub(crate) struct Comparison {
    pub(crate) grids: u64,
    /// Faults that the baseline does not accept.
    pub(crate) faults: Vec<Finding>,
    pub(crate) accepted: Vec<Finding>,
    /// The signatures of accepted failures that no longer show.
    pub(crate) mended: Vec<String>,
    /// Every figure compared. There are none after a fault, as a wrong solver's cost means nothing.
    pub(crate) movements: Vec<Movement>,
}

impl Comparison {
    pub(crate) fn regressions(&self) -> usize {
        self.movements.iter().filter(|movement| movement.regressed).count()
    }
}

impl Baseline {
    pub(crate) fn compare(
        &self,
        candidate: Candidate,
        crew: Crew,
        [loops_tolerance, time_tolerance]: [Tolerance; 2],
        show: impl Fn(f64),
    ) -> Result<Comparison, GateError> {
        if self.suite.cases == 0 {
            return Err(GateError::NoVerdict("the baseline has no cases".into()));
        }
        let tally = self.suite.run(candidate, crew, show)?;
        let (accepted, faults): (Vec<_>, Vec<_>) =
            tally.findings.values().cloned().partition(|found| self.accepts(found));
        let mended = self
            .accepted
            .keys()
            .filter(|&known| !tally.findings.contains_key(known))
            .cloned()
            .collect();
        let grids = tally.totals().cases() + tally.regressions.cases();
        let mut comparison = Comparison { grids, faults, accepted, mended, movements: Vec::new() };
        if !comparison.faults.is_empty() {
            return Ok(comparison);
        }
        if tally.digest() != self.digest {
            return Err(GateError::NoVerdict("the baseline's digest is not that of its seed and cases; write it again with --update".into()));
        }
        check_conclusive(&tally)?;
        comparison.movements = match &self.cost {
            Cost::Loops(before) => loop_movements(before, &tally, loops_tolerance)?,
            &Cost::RelativeTime(before) => {
                let acceptable = |after| time_tolerance.allows(before, after);
                let after = timing::best(&timing::sample(&self.suite)?, crew, acceptable)?;
                let figure = "time, per mille of the reference's";
                vec![Movement {
                    group: "all".into(),
                    figure,
                    before,
                    after,
                    regressed: !acceptable(after),
                }]
            }
        };
        Ok(comparison)
    }

    /// How many cases time out depends on the machine, so any number of those is the known failure.
    pub(crate) fn accepts(&self, finding: &Finding) -> bool {
        let known = self.accepted.get(&finding.signature);
        known.is_some_and(|&count| finding.count <= count || finding.kind == FaultKind::Timeout)
    }
}

fn loop_movements(
    baseline: &std::collections::BTreeMap<String, Loops>,
    tally: &Tally,
    tolerance: Tolerance,
) -> Result<Vec<Movement>, GateError> {
    let (now, mut movements) = (Loops::table(tally), Vec::new());
    let incomparable = |group: &str| {
        GateError::NoVerdict(format!(
            "the baseline and this solver do not both have loop counts for {group}; if that is meant, write it again with --update"
        ))
    };
    if let Some(group) = now.keys().find(|&group| !baseline.contains_key(group)) {
        return Err(incomparable(group));
    }
    for (group, before) in baseline {
        // Accepted timeouts come and go; otherwise a missing count could hide a costly case.
        let after =
            now.get(group).filter(|after| after.cases >= before.cases || tally.timeouts() > 0);
        let after = after.ok_or_else(|| incomparable(group))?;
        let figures = [
            ("total loops", before.total, after.total),
            ("99th percentile", before.p99, after.p99),
            ("most loops", before.max, after.max),
        ];
        movements.extend(figures.map(|(figure, before, after)| Movement {
            group: group.clone(),
            figure,
            before,
            after,
            regressed: !tolerance.allows(before, after),
        }));
    }
    Ok(movements)
}

/// Refuses a run in which some case went unchecked.
pub(super) fn check_conclusive(tally: &Tally) -> Result<(), GateError> {
    let totals = tally.totals();
    let cause = match () {
        () if totals.asked() == 0 => "the solver was given no case".to_owned(),
        () if totals.any_skipped() => format!(
            "{} cases were skipped after too many timeouts; raise --timeout or --max-timeouts, or leave out the family",
            totals.skipped
        ),
        () if totals.undecided > 0 => {
            format!("the reference left {} cases undecided; choose another seed", totals.undecided)
        }
        () => return Ok(()),
    };
    Err(GateError::NoVerdict(cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tolerance_is_a_percentage_and_is_met_exactly() {
        for text in ["5", "5%", "5.0 %"] {
            let tolerance: Tolerance = text.parse().unwrap();
            assert!(
                tolerance.allows(100, 105)
                    && !tolerance.allows(100, 106)
                    && !tolerance.allows(0, 1)
            );
        }
        for text in ["0.05", "-1%", "NaN", "five"] {
            assert!(text.parse::<Tolerance>().is_err(), "{text}");
        }
    }
}
