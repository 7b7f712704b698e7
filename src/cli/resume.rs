//! `ninefold resume`

use std::path::PathBuf;

use super::exit::Result;
use super::options::ThreadArgs;
use super::run_folder::{self, OutputArgs};
use crate::stress::judge::SolverSpec;
use crate::stress::run::{RunFolder, Status};
use crate::support::stored::InFile;

/// Continue a stopped or killed run, or print the summary of a finished one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold resume night
  ninefold resume night --json")]
pub(super) struct Args {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where the solver's command runs [default: where the run began]
    #[arg(long, value_name = "DIR")]
    solver_dir: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub(super) fn run(args: Args) -> Result {
    run_folder::interruptible(|interrupt| {
        let mut folder = RunFolder::open(&args.folder)?;
        if let Some(directory) = &args.solver_dir {
            let SolverSpec::External(external) = &mut folder.plan.solver else {
                return Err("--solver-dir is for a run of another program".into());
            };
            external.directory = directory.canonicalize().in_file(directory)?;
        }
        if folder.state.status == Status::Unfinished {
            folder.plan.solver.probe(folder.plan.mix.rules(), interrupt.flag())?;
        }
        run_folder::finish(folder, args.threads, interrupt, args.output)
    })
}
