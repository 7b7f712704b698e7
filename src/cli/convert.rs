//! `ninefold convert`

use std::io::{self, Write};

use super::exit::Result;
use super::input::InputArgs;
use super::options::ThreadArgs;
use crate::format::Style;
use crate::grid::Grid;

/// Read puzzles in any supported format and write them in another
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold convert puzzles.csv > lines.txt
  ninefold convert puzzle.sdk --to block")]
pub(super) struct Args {
    /// line, block, csv or json
    #[arg(long, value_name = "FORMAT", default_value_t = Style::Line)]
    to: Style,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(super) fn run(args: Args) -> Result {
    let style = args.to;
    let mut list = List { style, begun: false };
    let outcome = args.input.map_to(&mut list, args.threads, || {
        move |puzzle: &Grid, out: &mut Vec<u8>| {
            out.extend_from_slice(style.separator().as_bytes());
            style.write(puzzle, out);
            Ok(())
        }
    });
    // What came before a bad record is still a well-formed file.
    let closed = list.close();
    let exit = outcome?;
    closed?;
    Ok(exit)
}

/// Stdout, with the style's opening in place of the first separator.
struct List {
    style: Style,
    begun: bool,
}

impl List {
    fn close(&mut self) -> io::Result<()> {
        if self.begun {
            io::stdout().write_all(self.style.closing().as_bytes())?;
        }
        self.flush()
    }
}

impl Write for List {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let mut skip = 0;
        if !self.begun && !text.is_empty() {
            io::stdout().write_all(self.style.opening().as_bytes())?;
            (self.begun, skip) = (true, self.style.separator().len());
        }
        io::stdout().write_all(&text[skip..])?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
