//! The tests that need other programs: `python3` with pytest, `node`, `cc` and `qqwing`.
//! They run only by name: `cargo test --test programs`.

#![cfg(unix)]

mod audit;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod functions;
mod readme;
