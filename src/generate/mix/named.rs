//! The mixes that `--mix` names. Each is frozen, because users rely on a name and a seed alone.

use std::fmt;
use std::str::FromStr;

use crate::generate::Family;
use crate::grid::Rules;
use crate::support::text::ParseError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MixName {
    V1,
    Easy,
    Published,
    Adversarial,
}

/// Families as case ids write them, each with its number of cases in one cycle of the mix.
type Shares = &'static [(&'static str, usize)];

const V1: Shares = &[
    ("minimal", 10),
    ("seventeen", 7),
    ("ambiguous", 6),
    ("contradicted", 6),
    ("sparse", 8),
    ("duplicate", 4),
    ("clues", 3),
    ("dead-end", 3),
    ("edge", 2),
    ("hard", 1),
];

const EASY: Shares = &[
    ("easy-unique", 3),
    ("easy-ambiguous", 2),
    ("easy-unsolvable", 1),
    ("easy-clash", 3),
    ("full", 1),
];

const PUBLISHED: Shares = &[("minimal.rot180", 3), ("minimal", 3), ("seventeen", 2)];

const ADVERSARIAL: Shares = &[
    ("sparse", 2),
    ("dead-end", 2),
    ("hard", 2),
    ("duplicate", 1),
    ("contradicted", 1),
    ("ambiguous", 1),
    ("edge", 1),
];

impl MixName {
    pub(crate) const ALL: [Self; 4] = [Self::V1, Self::Easy, Self::Published, Self::Adversarial];

    const fn definition(self) -> (&'static str, Shares) {
        match self {
            Self::V1 => ("v1", V1),
            Self::Easy => ("easy", EASY),
            Self::Published => ("published", PUBLISHED),
            Self::Adversarial => ("adversarial", ADVERSARIAL),
        }
    }

    /// One cycle of the mix. Families take turns until their shares run out, so that each is among
    /// the first cases. Those that the rules do not have are left out.
    pub(super) fn families(self, rules: Rules) -> Vec<Family> {
        let (_, shares) = self.definition();
        let parse = |&(text, share)| Some((Family::parse(rules, text).ok()?, share));
        let shares: Vec<(Family, usize)> = shares.iter().filter_map(parse).collect();
        let rounds = 0..shares.iter().map(|&(_, share)| share).max().unwrap_or(0);
        let turns = rounds.flat_map(|round| shares.iter().filter(move |(_, share)| *share > round));
        turns.map(|(family, _)| family.clone()).collect()
    }
}

impl fmt::Display for MixName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.definition().0)
    }
}

impl FromStr for MixName {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of("mix", &Self::ALL, text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classic_rules_have_every_family_of_every_mix() {
        for name in MixName::ALL {
            let total: usize = name.definition().1.iter().map(|&(_, share)| share).sum();
            assert_eq!(name.families(Rules::CLASSIC).len(), total, "{name}");
        }
    }
}
