//! `ninefold canon`

use super::exit::Result;
use super::input::InputArgs;
use super::options::ThreadArgs;
use crate::grid::Canonizer;
use crate::grid::{Grid, Rules};

/// Print the canonical form of each 9x9 grid
///
/// The form is the least grid line among all isomorphs, with a blank sorting first. Two grids share
/// it exactly when one is the other relabelled and rearranged.
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(super) fn run(args: Args) -> Result {
    args.input.map_to_stdout(args.threads, || {
        let mut canonizer = Canonizer::default();
        move |grid: &Grid, out: &mut Vec<u8>| {
            if grid.rules() != Rules::CLASSIC {
                return Err("only classic 9x9 grids have a canonical form here".into());
            }
            canonizer.canonical(grid).write_line(out);
            out.push(b'\n');
            Ok(())
        }
    })
}
