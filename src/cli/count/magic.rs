//! `ninefold count magic`

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;

use super::listing::Listing;
use crate::cli::exit::{Exit, Result};
use crate::cli::options::ThreadArgs;
use crate::cli::progress::Progress;
use crate::count::Workers;
use crate::count::magic::Squares;

/// Count magic squares, up to rotation and reflection
#[derive(clap::Args)]
#[command(after_help = "Example:
  ninefold count magic 4 --list")]
pub(super) struct Args {
    /// The side of the square: 3, 4 or 5
    order: u8,
    /// Only the squares with this number in the centre
    #[arg(long, value_name = "N", alias = "center")]
    centre: Option<u8>,
    /// Print the squares themselves, one a line, row by row
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub(super) fn run(args: Args) -> Result {
    let squares = Squares::new(args.order, args.centre)?;
    let threads = args.threads.count();
    if args.list {
        list(squares, threads)?;
    } else {
        let progress = Progress::new();
        let count =
            squares.count(Workers { threads, progress: &|done| progress.show(done, "counting") });
        drop(progress);
        writeln!(io::stdout(), "{count}")?;
    }
    Ok(Exit::Clean)
}

fn list(squares: Squares, threads: NonZeroUsize) -> io::Result<()> {
    // A bar would be torn by lines on the same screen.
    let progress = (!io::stdout().is_terminal()).then(Progress::new);
    let mut listing = Listing::new();
    let show = |done| progress.iter().for_each(|bar| bar.show(done, "listing"));
    squares.list(Workers { threads, progress: &show }, |square| {
        listing.print(|line| {
            for &number in square {
                line.extend((number >= 10).then_some(b'0' + number / 10));
                line.extend([b'0' + number % 10, b' ']);
            }
            line.pop();
        })
    });
    listing.finish()
}
