//! `ninefold resume`

use std::path::PathBuf;

use super::exit::Result;
use super::options::ThreadArgs;
use super::run_folder::{self, OutputArgs};
use super::signals::Interrupt;
use crate::campaign::RunFolder;

/// Continue a stopped or killed run, or print the summary of a finished one
#[derive(clap::Args)]
pub(super) struct Args {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub(super) fn run(args: Args) -> Result {
    let interrupt = Interrupt::watch()?;
    run_folder::finish(RunFolder::open(&args.folder)?, args.threads, &interrupt, args.output)
}
