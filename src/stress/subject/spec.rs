//! Which solver is under test, in a form that a run can store.

use std::fmt;
use std::io;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::Finding;
use crate::analyze::LogicSolver;
use crate::grid::{Grid, Rules, Variant};
use crate::solver::Solver;
use crate::solver::fast::FastSolver;
use crate::solver::reference::Dlx;
use crate::stress::subject::external::External;
use crate::stress::subject::{InProcess, Subject};

/// Ninefold's own solvers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Engine {
    /// The bitwise solver
    #[default]
    Fast,
    /// The dancing links reference
    Dlx,
    /// The analyzer's step-by-step techniques
    Logic,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fast => "fast",
            Self::Dlx => "dlx",
            Self::Logic => "logic",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SolverSpec {
    Builtin {
        engine: Engine,
        max_loops: Option<u64>,
    },
    External(Box<External>),
    /// A library user's, which no command can start.
    InProcess,
}

impl SolverSpec {
    pub(crate) const fn is_builtin(&self) -> bool {
        matches!(self, Self::Builtin { .. })
    }

    /// Whether the probe could read none of the solver's answers.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self, Self::External(external) if external.is_unreadable())
    }

    /// Tries an external solver on easy grids, and fails with the cure if it is set up wrongly.
    /// From then on, `start` also waits until the solver is ready to answer.
    pub(crate) fn probe(&mut self, rules: Rules, stop: &AtomicBool) -> io::Result<()> {
        match self {
            Self::External(external) => external.probe(&easy_grids(rules), stop),
            Self::Builtin { engine: Engine::Logic, .. } if rules != Rules::CLASSIC => {
                Err(io::Error::other("the logic engine takes only classic 9x9 grids"))
            }
            Self::Builtin { .. } | Self::InProcess => Ok(()),
        }
    }

    /// Once `stop` is up, a wait for an external solver fails promptly with `Interrupted`.
    pub(crate) fn start<'a>(&'a self, stop: &'a AtomicBool) -> io::Result<Box<dyn Subject + 'a>> {
        let (engine, max_loops) = match self {
            Self::Builtin { engine, max_loops } => (engine, max_loops),
            Self::External(external) => return external.start(stop),
            Self::InProcess => {
                return Err(io::Error::other("this solver is part of another program"));
            }
        };
        let max_loops = max_loops.unwrap_or(u64::MAX);
        Ok(match engine {
            Engine::Fast => {
                Box::new(InProcess::new(move || FastSolver::new().with_max_loops(max_loops)))
            }
            Engine::Logic => {
                Box::new(InProcess::new(move || LogicSolver::new().with_max_loops(max_loops)))
            }
            Engine::Dlx => Box::new(InProcess::new(move || Dlx::new().with_max_loops(max_loops))),
        })
    }

    /// A command, safe to paste into a shell, that runs `target` on this solver again. For a solver
    /// that no command can start, it is just `target`.
    pub(crate) fn replay_command(&self, target: &str) -> String {
        self.replay_with(vec![target.into()]).unwrap_or_else(|| target.into())
    }

    /// The command that shows a finding on its shrunk grid.
    pub(crate) fn replay_finding(&self, finding: &Finding) -> Option<String> {
        let rules = finding.shrunk.rules();
        let mut words = vec![finding.shrunk.to_string()];
        if rules.shape().rows() != rules.shape().columns() {
            words.extend(["--box".into(), rules.shape().to_string()]);
        }
        if rules.variant() != Variant::Classic {
            words.extend(["--rules".into(), rules.variant().to_string()]);
        }
        for same in finding.earlier().chunk_by(Grid::eq) {
            let times = if same.len() > 1 { format!("x{}", same.len()) } else { String::new() };
            words.extend(["--after".into(), format!("{}{times}", same[0])]);
        }
        self.replay_with(words)
    }

    fn replay_with(&self, target: Vec<String>) -> Option<String> {
        let words = target.into_iter().chain(self.flags()?).map(|word| shell_word(&word));
        let command = format!("ninefold replay {}", words.collect::<Vec<_>>().join(" "));
        Some(match self {
            Self::External(external)
                if std::env::current_dir().is_ok_and(|here| here != external.directory) =>
            {
                format!("(cd {} && {command})", shell_word(&external.directory.to_string_lossy()))
            }
            _ => command,
        })
    }

    fn flags(&self) -> Option<Vec<String>> {
        let (engine, max_loops) = match self {
            Self::Builtin { engine, max_loops } => (*engine, *max_loops),
            Self::External(external) => return Some(external.flags()),
            Self::InProcess => return None,
        };
        let engine = (engine != Engine::default()).then(|| ["--engine".into(), engine.to_string()]);
        let max_loops = max_loops.map(|loops| ["--max-loops".into(), loops.to_string()]);
        Some(engine.into_iter().chain(max_loops).flatten().collect())
    }
}

/// Grids with ever more blanks in each row. There are several, as a solver's bug may strike one.
fn easy_grids(rules: Rules) -> Vec<Grid> {
    let verdict = FastSolver::new().solve(&Grid::empty(rules)).verdict;
    let full = *verdict.witnesses().next().expect("every set of rules has a solution");
    let size = rules.size();
    let easy = |step: usize| {
        Grid::from_fn(rules, |cell| {
            let (row, column) = rules.position(cell);
            full.get(cell).filter(|_| (row + column + step) % size > step * size / 5)
        })
    };
    (0..3).map(easy).collect()
}

impl Default for SolverSpec {
    fn default() -> Self {
        Self::Builtin { engine: Engine::default(), max_loops: None }
    }
}

impl fmt::Display for SolverSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin { engine, .. } => write!(f, "the {engine} engine"),
            Self::External(external) => write!(f, "`{}`", external.command),
            Self::InProcess => f.write_str("your solver"),
        }
    }
}

/// Quotes text so that a POSIX shell reads it as one word.
pub(crate) fn shell_word(text: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned()
}
