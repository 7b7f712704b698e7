//! `ninefold convert`

use super::exit::Result;
use super::input::InputArgs;
use super::options::ThreadArgs;
use crate::grid::Grid;

/// Read puzzles in any supported format and write them in another
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub(super) fn run(args: Args) -> Result {
    args.input.map_to_stdout(args.threads, || {
        |puzzle: &Grid, out: &mut Vec<u8>| {
            puzzle.write_line(out);
            out.push(b'\n');
            Ok(())
        }
    })
}
