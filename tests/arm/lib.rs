//! Ninefold's lowest layers, with their tests.

#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/solver/mod.rs"]
mod solver;
#[path = "../../src/support/mod.rs"]
mod support;

use grid::*;
