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
    /// The number of solutions, up to two. This is what is timed.
    fn count(&self, grid: &Line) -> usize;
    fn solution(&self, grid: &Line) -> Line;

    fn answer(&self, grid: &Line) -> Answer {
        match self.count(grid) {
            0 => Answer::None,
            1 => Answer::Unique(self.solution(grid)),
            _ => Answer::Multiple,
        }
    }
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

    fn count(&self, grid: &Line) -> usize {
        Self::parse(grid).map_or(0, |puzzle| puzzle.solutions_count_up_to(2))
    }

    fn solution(&self, grid: &Line) -> Line {
        let solution = Self::parse(grid).and_then(Sudoku::some_solution);
        solution.map_or([0; 81], Sudoku::to_bytes).map(|value| value + b'0')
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

    fn search(&self, grid: &Line, limit: usize) -> (usize, Line) {
        let (mut puzzle, mut solution, mut guesses) = ([0_u8; 128], [0; 81], 0);
        puzzle[..81].copy_from_slice(grid);
        // SAFETY: tdoku reads a zero-terminated grid, and writes at most 81 bytes and one count.
        let count = unsafe {
            (self.solve)(
                puzzle.as_ptr().cast(),
                limit,
                0,
                solution.as_mut_ptr().cast(),
                &mut guesses,
            )
        };
        (count, solution)
    }
}

impl Peer for Tdoku {
    fn name(&self) -> &'static str {
        "tdoku"
    }

    fn count(&self, grid: &Line) -> usize {
        self.search(grid, 2).0
    }

    /// tdoku gives a solution only when asked for just one.
    fn solution(&self, grid: &Line) -> Line {
        self.search(grid, 1).1
    }
}
