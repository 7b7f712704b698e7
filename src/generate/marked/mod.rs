//! The recipes for jigsaw, killer and pencilmark puzzles, frozen like all others.
//!
//! Each starts from a puzzle that states every cell, and loosens it: by taking givens away, by
//! joining cages, or by putting candidates back.

mod cages;
mod edits;
mod families;
mod loosen;
mod regions;
