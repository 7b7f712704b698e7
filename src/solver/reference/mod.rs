//! The reference solver: Knuth's dancing links.
//!
//! It works out its own matrix from the list of constraints, and shares no table or
//! inference with the fast solver, so that the two cannot be wrong in the same way.

mod count;
mod encode;
mod fillings;
mod links;
mod search;
mod tables;

use encode::Encoding;
use links::Links;
use search::Search;
use tables::Tables;

use crate::grid::Grid;
use crate::solver::{Answer, Solver, Verdict};

/// The reference solver, which every other verdict is checked against.
///
/// A loop is one node: the root, and every option tried, forced ones included.
///
/// ```
/// use ninefold::{Class, Dlx, Grid, Solver};
///
/// let clash: Grid = "11..............".parse()?;
/// assert_eq!(Dlx::new().solve(&clash).verdict.class(), Some(Class::None));
/// # Ok::<(), ninefold::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Dlx {
    encoding: Encoding,
    links: Links,
    search: Search,
    max_loops: Option<u64>,
}

impl Dlx {
    /// A solver that gives up after 20 million nodes; under Magic X rules, whose nodes take
    /// far longer, after 100,000.
    pub fn new() -> Self {
        Self {
            encoding: Encoding::default(),
            links: Links::default(),
            search: Search::default(),
            max_loops: None,
        }
    }

    /// Answers [`Verdict::GaveUp`] rather than spend more than `loops` on one grid.
    pub fn with_max_loops(self, loops: u64) -> Self {
        Self { max_loops: Some(loops), ..self }
    }

    fn max_loops_for(&self, tables: &Tables) -> u64 {
        let usual = if tables.longest_option > 16 { 100_000 } else { 20_000_000 };
        self.max_loops.unwrap_or(usual)
    }
}

impl Default for Dlx {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for Dlx {
    fn solve(&mut self, puzzle: &Grid) -> Answer {
        let tables = &*Tables::of(puzzle);
        if !self.encoding.build(puzzle, tables, &mut self.links) {
            return Answer::new(Verdict::None).with_loops(1);
        }
        let max_loops = self.max_loops_for(tables);
        let (mut first, mut second) = (None, None);
        let finished = self.search.run(&mut self.links, max_loops, &mut |options| {
            let solution = Encoding::decode(puzzle, tables, options);
            // A restart may meet the first solution again.
            if *first.get_or_insert(solution) != solution {
                second = Some(solution);
            }
            second.is_some()
        });
        let verdict = match (first, second) {
            _ if !finished => Verdict::GaveUp,
            (None, _) => Verdict::None,
            (_, None) => Verdict::Unique(first),
            _ => Verdict::Multiple(first, second),
        };
        Answer::new(verdict).with_loops(self.search.nodes())
    }
}

#[cfg(test)]
mod tests;
