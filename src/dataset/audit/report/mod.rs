//! An audit's results, as text, JSON, HTML and JUnit. Their sentences are made in `words`.

pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod junit;
mod library;
mod summary;
pub(crate) mod text;
mod words;

pub use library::{AuditReport, Problem};
