//! The last resort: a candidate that fails in every case of a proof by cases. Any false
//! candidate has such a proof, so a unique puzzle always has a next step.

use super::dynamic_chain;
use crate::analyze::board::Board;
use crate::analyze::geometry::Choice;
use crate::analyze::rating::Rating;
use crate::analyze::refutation::Refuter;
use crate::analyze::sets::Candidates;
use crate::analyze::step::Step;

/// Suppositions in one proof; it doubles until some proof fits.
const FIRST_BUDGET: usize = 8;

pub(super) fn find(board: &Board) -> Option<Step> {
    // Removing an option of the narrowest choices brings a placement nearest.
    let width = |choice: Choice| board.slots(choice).len();
    let fewest = Choice::all().map(width).filter(|&width| width > 1).min()?;
    let narrowest = Choice::all().filter(|&choice| width(choice) == fewest);
    let suspects: Candidates = narrowest.flat_map(|choice| board.options(choice)).collect();
    let mut refuter = Refuter::new(board);
    let mut budgets = std::iter::successors(Some(FIRST_BUDGET), |budget| budget.checked_mul(2));
    let proof = budgets.find_map(|mut budget| {
        let shorter_and_shorter = suspects.iter().filter_map(|suspect| {
            let (proof, suppositions) = refuter.refute(suspect, budget)?;
            budget = suppositions - 1;
            Some(proof)
        });
        shorter_and_shorter.last()
    })?;
    dynamic_chain::explain(proof, "nested-forcing-chain", Rating(95))
}
