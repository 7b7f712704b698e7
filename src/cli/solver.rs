//! The options that say which solver is under test.

use super::exit::Result;
use super::options::parse_count;
use crate::check::{Engine, SolverSpec};

#[derive(clap::Args, Clone, Debug)]
pub(super) struct SolverArgs {
    /// Test one of Ninefold's own solvers [default: fast]
    #[arg(long, value_enum, help_heading = "Solver")]
    engine: Option<Engine>,
    /// Make that engine give up past this many loops
    #[arg(long, value_name = "N", value_parser = parse_count, help_heading = "Solver")]
    max_loops: Option<u64>,
}

impl SolverArgs {
    pub(super) fn spec(&self) -> Result<SolverSpec> {
        Ok(SolverSpec::Builtin {
            engine: self.engine.unwrap_or_default(),
            max_loops: self.max_loops,
        })
    }
}
