//! What a program under test is asked to do, and what makes its answer right. Each task has one
//! file that implements [`TaskRules`](rules::TaskRules).

mod claim;
mod classify;
#[cfg(feature = "cli")]
mod count;
#[cfg(feature = "cli")]
mod fit;
mod kind;
mod mistake;
mod rules;
#[cfg(feature = "cli")]
mod steps;
#[cfg(feature = "cli")]
mod validate;
#[cfg(feature = "cli")]
mod verdict_line;

#[cfg(feature = "cli")]
pub(crate) use claim::Strength;
pub(crate) use claim::{Claim, Unreadable};
pub(crate) use classify::mistake_in;
pub(crate) use kind::Task;
pub(crate) use mistake::{Flaw, Mistake};
pub(crate) use rules::{Judgement, Truth};
#[cfg(feature = "cli")]
pub(crate) use verdict_line::{Meaning, verdict_of};
