//! Where the page's puzzles come from: pasted text, case ids and the generator.

use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::Refusal;
use crate::analyze::{Analyzer, AnalyzerError, Demand, Difficulty};
use crate::format::{self, Options};
use crate::generate::{CaseId, Family, Generator, Symmetry};
use crate::grid::{Grid, Rules};
use crate::support::rng::Seed;

/// With these counts, a case of the `clues` family is a search that may take seconds.
const WALKED: std::ops::Range<usize> = 20..23;
/// With a symmetry, it is such a search under this count.
const FEWEST_DUG_SYMMETRIC: usize = 26;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Text {
    text: String,
}

pub(super) fn read(Text { text }: Text, _: &mut Analyzer) -> Result<Value, Refusal> {
    let word = text.trim();
    let version = word.strip_prefix('v').and_then(|rest| rest.split_once('_'));
    let is_id = version.is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    let grids = if is_id && !word.contains(char::is_whitespace) {
        vec![build(&word.parse().map_err(Refusal::unfit)?)?]
    } else {
        format::read_bytes(text.as_bytes(), Options::default()).map_err(Refusal::unfit)?
    };
    let grid = grids.first().ok_or_else(|| Refusal::unfit("the text holds no puzzle"))?;
    require_classic(grid.rules())?;
    Ok(json!({"grid": grid, "count": grids.len()}))
}

fn require_classic(rules: Rules) -> Result<(), AnalyzerError> {
    if rules == Rules::CLASSIC { Ok(()) } else { Err(AnalyzerError::NotClassic(rules)) }
}

fn build(id: &CaseId) -> Result<Grid, Refusal> {
    require_classic(id.rules)?;
    let is_search = match &id.family {
        Family::Pattern(_) => true,
        Family::Clues(range) => range.fewest < WALKED.end && range.most >= WALKED.start,
        Family::SymmetricClues(range, _) => range.most < FEWEST_DUG_SYMMETRIC,
        _ => false,
    };
    if is_search {
        let cause = "this case takes a long search; get its grid from `ninefold replay` instead";
        return Err(Refusal::unfit(cause));
    }
    id.grid().map_err(Refusal::unfit)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    difficulty: Difficulty,
    seed: Option<Seed>,
}

/// The first puzzle that `ninefold generate --difficulty` prints for the seed.
pub(super) fn generate(order: Order, analyzer: &mut Analyzer) -> Result<Value, Refusal> {
    let seed = order.seed.unwrap_or_else(Seed::fresh).number();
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
