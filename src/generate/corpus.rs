//! The grids that ship inside the binary.
//!
//! The files are append-only, and the recipe names how many lines of each it reads.

use crate::grid::{Grid, Rules};
use crate::support::rng::Rng;

/// A grid line and its line feed.
const RECORD: usize = 82;

pub(crate) struct Corpus {
    text: &'static [u8],
    pub(crate) len: usize,
}

pub(crate) static SEVENTEEN: Corpus =
    Corpus { text: include_bytes!("../../corpus/seventeen.txt"), len: 10_000 };
pub(crate) static HARD: Corpus = Corpus { text: include_bytes!("../../corpus/hard.txt"), len: 54 };
pub(crate) static EXTREME: Corpus =
    Corpus { text: include_bytes!("../../corpus/extreme.txt"), len: 300 };
pub(crate) static TWINS: Corpus =
    Corpus { text: include_bytes!("../../corpus/twins.txt"), len: 600 };
pub(crate) static TECHNIQUES: Corpus =
    Corpus { text: include_bytes!("../../corpus/techniques.txt"), len: 535 };
pub(crate) static STRAIN: Corpus =
    Corpus { text: include_bytes!("../../corpus/strain.txt"), len: 97 };

impl Corpus {
    pub(crate) fn get(&self, index: usize) -> Grid {
        let line = &self.text[RECORD * index..][..RECORD - 1];
        Grid::from_line(Rules::CLASSIC, line).expect("a test reads every line of the corpus")
    }

    /// For a file that is sorted from the hardest: the earlier of two lines drawn.
    pub(crate) fn pick_early(&self, rng: &mut Rng) -> Grid {
        self.get(rng.below(self.len).min(rng.below(self.len)))
    }

    pub(crate) fn pick(&self, rng: &mut Rng) -> Grid {
        self.get(rng.below(self.len))
    }
}
