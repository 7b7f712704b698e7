//! Making a failure small.
