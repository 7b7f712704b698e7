//! `ninefold audit`, on lists and on generators that are shell commands.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
mod generators;
mod lists;
