//! A solver under test, which may fail to answer at all.

mod control;
#[cfg(feature = "cli")]
pub(crate) mod external;
mod in_process;
mod interface;
mod reply;
mod spec;
#[cfg(feature = "cli")]
mod start;
mod transcript;
mod trial_grids;

pub(crate) use control::Control;
pub(crate) use in_process::{Claimant, NewSolver};
pub(crate) use interface::{Executor, Subject};
pub(crate) use reply::{Exchange, Failure, NotAsked, Raised, Reply, Response};
#[cfg(feature = "cli")]
pub(crate) use spec::Engine;
pub(crate) use spec::SolverSpec;
#[cfg(feature = "cli")]
pub(crate) use spec::shell_word;
pub(crate) use transcript::{Transcript, printable};
#[cfg(feature = "cli")]
pub(crate) use trial_grids::Scope;
pub(crate) use trial_grids::easy_grids;
