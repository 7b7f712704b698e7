//! The error of the library's calls.

/// A call that cannot be done: a grid with no rating, a file that cannot be read, a wish that no
/// puzzle meets. The message gives the cause.
///
/// ```
/// let grid: ninefold::Grid = ".".repeat(256).parse()?;
/// let error = grid.canonical().unwrap_err();
/// assert!(error.to_string().contains("only classic 4x4, 6x6 and 9x9"));
/// # Ok::<(), ninefold::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
