//! The options that say which solver is under test.

use std::path::PathBuf;
use std::time::Duration;

use super::exit::Result;
use super::options::{parse_count, parse_time};
use super::signals::Interrupt;
use crate::grid::Rules;
use crate::stress::judge::{DEFAULT_MAX_TIMEOUTS, Engine, SolverSpec};
use crate::stress::subject::external::{Config, External, Preset, Transport};

#[derive(clap::Args, Clone, Debug)]
#[command(group = clap::ArgGroup::new("external").multiple(true).conflicts_with_all(["engine", "max_loops"]))]
pub(super) struct SolverArgs {
    /// Test this command, which reads a grid line and prints an answer line
    #[arg(long, value_name = "COMMAND", group = "external", help_heading = "Solver")]
    solver: Option<String>,
    /// A TOML file that maps another program's output onto answers
    #[arg(long, value_name = "FILE", group = "external", help_heading = "Solver")]
    solver_config: Option<PathBuf>,
    /// Test a well-known program, with a built-in config
    #[arg(
        long,
        value_enum,
        group = "external",
        conflicts_with = "solver_config",
        help_heading = "Solver"
    )]
    preset: Option<Preset>,
    /// How grids reach the command [default: line, or spawn if it holds {grid}]
    #[arg(long, value_enum, requires = "external", help_heading = "Solver")]
    transport: Option<Transport>,
    /// How long the command may take for one answer [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time, requires = "external", help_heading = "Solver")]
    timeout: Option<Duration>,
    /// Test one of Ninefold's own solvers [default: fast]
    #[arg(long, value_enum, help_heading = "Solver")]
    engine: Option<Engine>,
    /// Make that engine give up past this many loops
    #[arg(long, value_name = "N", value_parser = parse_count, help_heading = "Solver")]
    max_loops: Option<u64>,
}

#[derive(clap::Args, Clone, Copy, Debug)]
pub(super) struct PatienceArgs {
    /// After a quarter of this many timeouts, skip cases like those; after all, skip every case
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = DEFAULT_MAX_TIMEOUTS, requires = "external", help_heading = "Solver")]
    pub(super) max_timeouts: u64,
}

impl SolverArgs {
    /// The solver named. This runs nothing.
    pub(super) fn spec(&self) -> Result<SolverSpec> {
        let config = match (&self.solver_config, self.preset, &self.solver) {
            (Some(path), ..) => Config::load(path)?,
            (_, Some(preset), _) => Config::preset(preset),
            (.., Some(_)) => Config::default(),
            _ => {
                let engine = self.engine.unwrap_or_default();
                return Ok(SolverSpec::Builtin { engine, max_loops: self.max_loops });
            }
        };
        let external = External::new(self.solver.clone(), self.transport, self.timeout, config)?;
        Ok(SolverSpec::External(Box::new(external)))
    }

    /// The solver named, once it has passed [`SolverSpec::probe`].
    pub(super) fn probed_spec(&self, rules: Rules, interrupt: &Interrupt) -> Result<SolverSpec> {
        let mut spec = self.spec()?;
        spec.probe(rules, interrupt.flag())?;
        Ok(spec)
    }

    /// Whether any option names a solver.
    pub(super) fn is_given(&self) -> bool {
        let Self { solver, solver_config, preset, engine, max_loops, .. } = self;
        let external = solver.is_some() || solver_config.is_some() || preset.is_some();
        external || engine.is_some() || max_loops.is_some()
    }
}
