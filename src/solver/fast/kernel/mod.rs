//! The classic 9x9 solver.
//!
//! A cell is a 16-bit lane with one bit per candidate, so one instruction works on every digit.
//! The board is nine vectors, one for each position in a box; the lane says which box:
//!
//! ```text
//!   a lane               a vector: 4 x 4 lanes          the board: cells[i][j] holds row i,
//!                                                       column j of all nine boxes
//!   15    9 8       0           stack 0  1  2  0
//!   0000000 987654321    band 0     | 0  1  2  0'|        [0][0] [0][1] [0][2]   row triads 0
//!                        band 1     | 3  4  5  3'|        [1][0] [1][1] [1][2]   row triads 1
//!                        band 2     | 6  7  8  6'|        [2][0] [2][1] [2][2]   row triads 2
//!                        band 0     | 0' 1' 2' 0'|        column triads 0, 1, 2
//! ```
//!
//! The seven spare lanes (') mirror real ones, so no operation needs a mask. Reasoning within a
//! box is plain logic between vectors, and reasoning between boxes is one lane rotation. A round
//! of inference covers the whole grid with no branch and no table.

/// An array of three, unrolled. A closure would not do: one that is not inlined loses the
/// caller's target features.
macro_rules! three {
    ($index:ident => $value:expr) => {
        [three!($index = 0, $value), three!($index = 1, $value), three!($index = 2, $value)]
    };
    ($index:ident = $at:literal, $value:expr) => {{
        let $index: usize = $at;
        $value
    }};
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod board;
mod branch;
mod lanes;
mod matching;
mod propagate;
mod search;
mod weights;

use std::sync::OnceLock;

pub(crate) use board::Board;
use search::Search;
pub(crate) use search::{Outcome, Query};

/// The instructions that the search runs on. Every path gives the same results.
#[derive(Clone, Copy, Debug)]
pub(super) enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
}

impl Path {
    pub(super) fn best() -> Self {
        static BEST: OnceLock<Path> = OnceLock::new();
        *BEST.get_or_init(|| {
            #[cfg(target_arch = "x86_64")]
            if std::env::var_os("NINEFOLD_SIMD").is_none_or(|choice| choice != "scalar")
                && let Some(detected) = avx2::Detected::new()
            {
                return Self::Avx2(detected);
            }
            Self::Portable
        })
    }
}

/// A search and its working memory.
#[derive(Debug)]
pub(crate) struct Kernel {
    path: Path,
    search: Box<Search>,
}

impl Kernel {
    pub(super) fn new(path: Path) -> Self {
        Self { path, search: Box::default() }
    }

    pub(crate) fn search(&mut self, query: &Query) -> Outcome {
        match self.path {
            Path::Portable => self.search.run::<lanes::Portable>(query),
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(detected) => detected.search(&mut self.search, query),
        }
    }

    /// The first solutions, two at most, of the latest search.
    pub(crate) fn witnesses(&self) -> &[Board] {
        self.search.witnesses()
    }
}
