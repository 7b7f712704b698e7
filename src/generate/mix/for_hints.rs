//! The cases that hints are tested on.

use super::{Mix, Source};
use crate::generate::Family;
use crate::grid::Rules;

const FAMILIES: [&str; 4] = ["minimal", "seventeen", "minimal.rot180", "clues"];

impl Mix {
    /// Families of unique puzzles, unless others are chosen.
    pub(crate) fn for_hints(rules: Rules) -> Self {
        let families = FAMILIES.iter().filter_map(|name| Family::parse(rules, name).ok());
        Self { rules, sources: vec![Source::Families(families.collect())] }
    }
}
