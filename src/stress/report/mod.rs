//! Results, as text, JSON, HTML and JUnit. This is where causes and verdicts become sentences.

mod advice;
#[cfg(feature = "cli")]
mod chart;
#[cfg(feature = "cli")]
pub(crate) mod compare;
mod extra_rule;
#[cfg(feature = "cli")]
pub(crate) mod figure;
mod finding;
#[cfg(feature = "cli")]
mod function_test;
#[cfg(feature = "cli")]
pub(crate) mod gate;
#[cfg(feature = "cli")]
pub(crate) mod html;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod levels;
mod marks;
#[cfg(feature = "cli")]
pub(crate) mod replay;
mod run;
mod text;
mod unit_test;
mod words;

pub(crate) use finding::FindingText;
pub(crate) use run::Report;
pub(crate) use words::{counted, grouped};
