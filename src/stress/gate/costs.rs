//! Whether loop counts have risen since the baseline.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::by_case::ByCase;
use super::error::GateError;
use super::suite::Pass;
use crate::stress::judge::FaultKind;
use crate::stress::paired::{Pair, Shift, has_longer_tail};
use crate::stress::run::{Histogram, Tally};
use crate::support::text::ParseError;

/// The row of the cost table that holds the literal grids.
const SAVED_GRIDS: &str = "saved grids";
/// The least rises that count, of the total and of the typical case.
const LEAST_RISE: f64 = 1.05;
const LEAST_TYPICAL_RISE: f64 = 1.03;
/// Chance passes the first once in 200 times. The second is stricter, as each family has a try.
const DEVIATIONS: f64 = 2.6;
const DEVIATIONS_IN_A_FAMILY: f64 = 3.2;

/// How far a figure may rise, in hundredths of a percent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance(u32);

impl Tolerance {
    /// For a baseline that has no loop counts of single cases.
    pub(super) const USUAL: Self = Self(500);

    pub(super) fn allows(self, before: u64, after: u64) -> bool {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Loops {
    /// The cases that gave a count.
    cases: u64,
    total: u64,
    p99: u64,
    max: u64,
}

impl Loops {
    /// By family, then the literal grids.
    pub(super) fn table(tally: &Tally) -> BTreeMap<String, Self> {
        let families = tally.families.iter().map(|(name, counts)| (name.to_string(), counts));
        let rows = families.chain([(SAVED_GRIDS.to_owned(), &tally.regressions)]);
        rows.map(|(name, counts)| (name, Self::of(&counts.loops)))
            .filter(|(_, loops)| loops.cases > 0)
            .collect()
    }

    fn of(loops: &Histogram) -> Self {
        Self {
            cases: loops.cases(),
            total: loops.total,
            p99: loops.percentile(9900),
            max: loops.max,
        }
    }
}

/// The exact rule: no figure of any family may rise past the tolerance.
pub(super) fn by_tolerance(
    baseline: &BTreeMap<String, Loops>,
    pass: &Pass,
    tolerance: Tolerance,
) -> Result<Vec<Movement>, GateError> {
    let (now, mut movements) = (Loops::table(&pass.state.tally), Vec::new());
    if let Some(group) = now.keys().find(|&group| !baseline.contains_key(group)) {
        return Err(GateError::NoLoops(group.clone()));
    }
    // Accepted timeouts come and go; otherwise a missing count could hide a costly case.
    let timeouts = pass.failures.values().filter(|found| found.kind == FaultKind::Timeout);
    let has_timeouts = timeouts.count() > 0;
    for (group, before) in baseline {
        let after = now.get(group).filter(|after| after.cases >= before.cases || has_timeouts);
        let after = after.ok_or_else(|| GateError::NoLoops(group.clone()))?;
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

/// The paired tests: a figure has risen only if chance in the single cases does not explain it.
pub(super) fn by_pairs(
    baseline: &BTreeMap<String, Loops>,
    by_case: &ByCase,
    pass: &Pass,
) -> Result<Vec<Movement>, GateError> {
    let mut families = BTreeMap::<_, Vec<Pair>>::new();
    for (before, case) in by_case.loops().zip(&pass.cases) {
        match (before, case.loops) {
            (Some(before), Some(after)) => {
                families.entry(case.family).or_default().push((before, after))
            }
            (Some(_), None) if case.strength.is_some() => {
                return Err(GateError::NoLoops(case.family.to_string()));
            }
            _ => {}
        }
    }
    let total = |group: String, pairs: &[Pair], regressed| {
        let sum = |side: fn(&Pair) -> u64| pairs.iter().map(side).fold(0, u64::saturating_add);
        Movement {
            group,
            figure: "total loops",
            before: sum(|p| p.0),
            after: sum(|p| p.1),
            regressed,
        }
    };
    let mut all: Vec<Pair> = families.values().flatten().copied().collect();
    let typical = Shift::of_typical(&all);
    let mut movements = vec![
        total("all".into(), &all, Shift::of_total(&all).is_rise(LEAST_RISE, DEVIATIONS)),
        Movement {
            group: "all".into(),
            figure: "typical case, per mille",
            before: 1000,
            after: (1000.0 * typical.ratio).round() as u64,
            regressed: typical.is_rise(LEAST_TYPICAL_RISE, DEVIATIONS),
        },
    ];
    // The saved grids were chosen for their cost, so only their maximum can be compared fairly.
    let saved = &pass.state.tally.regressions.loops;
    all.extend(baseline.get(SAVED_GRIDS).map(|before| (before.max, saved.max)));
    let most = |side: fn(&Pair) -> u64| all.iter().map(side).max().unwrap_or(0);
    let (before, after, regressed) = (most(|p| p.0), most(|p| p.1), has_longer_tail(&all));
    movements.push(Movement {
        group: "all".into(),
        figure: "most loops",
        before,
        after,
        regressed,
    });
    for (family, pairs) in &families {
        let shifts = [Shift::of_total(pairs), Shift::of_typical(pairs)];
        let regressed =
            shifts.iter().any(|shift| shift.is_rise(LEAST_RISE, DEVIATIONS_IN_A_FAMILY));
        movements.push(total(family.to_string(), pairs, regressed));
    }
    Ok(movements)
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
