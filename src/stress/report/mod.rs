//! A run's results, as text, JSON, HTML and JUnit.

mod chart;
pub(crate) mod figure;
pub(crate) mod gate;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod text;

use crate::stress::run::{Counts, Plan, State, Status};

/// A run as its reports see it.
pub(crate) struct Report<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) state: &'a State,
    totals: Counts,
}

impl<'a> Report<'a> {
    pub(crate) fn new(plan: &'a Plan, state: &'a State) -> Self {
        Self { plan, state, totals: state.tally.totals() }
    }

    /// Whether the whole plan ran, and every case was checked and right.
    pub(crate) fn passed(&self) -> bool {
        let Counts { faults, undecided, .. } = self.totals;
        self.state.status == Status::Complete
            && faults == 0
            && undecided == 0
            && !self.totals.any_skipped()
            && self.totals.asked() > 0
    }

    /// The verdict in one word.
    fn outcome(&self) -> &'static str {
        match self.totals.faults {
            0 if self.passed() => "PASS",
            0 => "INCONCLUSIVE",
            _ => "FAIL",
        }
    }

    /// The verdict in one sentence.
    fn verdict(&self) -> String {
        let cases = counted(self.totals.cases(), "case");
        let mut parts = vec![match self.totals.faults {
            0 => format!("no fault in {cases}"),
            faults => {
                let findings = counted(self.state.tally.findings.len() as u64, "finding");
                format!("{} in {cases}, grouped into {findings}", counted(faults, "fault"))
            }
        }];
        if self.totals.undecided > 0 {
            parts.push(format!("the reference left {} undecided", grouped(self.totals.undecided)));
        }
        let regressions = &self.state.tally.regressions;
        if regressions.cases() > 0 {
            let saved = counted(regressions.cases(), "saved grid");
            parts.push(format!("{} of {saved} failed again", grouped(regressions.faults)));
        }
        if self.totals.out_of_contract > 0 {
            parts.push(format!("{} out of contract", grouped(self.totals.out_of_contract)));
        }
        if self.totals.any_skipped() {
            parts.push(format!("{} skipped after too many timeouts", grouped(self.totals.skipped)));
        }
        if self.state.status != Status::Complete {
            parts.push("the run is not complete".into());
        }
        parts.join("; ")
    }

    /// What was run, and how fast.
    fn setting(&self) -> String {
        let Plan { seed, mix, solver, shard, .. } = self.plan;
        let (rules, seconds) = (mix.rules(), self.state.elapsed.as_secs_f64());
        let shard = if shard.count > 1 { format!(", shard {shard}") } else { String::new() };
        let boxes = if rules.size() == 6 {
            format!(" with {} boxes", rules.shape())
        } else {
            String::new()
        };
        let rate = grouped((self.totals.cases() as f64 / seconds.max(0.001)) as u64);
        format!(
            "{solver}, {0}x{0} {1}{boxes}, seed {seed}{shard}, {seconds:.1} s at {rate} cases/s",
            rules.size(),
            rules.variant()
        )
    }
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The reference's verdict as a word.
pub(crate) fn class_word(class: Option<crate::solver::Class>) -> String {
    class.map_or_else(|| "undecided".to_owned(), |class| class.to_string())
}

fn range_label(range: &std::ops::RangeInclusive<u64>) -> String {
    let (low, high) = (grouped(*range.start()), grouped(*range.end()));
    if low == high { low } else { format!("{low}-{high}") }
}
