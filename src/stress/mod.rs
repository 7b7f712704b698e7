//! Testing a solver: asking it, judging its answers, and reporting the verdict.

pub(crate) mod gate;
pub(crate) mod harness;
pub(crate) mod hunt;
pub(crate) mod judge;
pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod subject;
