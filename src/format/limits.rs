//! The limits that keep the reader's memory bounded. `docs/formats.md` states them.

/// Bytes in a line, a CSV record or a JSON string.
pub(super) const MAX_LINE: usize = 1 << 20;
/// Levels of JSON or XML.
pub(super) const MAX_DEPTH: usize = 64;
/// Bytes in an XML document, the only format that is held whole.
pub(super) const MAX_DOCUMENT: usize = 32 << 20;
