//! Which solver is under test, in a form that a run can store.

use std::fmt;
use std::io;

use serde::{Deserialize, Serialize};

use crate::oracle::Dlx;
use crate::solve::FastSolver;
use crate::subject::{InProcess, Subject};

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
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fast => "fast",
            Self::Dlx => "dlx",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SolverSpec {
    Builtin { engine: Engine, max_loops: Option<u64> },
}

impl SolverSpec {
    pub(crate) fn start(&self) -> io::Result<Box<dyn Subject + '_>> {
        let Self::Builtin { engine, max_loops } = *self;
        let max_loops = max_loops.unwrap_or(u64::MAX);
        Ok(match engine {
            Engine::Fast => {
                Box::new(InProcess::new(move || FastSolver::new().with_max_loops(max_loops)))
            }
            Engine::Dlx => Box::new(InProcess::new(move || Dlx::new().with_max_loops(max_loops))),
        })
    }

    /// A command, safe to paste into a shell, that runs `target` on this solver again.
    pub(crate) fn replay_command(&self, target: &str) -> String {
        let words =
            ["ninefold", "replay", target].map(String::from).into_iter().chain(self.flags());
        words.map(|word| shell_word(&word)).collect::<Vec<_>>().join(" ")
    }

    fn flags(&self) -> Vec<String> {
        let Self::Builtin { engine, max_loops } = *self;
        let engine = (engine != Engine::default()).then(|| ["--engine".into(), engine.to_string()]);
        let max_loops = max_loops.map(|loops| ["--max-loops".into(), loops.to_string()]);
        engine.into_iter().chain(max_loops).flatten().collect()
    }
}

impl Default for SolverSpec {
    fn default() -> Self {
        Self::Builtin { engine: Engine::default(), max_loops: None }
    }
}

impl fmt::Display for SolverSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Builtin { engine, .. } = self;
        write!(f, "the {engine} engine")
    }
}

/// Quotes text so that a POSIX shell reads it as one word.
pub(crate) fn shell_word(text: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned()
}
