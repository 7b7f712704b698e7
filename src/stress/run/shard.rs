//! Splitting a run's cases between machines.

use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64;

use crate::support::text::{ParseError, serde_as_text};

const MOST_SHARDS: u64 = 1_000_000;

/// Part `number` of `count`. Its cases have positions 0, 1, 2 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) number: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 0, count: 1 };

    /// The index in the whole run of this shard's case at `position`. Cases are dealt in blocks of
    /// `block_len`, which must reach one solver together.
    ///
    /// Every `count` blocks give one to each shard. The deal starts at a scrambled shard each time,
    /// since a fixed order could hand one shard all the cases of a slow family.
    pub(crate) fn index(self, position: u64, block_len: u64) -> u64 {
        let deal = position / block_len;
        let first = xxh3_64(&deal.to_le_bytes()) % self.count;
        let block = (deal * self.count).saturating_add((first + self.number) % self.count);
        block.saturating_mul(block_len).saturating_add(position % block_len)
    }

    /// How many of the first `cases` are this shard's.
    pub(crate) fn share_of(self, cases: u64, block_len: u64) -> u64 {
        let dealt = cases / block_len / self.count * block_len;
        dealt + cases.saturating_sub(self.index(dealt, block_len)).min(block_len)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if number < count && count <= MOST_SHARDS => {
                Ok(Self { number, count })
            }
            _ => {
                Err(ParseError("a shard is I/N, with I from 0 to N-1 and N up to a million".into()))
            }
        }
    }
}

serde_as_text!(Shard);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_split_the_cases_exactly() {
        let runs = [(0, 3, 1), (2, 5, 1), (100, 1, 1), (1000, 50, 1), (1000, 7, 1), (1010, 7, 25)];
        for (cases, count, block) in runs {
            let shards = (0..count).map(|number| Shard { number, count });
            let mut indices: Vec<u64> = shards
                .flat_map(|shard| {
                    (0..shard.share_of(cases, block)).map(move |at| shard.index(at, block))
                })
                .collect();
            indices.sort_unstable();
            assert_eq!(indices, Vec::from_iter(0..cases));
        }
    }
}
