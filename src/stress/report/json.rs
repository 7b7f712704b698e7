//! The summary object of `--json` and `summary.json`.

use serde_json::{Map, Value, json};

use super::Report;
use crate::grid::Grid;
use crate::stress::judge::{Finding, SolverSpec};
use crate::stress::run::{Counts, Histogram, Status};

const FORMAT: u32 = 1;

pub(crate) fn summary(report: &Report) -> String {
    let (plan, tally) = (report.plan, &report.state.tally);
    let worst = tally
        .worst
        .iter()
        .map(|kept| json!({"case": kept.case, "grid": kept.grid.to_string(), "loops": kept.loops}));
    let octaves = report.totals.loops.octaves().into_iter();
    let mut summary = json!({
        "format": FORMAT,
        "seed": plan.seed,
        "rules": plan.mix.rules(),
        "solver": solver(&plan.solver),
        "shard": plan.shard,
        "complete": report.state.status == Status::Complete,
        "passed": report.passed(),
        "seconds": report.state.elapsed.as_millis() as f64 / 1000.0,
        "digest": tally.digest(),
    });
    let details = json!({
        "histogram": Value::from_iter(octaves.map(|(loops, cases)| json!({"from": loops.start(), "to": loops.end(), "cases": cases}))),
        "worst": Value::from_iter(worst),
        "findings": Value::from_iter(tally.findings.values().map(|found| finding(found, &plan.solver))),
        "regressions": {"cases": tally.regressions.cases(), "faults": tally.regressions.faults},
        "families": Map::from_iter(tally.families.iter().map(|(name, own)| (name.to_string(), counts(own)))),
    });
    for part in [counts(&report.totals), details] {
        if let (Value::Object(summary), Value::Object(part)) = (&mut summary, part) {
            summary.extend(part);
        }
    }
    format!("{summary:#}\n")
}

fn solver(solver: &SolverSpec) -> Value {
    match solver {
        SolverSpec::Builtin { engine, max_loops } => {
            json!({"engine": engine, "max_loops": max_loops})
        }
        SolverSpec::External(external) => json!({"command": external.command}),
        SolverSpec::InProcess => json!({}),
    }
}

fn counts(counts: &Counts) -> Value {
    json!({
        "cases": counts.cases(),
        "classes": {"none": counts.none, "unique": counts.unique, "multiple": counts.multiple},
        "undecided": counts.undecided,
        "faults": counts.faults,
        "skipped": counts.skipped,
        "out_of_contract": counts.out_of_contract,
        "loops": loops(&counts.loops),
    })
}

fn loops(loops: &Histogram) -> Value {
    json!({
        "p50": loops.percentile(5000),
        "p99": loops.percentile(9900),
        "p9977": loops.percentile(9977),
        "max": loops.max,
        "total": loops.total,
        "cases": loops.cases(),
    })
}

fn finding(finding: &Finding, solver: &SolverSpec) -> Value {
    let lines = |grids: &[Grid]| Value::from_iter(grids.iter().map(Grid::to_string));
    let evidence = &finding.evidence;
    json!({
        "kind": finding.kind,
        "cause": finding.cause,
        "count": finding.count,
        "case": finding.case,
        "grid": finding.grid.to_string(),
        "shrunk": finding.shrunk.to_string(),
        "expected": super::class_word(finding.expected),
        "actual": finding.actual,
        "recurs": finding.recurs,
        "earlier": lines(finding.earlier()),
        "regression": finding.regression,
        "proof": {
            "expected": super::class_word(evidence.expected),
            "actual": evidence.actual,
            "solutions": lines(&evidence.solutions),
            "clashes": evidence.clashes,
            "offered": lines(&evidence.offered),
            "output": evidence.output,
        },
        "replay": solver.replay_finding(finding),
    })
}
