//! What two solvers made of one case.

use crate::generate::{CaseId, FamilyName};
use crate::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CostUnit {
    /// The solvers' own `loops=N`
    Loops,
    /// Each case's own time
    Time,
}

#[derive(Clone, Default)]
pub(super) struct Side {
    /// The answer's first word, or what happened instead.
    pub(super) word: String,
    pub(super) is_right: bool,
    pub(super) is_faulty: bool,
    pub(super) loops: Option<u64>,
    /// One time for each round.
    pub(super) nanos: Vec<u64>,
    /// Whether the time has been measured more than once.
    pub(super) is_confirmed: bool,
}

pub(super) struct Measured {
    pub(super) case: CaseId,
    pub(super) family: FamilyName,
    pub(super) grid: Grid,
    pub(super) sides: [Side; 2],
}

impl Measured {
    /// Both costs, if both answers were right. Noise only adds to a time, so the least counts.
    pub(super) fn costs(&self, unit: CostUnit) -> Option<(u64, u64)> {
        let [a, b] = self.sides.each_ref().map(|side| match unit {
            _ if !side.is_right => None,
            CostUnit::Loops => side.loops,
            CostUnit::Time => side.nanos.iter().min().copied(),
        });
        a.zip(b)
    }

    /// Two right answers agree, even if one of them says more.
    pub(super) fn is_disagreement(&self) -> bool {
        let [a, b] = &self.sides;
        a.is_faulty != b.is_faulty || (a.is_faulty && a.word != b.word)
    }
}

impl CostUnit {
    /// Loops if both solvers count them and they differ anywhere, since they have no noise.
    pub(super) fn usual_for(cases: &[Measured]) -> Self {
        let mut pairs = cases.iter().filter_map(|case| case.costs(Self::Loops));
        if pairs.any(|(a, b)| a != b) { Self::Loops } else { Self::Time }
    }
}
