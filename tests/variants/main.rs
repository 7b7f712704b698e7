//! Other sizes, and the rules beyond classic, X and Magic X.

#![cfg(feature = "cli")]

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod flawed;
mod puzzles;
mod reading;

const RULES: [&str; 5] = ["windoku", "anti-knight", "jigsaw", "killer", "pencilmark"];
