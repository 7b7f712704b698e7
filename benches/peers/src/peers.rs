//! The other solvers, each stopping at two solutions.

use std::ffi::c_char;
use std::path::Path;

use libloading::Library;
use sudoku::Sudoku;

use crate::Result;

/// A 9x9 grid line, `.` for a blank.
pub type Line = [u8; 81];

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    None,
    Unique(Line),
    Multiple,
}

pub trait Peer {
    fn name(&self) -> &'static str;
    fn answer(&self, grid: &Line) -> Answer;
}

pub struct SudokuCrate;

impl SudokuCrate {
    pub fn parse(grid: &Line) -> Option<Sudoku> {
        Sudoku::from_bytes(grid.map(|symbol| symbol.saturating_sub(b'0'))).ok()
    }
}

impl Peer for SudokuCrate {
    fn name(&self) -> &'static str {
        "`sudoku` crate"
    }

    fn answer(&self, grid: &Line) -> Answer {
        let mut solutions = [[0; 81]];
        match Self::parse(grid).map_or(0, |puzzle| puzzle.solutions_up_to_buffer(&mut solutions, 2))
        {
            0 => Answer::None,
            1 => Answer::Unique(solutions[0].map(|value| value + b'0')),
            _ => Answer::Multiple,
        }
    }
}

/// Puzzle, solution limit, configuration, solution, guesses; returns the number of solutions.
type TdokuSolve = unsafe extern "C" fn(*const c_char, usize, u32, *mut c_char, *mut usize) -> usize;

pub struct Tdoku {
    solve: TdokuSolve,
    _library: Library,
}

impl Tdoku {
    pub fn load(path: &Path) -> Result<Self> {
        // SAFETY: the user names this file as tdoku, whose initialisers only fill its own tables.
        let library = unsafe { Library::new(path.canonicalize()?) }?;
        // SAFETY: this is the signature in tdoku's header, and the library outlives the pointer.
        let solve = *unsafe { library.get::<TdokuSolve>(b"TdokuSolverDpllTriadSimd") }?;
        Ok(Self { solve, _library: library })
    }
}

impl Peer for Tdoku {
    fn name(&self) -> &'static str {
        "tdoku"
    }

    fn answer(&self, grid: &Line) -> Answer {
        let (mut puzzle, mut solution, mut guesses) = ([0; 128], [0; 81], 0);
        puzzle[..81].copy_from_slice(grid);
        // SAFETY: tdoku reads a zero-terminated grid, and writes 81 bytes and one count.
        let count = unsafe {
            (self.solve)(puzzle.as_ptr().cast(), 2, 1, solution.as_mut_ptr().cast(), &mut guesses)
        };
        match count {
            0 => Answer::None,
            1 => Answer::Unique(solution),
            _ => Answer::Multiple,
        }
    }
}
