//! The report as one self-contained page. The template escapes every value.

use askama::Template;

use super::chart::Chart;
use super::figure::Figure;
use super::text::FindingText;
use super::{Report, class_word, counted, grouped};
use crate::stress::judge::Finding;
use crate::stress::run::Counts;

const WORST_DRAWN: usize = 6;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report<'a>,
    findings: Vec<FindingCard<'a>>,
    families: Vec<Vec<String>>,
    charts: Vec<Chart>,
    worst: Vec<(Figure, String)>,
}

struct FindingCard<'a> {
    finding: &'a Finding,
    figures: Vec<Figure>,
    replay: Option<String>,
    recurs: String,
}

pub(crate) fn page(report: &Report) -> String {
    let (tally, solver) = (&report.state.tally, &report.plan.solver);
    let findings = tally.findings.values().map(|finding| FindingCard {
        finding,
        figures: Figure::of_finding(finding),
        replay: solver.replay_finding(finding),
        recurs: FindingText { finding, solver }.recurrence(),
    });
    let families = tally.families.iter().map(|(name, counts)| family_row(name.to_string(), counts));
    let worst = tally.worst.iter().take(WORST_DRAWN).map(|kept| {
        let name = format!("{}, {}", counted(kept.loops, "loop"), kept.case.family.name());
        (Figure::puzzle(&name, &kept.grid), solver.replay_command(&kept.case.to_string()))
    });
    let charts = match report.totals.loops.cases() {
        0 => Vec::new(),
        _ => vec![Chart::distribution(&report.totals.loops), Chart::cost_by_clues(tally)],
    };
    let families = families.chain([family_row("all".into(), &report.totals)]).collect();
    Page { report, findings: findings.collect(), families, charts, worst: worst.collect() }
        .to_string()
}

fn family_row(name: String, counts: &Counts) -> Vec<String> {
    let Counts { none, unique, multiple, undecided, faults, loops, .. } = counts;
    let outcomes = [counts.cases(), *none, *unique, *multiple, *undecided, *faults].map(grouped);
    let costs = [5000, 9900, 10_000]
        .map(|share| if loops.cases() > 0 { grouped(loops.percentile(share)) } else { "–".into() });
    [name].into_iter().chain(outcomes).chain(costs).collect()
}
