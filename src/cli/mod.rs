//! The command line: one file per command, each parsing options, calling the library and printing.
//!
//! This module serves the `ninefold` binary and is not part of the library's API.

mod convert;
mod count;
mod exit;
mod input;
mod options;
mod progress;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "ninefold", version, about, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Convert(convert::Args),
    Count(count::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    exit::code(match Cli::parse().command {
        Command::Solve(args) => solve::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Count(args) => count::run(args),
    })
}
