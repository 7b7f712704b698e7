//! `ninefold replay`

use std::path::Path;

use serde_json::json;

use super::exit::{Exit, Result};
use super::options::RulesArgs;
use super::run_folder::{interruptible, print_result};
use super::solver::SolverArgs;
use crate::generate::{Case, CaseId, Generator};
use crate::grid::{Grid, Rules};
use crate::stress::judge::{Checked, Checker, Finding, SavedFinding, SolverSpec};
use crate::stress::report::class_word;
use crate::stress::subject::{Reply, printable};
use crate::support::stored::Stored;

const MOST_REPEATS: usize = 100_000;

/// Rebuild one case from its id, and run it again
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold replay v1_3x3.classic_edge_1_8 --solver './mine'
  ninefold replay night/findings/crash-1a2b3c4d.json --solver './mine'")]
pub(super) struct Args {
    /// A case id, a grid line, or the file of a saved finding
    case: String,
    /// Give the solver this grid first, or GRIDxN for N times; may be repeated
    #[arg(long, value_name = "GRID")]
    after: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn run(args: Args) -> Result {
    let target = args.case.trim();
    let mut saved_solver = None;
    let (id, case, mut earlier) = if Path::new(target).exists() || target.ends_with(".json") {
        let saved = SavedFinding::load(Path::new(target))?;
        if !args.solver.is_given() {
            saved_solver = Some(own_solver(target, &saved)?);
        }
        case_of(saved.finding)
    } else {
        let (id, case) = find_case(target, &args.rules)?;
        (id, case, Vec::new())
    };
    args.rules.agree_with(case.grid.rules())?;
    for text in &args.after {
        earlier.extend(parse_after(text, case.grid.rules())?);
    }
    interruptible(|interrupt| {
        let solver = saved_solver
            .map_or_else(|| args.solver.probed_spec(case.grid.rules(), interrupt), Ok)?;
        let mut checker = Checker::new(solver.start(interrupt.flag())?);
        let (mut text, mut exit) = (String::new(), Exit::Clean);
        checker.forget();
        checker.check_after(&earlier, case, |checked| {
            text = if args.json { as_json(&id, &checked) } else { as_text(&id, &checked, &solver) };
            exit = if checked.fault.is_some() { Exit::Fault } else { Exit::Clean };
        })?;
        print_result(&text)?;
        Ok(interrupt.exit().unwrap_or(exit))
    })
}

/// The solver that a finding names, if that is one of Ninefold's own.
fn own_solver(path: &str, saved: &SavedFinding) -> Result<SolverSpec> {
    saved.own_solver.clone().filter(SolverSpec::is_builtin).ok_or_else(|| {
        format!(
            "{path}: this fault is in another program, and a command in a file is never run: \
             name it with --solver. The file suggests:\n  {}",
            printable(saved.replay.as_deref().unwrap_or_default())
        )
        .into()
    })
}

/// A finding's case, and the grids that must come before it.
fn case_of(finding: Finding) -> (CaseId, Case, Vec<Grid>) {
    match finding.earlier() {
        [] => (finding.case, Case::unknown(finding.grid), Vec::new()),
        // These were shrunk together with the shrunk grid, and may not work with the original.
        earlier => {
            (CaseId::literal(finding.shrunk), Case::unknown(finding.shrunk), earlier.to_vec())
        }
    }
}

fn parse_after(text: &str, rules: Rules) -> Result<Vec<Grid>> {
    let (line, times) = text.split_once('x').unwrap_or((text, "1"));
    let grid = Grid::parse(rules, line).map_err(|cause| format!("--after {text:?}: {cause}"))?;
    let times = times.parse().ok().filter(|times| (1..=MOST_REPEATS).contains(times));
    Ok(vec![grid; times.ok_or(format!("--after {text:?}: after x, give 1 to {MOST_REPEATS}"))?])
}

fn find_case(text: &str, rules: &RulesArgs) -> Result<(CaseId, Case)> {
    let id: CaseId = if text.starts_with('v') {
        text.parse()?
    } else {
        // A saved finding puts any rules but the classic ones before its grids.
        let grid = match text.split_once(':') {
            Some((rules, line)) => rules.parse().and_then(|rules| Grid::parse(rules, line)),
            None => Grid::parse(rules.for_line(text)?, &text.replace(['_', '-', '*', 'x'], ".")),
        };
        CaseId::literal(grid.map_err(|cause| {
            format!("{text:?} is not a case id, a file or a grid line: {cause}")
        })?)
    };
    let case = Generator::default().case(&id)?;
    Ok((id, case))
}

fn as_json(id: &CaseId, checked: &Checked) -> String {
    let result = json!({
        "case": id,
        "grid": checked.grid.to_string(),
        "expected": class_word(checked.class()),
        "actual": checked.reply.word(),
        "loops": checked.reply.loops(),
        "fault": checked.fault.as_ref().map(|fault| fault.kind),
        "output": checked.transcript,
    });
    format!("{result}\n")
}

fn as_text(id: &CaseId, checked: &Checked, solver: &SolverSpec) -> String {
    let actual =
        checked.reply.answer().map_or_else(|| checked.reply.word().to_owned(), ToString::to_string);
    let result = match (&checked.fault, checked.class()) {
        (Some(fault), _) => format!("FAIL, {}: {}", fault.kind, printable(&fault.cause)),
        _ if matches!(checked.reply, Reply::Unasked(_)) => {
            "INCONCLUSIVE: the solver does not claim to handle this grid".to_owned()
        }
        (None, None) => "INCONCLUSIVE: the reference gave up".to_owned(),
        (None, Some(_)) => format!("PASS for {}", printable(&solver.to_string())),
    };
    let output = checked.transcript.as_ref().map(ToString::to_string).unwrap_or_default();
    format!(
        "case       {id}\ngrid       {}\nreference  {}\nsolver     {actual}\n{result}\n{output}",
        checked.grid, checked.reference
    )
}
