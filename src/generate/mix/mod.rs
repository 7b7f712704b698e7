//! Which family each case of a run comes from.

use serde::{Deserialize, Serialize};

use super::{CaseId, Family, FamilyName, GenerateError};
use crate::grid::{Grid, Rules};
use crate::support::rng::Rng;
use crate::support::text::ParseError;

/// Cases in every 50 of the default mix. Runs store their mix, but users rely on a seed alone.
const DEFAULT_SHARES: [(FamilyName, usize); 10] = [
    (FamilyName::Minimal, 10),
    (FamilyName::Seventeen, 7),
    (FamilyName::Ambiguous, 6),
    (FamilyName::Contradicted, 6),
    (FamilyName::Sparse, 8),
    (FamilyName::Duplicate, 4),
    (FamilyName::Clues, 3),
    (FamilyName::DeadEnd, 3),
    (FamilyName::Edge, 2),
    (FamilyName::Hard, 1),
];

/// One turn in a mix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// These families, one after another.
    Families(Vec<Family>),
    /// These puzzles in order, and from then on their isomorphs.
    Puzzles(Vec<Grid>),
}

/// Sources that take turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredMix", try_from = "StoredMix")]
pub(crate) struct Mix {
    rules: Rules,
    sources: Vec<Source>,
}

impl Mix {
    pub(crate) fn new(rules: Rules, sources: Vec<Source>) -> Result<Self, GenerateError> {
        let refuse = |reason: &str| Err(GenerateError(reason.into()));
        for source in &sources {
            match source {
                Source::Families(families) if families.is_empty() => {
                    return refuse("no family is given");
                }
                Source::Puzzles(grids) if grids.is_empty() => return refuse("no puzzle is given"),
                Source::Puzzles(grids) if grids.iter().any(|grid| grid.rules() != rules) => {
                    return refuse("one run takes puzzles of one size; these differ");
                }
                Source::Families(families) => {
                    families.iter().try_for_each(|family| family.check(rules))?
                }
                Source::Puzzles(_) => {}
            }
        }
        if sources.is_empty() { refuse("no family is given") } else { Ok(Self { rules, sources }) }
    }

    /// Every family that needs no argument and applies to the rules, each among the first cases.
    pub(crate) fn default_for(rules: Rules) -> Self {
        let rounds = 0..DEFAULT_SHARES[0].1;
        let names = rounds
            .flat_map(|round| DEFAULT_SHARES.into_iter().filter(move |&(_, share)| share > round));
        let families = names.filter_map(|(name, _)| name.with_defaults(rules));
        let families = families.filter(|family| family.check(rules).is_ok()).collect();
        Self { rules, sources: vec![Source::Families(families)] }
    }

    /// The same choice of families under other rules.
    pub(crate) fn under(&self, rules: Rules) -> Result<Self, GenerateError> {
        if *self == Self::default_for(self.rules) {
            Ok(Self::default_for(rules))
        } else {
            Self::new(rules, self.sources.clone())
        }
    }

    pub(crate) const fn rules(&self) -> Rules {
        self.rules
    }

    /// Each distinct family, and each list of puzzles, as a mix of its own.
    pub(crate) fn by_family(&self) -> Vec<Self> {
        let mut parts = Vec::new();
        for source in &self.sources {
            let split = match source {
                Source::Families(families) => {
                    families.iter().map(|family| Source::Families(vec![family.clone()])).collect()
                }
                Source::Puzzles(_) => vec![source.clone()],
            };
            for part in
                split.into_iter().map(|source| Self { rules: self.rules, sources: vec![source] })
            {
                if !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        parts
    }

    /// A random case. Of a list of puzzles, half are the originals.
    pub(crate) fn any_case(&self, rng: &mut Rng) -> CaseId {
        let turns = self.sources.iter().map(|source| match source {
            Source::Families(families) => families.len(),
            Source::Puzzles(grids) => grids.len(),
        });
        let cycle = turns.max().unwrap_or(1) * self.sources.len();
        self.case_id(rng.below(u32::MAX as usize) as u64, rng.below(2 * cycle) as u64)
    }

    pub(crate) fn case_id(&self, seed: u64, index: u64) -> CaseId {
        let (source, round) = take_turn(&self.sources, index);
        let family = match source {
            Source::Families(families) => take_turn(families, round).0.clone(),
            Source::Puzzles(grids) => match take_turn(grids, round) {
                (grid, 0) => Family::File(*grid),
                (grid, _) => Family::FileIsomorph(*grid),
            },
        };
        CaseId { rules: self.rules, family, seed, index }
    }
}

/// Whose turn it is, and how many turns they have had.
fn take_turn<T>(items: &[T], turn: u64) -> (&T, u64) {
    let count = items.len() as u64;
    (&items[(turn % count) as usize], turn / count)
}

#[derive(Serialize, Deserialize)]
struct StoredMix {
    rules: Rules,
    sources: Vec<StoredSource>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredSource {
    Families(Vec<String>),
    Puzzles(Vec<Grid>),
}

impl From<Mix> for StoredMix {
    fn from(Mix { rules, sources }: Mix) -> Self {
        let store = |source| match source {
            Source::Families(families) => {
                StoredSource::Families(families.iter().map(Family::to_string).collect())
            }
            Source::Puzzles(grids) => StoredSource::Puzzles(grids),
        };
        Self { rules, sources: sources.into_iter().map(store).collect() }
    }
}

impl TryFrom<StoredMix> for Mix {
    type Error = ParseError;
    fn try_from(StoredMix { rules, sources }: StoredMix) -> Result<Self, ParseError> {
        let load = |source| match source {
            StoredSource::Families(names) => names
                .iter()
                .map(|name| Family::parse(rules, name))
                .collect::<Result<_, _>>()
                .map(Source::Families),
            StoredSource::Puzzles(grids) => Ok(Source::Puzzles(grids)),
        };
        let sources = sources.into_iter().map(load).collect::<Result<_, _>>()?;
        Self::new(rules, sources).map_err(|GenerateError(cause)| ParseError(cause))
    }
}
