//! `ninefold replay`

use std::path::Path;

use serde_json::json;

use super::exit::{Exit, Result};
use super::options::RulesArgs;
use super::run_folder::print_result;
use super::solver::SolverArgs;
use crate::check::{Checked, Checker, Finding};
use crate::generate::{Case, CaseId, Generator};
use crate::grid::Grid;
use crate::report::class_word;
use crate::stored::Stored;

/// Rebuild one case from its id, and run it again
#[derive(clap::Args)]
pub(super) struct Args {
    /// A case id, a grid line, or the file of a saved finding
    case: String,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn run(args: Args) -> Result {
    let (id, case) = find_case(args.case.trim(), &args.rules)?;
    let solver = args.solver.spec()?;
    let (mut text, mut exit) = (String::new(), Exit::Clean);
    Checker::new(solver.start()?).check(&[case], |_, checked| {
        text = if args.json { as_json(&id, &checked) } else { as_text(&id, &checked) };
        exit = if checked.fault.is_some() { Exit::Fault } else { Exit::Clean };
    })?;
    print_result(&text)?;
    Ok(exit)
}

fn find_case(text: &str, rules: &RulesArgs) -> Result<(CaseId, Case)> {
    if Path::new(text).exists() || text.ends_with(".json") {
        let finding = Finding::load(Path::new(text))?;
        return Ok((finding.case, Case::unknown(finding.grid)));
    }
    let id: CaseId = if text.starts_with('v') {
        text.parse()?
    } else {
        let grid = Grid::parse(rules.for_line(text)?, text);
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
    });
    format!("{result}\n")
}

fn as_text(id: &CaseId, checked: &Checked) -> String {
    let actual =
        checked.reply.answer().map_or_else(|| checked.reply.word().to_owned(), ToString::to_string);
    let result = match (&checked.fault, checked.class()) {
        (Some(fault), _) => format!("FAIL, {}: {}", fault.kind, fault.cause.escape_debug()),
        (None, None) => "INCONCLUSIVE: the reference gave up".to_owned(),
        (None, Some(_)) => "PASS".to_owned(),
    };
    format!(
        "case       {id}\ngrid       {}\nreference  {}\nsolver     {actual}\n{result}\n",
        checked.grid, checked.reference
    )
}
