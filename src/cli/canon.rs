//! `ninefold canon`

use super::exit::Result;
use super::input::InputArgs;
use super::options::{ThreadArgs, hidden};
use crate::grid::Grid;

/// Print the canonical form of each classic 4x4, 6x6 or 9x9 grid
///
/// The form is the least grid line among all isomorphs, with a blank sorting first. Two grids share
/// it exactly when one is the other relabelled and rearranged.
#[derive(clap::Args)]
#[command(after_help = "Example:
  ninefold canon puzzles.txt | sort | uniq -d")]
#[command(mut_args = hidden(&["variant", "alphabet"]))]
#[command(mut_arg("size", |arg| arg.hide_possible_values(true).help("Side of the grid: 4, 6 or 9 [default: read from the input]")))]
#[command(mut_arg("shape", |arg| arg.help("Box shape of a 6x6 grid, rows by columns: 2x3 or 3x2")))]
pub(super) struct Args {
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(super) fn run(args: Args) -> Result {
    args.input.classic_only().map_to_stdout(args.threads, || {
        |grid: &Grid, out: &mut Vec<u8>| {
            grid.canonical()?.write_line(out);
            out.push(b'\n');
            Ok(())
        }
    })
}
