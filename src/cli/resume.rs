//! `ninefold resume`

use std::path::PathBuf;

use super::exit::Result;
use super::options::ThreadArgs;
use super::run_folder::{self, OutputArgs};
use crate::campaign::{RunFolder, Status};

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
    run_folder::interruptible(|interrupt| {
        let mut folder = RunFolder::open(&args.folder)?;
        if folder.state.status == Status::Unfinished {
            folder.plan.solver.probe(folder.plan.mix.rules(), interrupt.flag())?;
        }
        run_folder::finish(folder, args.threads, interrupt, args.output)
    })
}
