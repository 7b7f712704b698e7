//! Bivalue universal grave: where every open choice has two options, solutions come in pairs. So
//! one of the candidates that keep the board from that state is true.

use crate::analyze::board::Board;
use crate::analyze::candidate::Candidate;
use crate::analyze::geometry::Choice;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;
use crate::analyze::words::any;

pub(super) fn find(board: &Board) -> Option<Step> {
    let is_extra = |candidate: &Candidate| {
        candidate.choices().iter().all(|&(choice, _)| board.slots(choice).len() > 2)
    };
    let extras: Vec<_> = board.live.iter().filter(is_extra).collect();
    let is_pair_without_extras = |choice: Choice| {
        board.slots(choice).len() == 0
            || board.options(choice).filter(|option| !is_extra(option)).count() == 2
    };
    if extras.is_empty() || !Choice::all().all(is_pair_without_extras) {
        return None;
    }
    let targets = extras.iter().fold(board.live, |targets, extra| targets & *extra.rivals());
    let (rating, named) = (Rating(if extras.len() == 1 { 56 } else { 57 }), extras.clone());
    let step = Step::removing("bug", rating, targets.iter(), move || {
        format!(
            "Unless {}, every blank has two candidates and every digit two places in a house, and solutions come in pairs. This puzzle has only one.",
            any(&named)
        )
    })?;
    Some(step.within(extras.iter().map(|extra| extra.cell()).collect()).resting_on(extras))
}
