//! Where the page's puzzles come from: pasted text, case ids and the generator.

use serde::Deserialize;
use serde_json::{Value, json};

use super::pasted;
use super::refusal::Refusal;
use crate::analyze::{Analyzer, Demand, Difficulty};
use crate::generate::{CaseId, Family, Generator, Symmetry};
use crate::grid::Rules;
use crate::support::rng::Seed;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Text {
    text: String,
}

pub(super) fn read(Text { text }: Text, _: &mut Analyzer) -> Result<Value, Refusal> {
    let grids = pasted::grids(&text)?;
    let grid = grids.first().ok_or_else(|| Refusal::unfit("the text holds no puzzle"))?;
    Ok(json!({"grid": grid, "count": grids.len()}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    difficulty: Difficulty,
    seed: Option<AnySeed>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a seed is a string, or a whole number from 0 to 2^64 - 1")]
enum AnySeed {
    Number(u64),
    Text(Seed),
}

/// The first puzzle that `ninefold generate --difficulty` prints for the seed.
pub(super) fn generate(order: Order, analyzer: &mut Analyzer) -> Result<Value, Refusal> {
    let seed = match order.seed {
        Some(AnySeed::Number(number)) => number,
        Some(AnySeed::Text(seed)) => seed.number(),
        None => Seed::fresh().number(),
    };
    let mut id =
        CaseId { rules: Rules::CLASSIC, family: Family::Minimal(Symmetry::None), seed, index: 0 };
    let demand = Demand::new(None, Some(order.difficulty), None).map_err(Refusal::unfit)?;
    let mut generator = Generator::default();
    loop {
        let grid = generator.case(&id).map_err(Refusal::unfit)?.grid;
        if demand.gap(&grid).is_none() {
            return Ok(json!({"grid": grid, "case": id}));
        }
        analyzer.check_time()?;
        id.index += 1;
    }
}
