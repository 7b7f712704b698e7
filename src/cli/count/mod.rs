//! `ninefold count`

mod checkpoint;
mod grids;
mod listing;
mod magic;
mod puzzlet;
mod symmetries;

use super::exit::Result;

/// Count grids, symmetries, magic squares and digit puzzles
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold count grids --empty --size 9
  ninefold count magic 4")]
pub(super) struct Args {
    #[command(subcommand)]
    subject: Subject,
}

#[derive(clap::Subcommand)]
enum Subject {
    Grids(grids::Args),
    Symmetries(symmetries::Args),
    Magic(magic::Args),
    Puzzlet(puzzlet::Args),
}

pub(super) fn run(args: Args) -> Result {
    match args.subject {
        Subject::Grids(args) => grids::run(args),
        Subject::Symmetries(args) => symmetries::run(args),
        Subject::Magic(args) => magic::run(args),
        Subject::Puzzlet(args) => puzzlet::run(args),
    }
}
