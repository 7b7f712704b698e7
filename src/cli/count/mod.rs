//! `ninefold count`

use super::exit::Result;

/// Count grids, symmetries, magic squares and digit puzzles
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result {
    Err("counting is not built yet".into())
}
