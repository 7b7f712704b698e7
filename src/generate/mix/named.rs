//! The mixes that `--mix` names. Each is frozen, because users rely on a name and a seed alone.

use std::fmt;
use std::str::FromStr;

use crate::generate::Family;
use crate::generate::family_name::WALK_LEN;
use crate::grid::{Extras, Rules};
use crate::support::rng::Rng;
use crate::support::text::ParseError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MixName {
    V1,
    Deep,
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

/// Stands for `v1` under the rules that came after it. Their minimal puzzles are slow to check.
const V1_OF_EXTRA_RULES: Shares = &[
    ("needs-rule", 14),
    ("breaks-rule", 8),
    ("minimal", 1),
    ("easy-ambiguous", 6),
    ("sparse", 6),
    ("easy-unsolvable", 4),
    ("duplicate", 3),
    ("clues", 3),
    ("ambiguous", 2),
    ("contradicted", 1),
    ("dead-end", 1),
    ("edge", 1),
];

/// Chosen on the tuning half of the mutation benchmark.
const DEEP: Shares = &[
    ("minimal", 10),
    ("twin", 12),
    ("easy-clash", 6),
    ("sparse", 12),
    ("seventeen", 14),
    ("contradicted", 6),
    ("extreme", 14),
    ("edge", 3),
    ("far-twin", 10),
    ("small-dead-end", 4),
    ("technique", 14),
    ("duplicate", 4),
    ("cyclic", 12),
    ("nearly-full", 5),
    ("ambiguous", 8),
    ("dead-end", 5),
    ("strain", 10),
    ("garbled", 3),
    ("hard", 8),
    ("easy-ambiguous", 5),
    ("lopsided", 4),
    ("easy-unsolvable", 3),
    ("clues", 4),
    ("few-clues", 4),
    ("needs-rule", 10),
    ("breaks-rule", 10),
    ("walk", WALK_LEN as usize),
];

const EASY: Shares = &[
    ("easy-unique", 3),
    ("easy-ambiguous", 2),
    ("easy-unsolvable", 1),
    ("easy-clash", 3),
    ("full", 1),
];

const PUBLISHED: Shares =
    &[("minimal.rot180", 3), ("minimal", 3), ("seventeen", 2), ("technique", 1), ("extreme", 1)];

const ADVERSARIAL: Shares = &[
    ("sparse", 2),
    ("dead-end", 2),
    ("hard", 2),
    ("duplicate", 1),
    ("contradicted", 1),
    ("ambiguous", 1),
    ("edge", 1),
    ("small-dead-end", 1),
    ("few-clues", 1),
    ("breaks-rule", 2),
];

impl MixName {
    pub(crate) const ALL: [Self; 5] =
        [Self::V1, Self::Deep, Self::Easy, Self::Published, Self::Adversarial];

    const fn definition(self) -> (&'static str, Shares) {
        match self {
            Self::V1 => ("v1", V1),
            Self::Deep => ("deep", DEEP),
            Self::Easy => ("easy", EASY),
            Self::Published => ("published", PUBLISHED),
            Self::Adversarial => ("adversarial", ADVERSARIAL),
        }
    }

    /// One cycle of the mix. Families take turns until their shares run out, so that each is among
    /// the first cases. Those that the rules do not have are left out.
    pub(super) fn families(self, rules: Rules) -> Vec<Family> {
        let has_own = self == Self::V1 && rules.extras() == Extras::Other;
        let shares = if has_own { V1_OF_EXTRA_RULES } else { self.definition().1 };
        let parse = |&(text, share)| Some((Family::parse(rules, text).ok()?, share));
        let shares: Vec<(Family, usize)> = shares.iter().filter_map(parse).collect();
        let rounds = 0..shares.iter().map(|&(_, share)| share).max().unwrap_or(0);
        let turns = rounds.flat_map(|round| shares.iter().filter(move |(_, share)| *share > round));
        let (walk, others): (Vec<_>, _) =
            turns.map(|(family, _)| family.clone()).partition(Family::is_walk);
        if walk.is_empty() { others } else { around_walk(others, walk, shares.len()) }
    }
}

/// Gives the walk a block of its own. The families after the `first_round` are shuffled, because
/// what one grid leaves behind in a solver may harm only certain others.
fn around_walk(mut others: Vec<Family>, walk: Vec<Family>, first_round: usize) -> Vec<Family> {
    let block = WALK_LEN as usize;
    others.extend_from_within(..others.len().next_multiple_of(block) - others.len());
    Rng::new(0, 0).shuffle(&mut others[first_round..]);
    let start = first_round.next_multiple_of(block);
    others.splice(start..start, walk);
    others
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
    fn a_block_is_one_whole_walk_or_has_no_step_of_one() {
        for rules in Rules::all() {
            let cycle = MixName::Deep.families(rules);
            let (blocks, rest) = cycle.as_chunks::<{ WALK_LEN as usize }>();
            let steps = blocks.iter().map(|block| block.iter().filter(|f| f.is_walk()).count());
            assert_eq!(Vec::from_iter(steps.filter(|&steps| steps > 0)), [WALK_LEN as usize]);
            assert!(rest.is_empty(), "{rules}");
        }
    }

    #[test]
    fn classic_rules_have_every_family_of_every_mix_but_those_of_extra_rules() {
        for name in MixName::ALL {
            let shares =
                name.definition().1.iter().filter(|(family, _)| !family.ends_with("-rule"));
            let total: usize = shares.map(|&(_, share)| share).sum();
            assert_eq!(name.families(Rules::CLASSIC).len(), total, "{name}");
        }
    }
}
