//! A chain of strong and weak links by turns: one of its two ends is true.

use crate::analyze::board::Board;
use crate::analyze::candidate::Candidate;
use crate::analyze::geometry::digits;
use crate::analyze::implications::{Implications, Scope};
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;
use crate::analyze::words;

pub(super) fn on_one_digit(board: &Board) -> Option<Step> {
    let (mut implications, base) = (Implications::new(board, Scope::OneDigit), Rating(66));
    let round_trips = digits().filter_map(|digit| {
        let targets = board.places(digit).holding(digit);
        board.search_digit(digit, base, || shortest(&mut implications, targets))
    });
    explain(board, &round_trips.min_by_key(Vec::len)?, "x-chain", base)
}

pub(super) fn find(board: &Board) -> Option<Step> {
    let round_trip = shortest(&mut Implications::new(board, Scope::AllDigits), board.live.iter())?;
    explain(board, &round_trip, "alternating-chain", Rating(70))
}

/// The shortest chain by which one of the `targets` rules itself out.
fn shortest(
    implications: &mut Implications,
    targets: impl Iterator<Item = Candidate>,
) -> Option<Vec<Candidate>> {
    targets.fold(None, |best, target| {
        // Such a chain has two nodes more than twice its strong links.
        let most_links = best.as_ref().map_or(usize::MAX, |best| best.len() / 2 - 2);
        implications.chain(target, target, most_links).or(best)
    })
}

fn explain(
    board: &Board,
    round_trip: &[Candidate],
    technique: &'static str,
    base: Rating,
) -> Option<Step> {
    let chain = round_trip[1..round_trip.len() - 1].to_vec();
    let (first, last, told) = (*chain.first()?, *chain.last()?, chain.clone());
    let targets = board.live & *first.rivals() & *last.rivals();
    let step = Step::removing(
        technique,
        base.with_length(round_trip.len()),
        targets.iter(),
        move || {
            let chain = words::chain(&told, false);
            if first == last {
                return format!("Follow the chain {chain}. It undoes its own start, so {first}.");
            }
            format!(
                "Follow the chain {chain}. So {first} or {last}, and whatever clashes with both is false."
            )
        },
    )?;
    Some(step.along(&chain, true))
}
