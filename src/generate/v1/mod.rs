//! The recipes of version 1. They are frozen: a change to any draw changes released case ids.

mod budgeted;
mod dig;
mod families;
mod fill;
mod neighbours;
mod spare;
