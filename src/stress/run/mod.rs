//! A stress run: its plan, its workers, its tally and ledger, and the folder that keeps them.

mod counts;
#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
mod folder_files;
mod histogram;
mod ledger;
#[cfg(feature = "cli")]
mod log;
#[cfg(feature = "cli")]
mod merge;
mod plan;
mod regression;
mod retime;
#[cfg(feature = "cli")]
mod row;
mod runner;
mod saturating;
#[cfg(feature = "cli")]
mod saved_grids;
mod shard;
mod state;
mod tally;
mod worker;

pub(crate) use counts::Counts;
#[cfg(feature = "cli")]
pub(crate) use folder::RunFolder;
#[cfg(feature = "cli")]
pub(crate) use folder_files::{FolderError, OwnFolder, REPORT, SUMMARY};
pub(crate) use histogram::Histogram;
pub(crate) use ledger::{Ledger, Outcome, Unchecked};
#[cfg(feature = "cli")]
pub(crate) use merge::merge;
pub(crate) use plan::{DEFAULT_CASES, Plan};
#[cfg(feature = "cli")]
pub(crate) use regression::Regression;
#[cfg(feature = "cli")]
pub(crate) use row::Row;
pub(crate) use runner::{RunOptions, run};
pub(crate) use shard::Shard;
pub(crate) use state::State;
#[cfg(feature = "cli")]
pub(crate) use state::Status;
#[cfg(feature = "cli")]
pub(crate) use tally::Tally;
pub(crate) use tally::Timed;
#[cfg(feature = "cli")]
pub(crate) use worker::RunError;
pub(crate) use worker::case_for;
