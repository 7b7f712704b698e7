//! A run as all its reports see it.

use super::words::{counted, grouped, outcome_word, percent, time, unchecked};
use crate::generate::{CaseId, Mix, MixName};
use crate::grid::Rules;
use crate::stress::run::{Counts, Histogram, Ledger, Outcome, Plan, State, Timed};

const SLOWEST_LISTED: usize = 10;
/// A grid is listed among the slowest only if it took at least this share of the longest time.
const LEAST_SHARE: u64 = 10;

pub(crate) struct Report<'a> {
    pub(super) plan: &'a Plan,
    pub(super) state: &'a State,
    pub(crate) ledger: Ledger,
    pub(super) totals: Counts,
}

impl<'a> Report<'a> {
    pub(crate) fn new(plan: &'a Plan, state: &'a State) -> Self {
        Self { plan, state, ledger: Ledger::new(plan, state), totals: state.tally.totals() }
    }

    pub(crate) fn passed(&self) -> bool {
        self.ledger.outcome() == Outcome::Pass
    }

    /// The verdict in one word.
    pub(super) fn outcome(&self) -> &'static str {
        outcome_word(self.ledger.outcome())
    }

    /// The verdict in one sentence, with all that was not checked.
    pub(super) fn verdict(&self) -> String {
        let (ledger, cases) = (&self.ledger, counted(self.ledger.asked(), "case"));
        let is_before_any_case = ledger.asked() == 0 && ledger.saved_sent == 0;
        let mut parts = vec![match ledger.faults() {
            0 => format!("no fault in {cases}"),
            faults => {
                let findings = counted(self.state.findings().count() as u64, "finding");
                let when = match is_before_any_case {
                    true => "before the first case".to_owned(),
                    false => format!("in {cases}"),
                };
                format!("{} {when}, grouped into {findings}", counted(faults, "fault"))
            }
        }];
        if ledger.other_faults > 0 && !is_before_any_case {
            parts.push(format!(
                "{} of the faults came outside those cases",
                grouped(ledger.other_faults)
            ));
        }
        if ledger.saved_sent > 0 {
            let saved = counted(ledger.saved_sent, "saved grid");
            parts.push(format!("{} of {saved} failed again", grouped(ledger.saved_faulty)));
        }
        parts.extend(self.unchecked());
        parts.join("; ")
    }

    pub(super) fn unchecked(&self) -> impl Iterator<Item = String> {
        self.ledger.unchecked().map(|gap| unchecked(gap, self.plan.solver.task()))
    }

    /// What was run, and how fast.
    pub(super) fn setting(&self) -> String {
        let Plan { seed, mix, solver, shard, .. } = self.plan;
        let (rules, seconds) = (mix.rules(), self.state.elapsed.as_secs_f64());
        let shard = if shard.count > 1 { format!(", shard {shard}") } else { String::new() };
        let is_oblong = !rules.shape().is_square();
        let boxes =
            if is_oblong { format!(" with {} boxes", rules.shape()) } else { String::new() };
        let rate = grouped((self.totals.cases() as f64 / seconds.max(0.001)) as u64);
        format!(
            "{solver}, {0}x{0} {1}{boxes}, seed {seed}{shard}, {seconds:.1} s at {rate} cases/s",
            rules.size(),
            rules.variant()
        )
    }

    /// After a pass on the default mix, the command that looks harder.
    pub(super) fn deeper_command(&self) -> Option<String> {
        let is_default = self.plan.mix == Mix::default_for(Rules::default());
        let words = ["--mix".into(), MixName::Deep.to_string()];
        self.plan.solver.command("stress", words).filter(|_| self.passed() && is_default)
    }

    pub(super) fn replay_command(&self, case: &CaseId) -> String {
        self.plan.solver.replay_command([case.to_string()]).unwrap_or_else(|| case.to_string())
    }

    /// The slowest grids, as timed again alone.
    pub(super) fn slowest(&self) -> impl Iterator<Item = &Timed> {
        let all = &self.state.tally.slowest;
        all.iter().take(SLOWEST_LISTED).filter(|timed| timed.nanos >= all[0].nanos / LEAST_SHARE)
    }

    /// The median, the 99th percentile and the maximum of some times, in nanoseconds. A time in the
    /// run that is longer than the slowest grid takes alone was an accident, and is cut to that.
    pub(super) fn times(&self, nanos: &Histogram) -> Option<[u64; 3]> {
        let longest = self.state.tally.slowest.first().map_or(u64::MAX, |timed| timed.nanos);
        (nanos.cases() > 0)
            .then(|| [5000, 9900, 10_000].map(|share| nanos.percentile(share).min(longest)))
    }

    /// The times of all cases in one sentence, with what the transport cannot resolve.
    pub(super) fn time_line(&self) -> Option<String> {
        let [median, p99, most] = self.times(&self.totals.nanos)?.map(time);
        let limit = self.plan.solver.time_resolution().map(|note| format!(" ({note})"));
        Some(format!("median {median}, 99% within {p99}, max {most}{}", limit.unwrap_or_default()))
    }

    pub(super) fn budget_line(&self) -> Option<String> {
        let (budget, totals) = (counted(self.plan.budget?, "loop"), &self.totals);
        Some(match totals.loops.cases() {
            0 => format!("no answer had `loops=N`, so none is known to be within {budget}"),
            _ => {
                let (within, cases) = (totals.within_budget, totals.asked());
                format!(
                    "{} within {budget} ({} of {})",
                    percent(within, cases),
                    grouped(within),
                    counted(cases, "case")
                )
            }
        })
    }

    /// The table of families, with a header and a row for all. A column that says nothing is left out.
    pub(super) fn family_table(&self) -> Vec<Vec<String>> {
        type Column<'c> = (&'static str, bool, &'c dyn Fn(&Counts) -> String);
        let (all, dash) = (&self.totals, || "-".to_owned());
        let has_loops = all.loops.cases() > 0;
        let time_at = |counts: &Counts, at: usize| {
            self.times(&counts.nanos).map_or_else(dash, |own| time(own[at]))
        };
        let columns: [Column; 11] = [
            ("cases", true, &|own| grouped(own.asked())),
            ("not sent", all.asked() < all.cases(), &|own| grouped(own.cases() - own.asked())),
            ("none", true, &|own| grouped(own.none)),
            ("unique", true, &|own| grouped(own.unique)),
            ("multiple", true, &|own| grouped(own.multiple)),
            ("undecided", all.undecided > 0, &|own| grouped(own.undecided)),
            ("faults", true, &|own| grouped(own.faults)),
            ("max loops", has_loops, &|own| {
                if own.loops.cases() > 0 { grouped(own.loops.max) } else { dash() }
            }),
            ("in budget", has_loops && self.plan.budget.is_some(), &|own| {
                percent(own.within_budget, own.asked())
            }),
            ("median", all.nanos.cases() > 0, &|own| time_at(own, 0)),
            ("99%", all.nanos.cases() > 0, &|own| time_at(own, 1)),
        ];
        let longest: Column = ("max", all.nanos.cases() > 0, &|own| time_at(own, 2));
        let shown: Vec<Column> =
            columns.into_iter().chain([longest]).filter(|column| column.1).collect();
        let row = |name: String, counts| {
            [name].into_iter().chain(shown.iter().map(|c| c.2(counts))).collect()
        };
        let header =
            ["family"].into_iter().chain(shown.iter().map(|c| c.0)).map(String::from).collect();
        let families =
            self.state.tally.families.iter().map(|(name, counts)| row(name.to_string(), counts));
        [header].into_iter().chain(families).chain([row("all".into(), all)]).collect()
    }
}
