//! The cases of a mix in order, all of them or only those of one difficulty.

use std::num::NonZeroUsize;

use super::batches::with_batches;
use crate::analyze::{Analyzer, AnalyzerError, Difficulty, DifficultyNotFound, MissCounter};
use crate::generate::{CaseId, Family, GenerateError, Generator, Mix, Source, Symmetry};
use crate::grid::{Grid, Rules};
use crate::stress::run::Shard;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SelectError {
    #[error("--difficulty rates only classic 9x9 puzzles")]
    Unrated,
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Analyze(#[from] AnalyzerError),
    #[error(transparent)]
    NotFound(#[from] DifficultyNotFound),
}

pub(crate) struct Selection {
    mix: Mix,
    difficulty: Option<Difficulty>,
}

type Selected = (CaseId, Grid);

impl Selection {
    /// With a difficulty, minimal puzzles take the place of the default mix.
    pub(crate) fn new(mix: Mix, difficulty: Option<Difficulty>) -> Result<Self, SelectError> {
        let mix = match (difficulty, mix.rules()) {
            (Some(_), rules @ Rules::CLASSIC) if mix == Mix::default_for(rules) => {
                Mix::new(rules, vec![Source::Families(vec![Family::Minimal(Symmetry::None)])])?
            }
            (None, _) | (_, Rules::CLASSIC) => mix,
            _ => return Err(SelectError::Unrated),
        };
        Ok(Self { mix, difficulty })
    }

    /// Shows `visit` the first `count` cases of the shard that qualify, some at a time.
    pub(crate) fn run<E: From<SelectError>>(
        &self,
        (seed, shard): (u64, Shard),
        count: u64,
        threads: NonZeroUsize,
        mut visit: impl FnMut(&[Selected]) -> Result<(), E>,
    ) -> Result<(), E> {
        let new_worker = || {
            let (mut generator, mut analyzer) = Default::default();
            move |positions: &mut Vec<u64>| -> Vec<_> {
                let ids = positions
                    .iter()
                    .map(|&at| self.mix.case_id(seed, shard.index(at, self.mix.block_len())));
                ids.map(|id| self.try_case(id, &mut generator, &mut analyzer)).collect()
            }
        };
        let (mut wanted, mut misses) = (count, self.difficulty.map(MissCounter::new));
        // It fails with `None` when it has enough, since that too ends the walk.
        let mut take = |outcomes: Vec<Result<Option<Selected>, SelectError>>| {
            let mut selected = Vec::with_capacity(outcomes.len());
            let end = outcomes.into_iter().try_for_each(|outcome| {
                let case = outcome.map_err(Some)?;
                if let Some(misses) = &mut misses {
                    misses.record(case.is_some()).map_err(|error| Some(error.into()))?;
                }
                wanted -= u64::from(case.is_some());
                selected.extend(case);
                if wanted == 0 { Err(None) } else { Ok(()) }
            });
            visit(&selected).map_err(Some)?;
            end.map_err(|error| error.map(E::from))
        };
        let last = if self.difficulty.is_some() && count > 0 { u64::MAX } else { count };
        let end = with_batches(threads, new_worker, |batches| {
            (0..last).try_for_each(|position| batches.push(position, &mut take))?;
            batches.finish(&mut take)
        });
        end.err().flatten().map_or(Ok(()), Err)
    }

    fn try_case(
        &self,
        id: CaseId,
        generator: &mut Generator,
        analyzer: &mut Analyzer,
    ) -> Result<Option<Selected>, SelectError> {
        let grid = generator.case(&id)?.grid;
        let qualifies = self.difficulty.map_or(Ok(true), |wanted| analyzer.is_of(wanted, &grid))?;
        Ok(qualifies.then_some((id, grid)))
    }
}
