//! Ratings on Sudoku Explainer's scale, and the bands that name them.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};

/// In tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rating(pub(super) u8);

impl Rating {
    /// Adds a tenth for each of 4, 6, 8, 12, 16, 24, ... that a chain's inner nodes exceed.
    pub(super) fn with_length(self, nodes: usize) -> Self {
        let limits = (1..24).flat_map(|power| [2_usize << power, 3 << power]);
        Self(self.0 + limits.take_while(|limit| nodes > limit + 2).count() as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / 10.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difficulty {
    /// Rated 1.0 to 1.4: hidden singles in boxes
    Easy,
    /// 1.5 to 2.4: any single
    Medium,
    /// 2.5 to 4.9: subsets, small fish and wings
    Hard,
    /// 5.0 and over: large patterns and chains
    Diabolical,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    fn band(self) -> RangeInclusive<Rating> {
        let (low, high) = [(10, 14), (15, 24), (25, 49), (50, u8::MAX)][self as usize];
        Rating(low)..=Rating(high)
    }

    /// `None` for a full grid, which takes no step.
    pub(crate) fn of(rating: Rating) -> Option<Self> {
        Self::ALL.into_iter().find(|difficulty| difficulty.band().contains(&rating))
    }

    /// Whether a puzzle whose hardest step so far is `hardest` could still enter or leave the band.
    pub(super) fn is_undecided(self, hardest: Rating) -> bool {
        hardest <= *self.band().end() && Self::of(hardest) != Some(Self::Diabolical)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "diabolical"][*self as usize])
    }
}

/// Counts the cases in a row that lack the difficulty asked for, so that a hopeless search ends.
#[derive(Debug)]
pub(crate) struct MissCounter {
    difficulty: Difficulty,
    misses: u32,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "{most} cases in a row held no unique puzzle rated {0}; choose another family or difficulty",
    most = MissCounter::MOST_MISSES
)]
pub(crate) struct DifficultyNotFound(Difficulty);

impl MissCounter {
    const MOST_MISSES: u32 = 5000;

    pub(crate) const fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, misses: 0 }
    }

    /// Takes whether each case was of the difficulty, in order.
    pub(crate) fn record(&mut self, admitted: bool) -> Result<(), DifficultyNotFound> {
        self.misses = if admitted { 0 } else { self.misses + 1 };
        if self.misses < Self::MOST_MISSES {
            Ok(())
        } else {
            Err(DifficultyNotFound(self.difficulty))
        }
    }
}
