//! The analyzer page and its JSON API.
