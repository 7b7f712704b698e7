//! `ninefold count symmetries`

use std::io::{self, Write};

use crate::cli::exit::{Exit, Result};
use crate::cli::options::RulesArgs;
use crate::grid::Transform;

/// Compute the group of moves and relabellings that keep the rules
#[derive(clap::Args)]
#[command(after_help = "Example:
  ninefold count symmetries --rules x")]
#[command(mut_arg("size", |arg| arg.hide_possible_values(true).help("Side of the grid: 4, 6, 9 or 16 [default: 9]")))]
#[command(mut_arg("shape", |arg| arg.help("Box shape of a 6x6 grid, rows by columns: 2x3 or 3x2")))]
#[command(mut_arg("variant", |arg| arg.hide_possible_values(true).help("classic, x or magic-x [default: classic]")))]
pub(super) struct Args {
    /// Print the generators, in cycle notation
    #[arg(long)]
    list: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(serde::Serialize)]
struct Report {
    cell_permutations: u128,
    order: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    generators: Option<Vec<String>>,
}

pub(super) fn run(args: Args) -> Result {
    let rules = args.rules.rules()?;
    if !Transform::knows_symmetries(rules) {
        return Err(
            "symmetries are counted for classic, x and magic-x, with 2x3, 3x2 or square boxes"
                .into(),
        );
    }
    let symmetries = Transform::symmetries(rules);
    let (cell_permutations, order) =
        (symmetries.group.cell_permutations(), symmetries.group.order());
    let text = if args.json {
        let generators = args.list.then_some(symmetries.generators);
        serde_json::to_string(&Report { cell_permutations, order, generators })?
    } else if args.list {
        symmetries.generators.join("\n")
    } else {
        let relabellings = order / cell_permutations;
        format!("cell permutations {cell_permutations}\nrelabellings {relabellings}\norder {order}")
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(Exit::Clean)
}
