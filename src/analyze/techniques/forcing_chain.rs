//! Every digit of a cell, or every place of a digit in a house, rules out the same candidate.

use crate::analyze::board::Board;
use crate::analyze::candidate::{CANDIDATES, Candidate};
use crate::analyze::geometry::Choice;
use crate::analyze::implications::{Implications, Scope};
use crate::analyze::rating::Rating;
use crate::analyze::sets::Candidates;
use crate::analyze::step::Step;
use crate::analyze::words;

pub(super) fn find(board: &Board) -> Option<Step> {
    let mut implications = Implications::new(board, Scope::AllDigits);
    // Links work both ways: a target that rules out every option of a choice is ruled out by each.
    let mut best: Option<(usize, Choice, Candidate)> = None;
    let mut links_to = [0; CANDIDATES];
    for target in board.live.iter() {
        let (mut spared, mut left) = (board.live, board.options);
        for (truth, links) in implications.truths(target) {
            if best.is_some_and(|(nodes, ..)| 2 * links + 6 >= nodes) {
                break;
            }
            let struck: Candidates = *truth.rivals() & spared;
            spared = spared - struck;
            for option in struck.iter() {
                links_to[option.index()] = links;
                for (choice, slot) in option.choices() {
                    left[choice.index()].0 &= !(1 << slot);
                    if left[choice.index()].0 == 0 {
                        let nodes =
                            board.options(choice).map(|o| 2 * links_to[o.index()] + 2).sum();
                        if best.is_none_or(|(fewest, ..)| nodes < fewest) {
                            best = Some((nodes, choice, target));
                        }
                    }
                }
            }
        }
    }
    let (nodes, choice, target) = best?;
    let chains = board.options(choice).map(|option| implications.chain(option, target, usize::MAX));
    let chains: Vec<_> = chains.collect::<Option<_>>()?;
    let technique =
        if choice.house().is_some() { "house-forcing-chain" } else { "cell-forcing-chain" };
    let told = chains.clone();
    let step = Step::removing(technique, Rating(80).with_length(nodes), [target], move || {
        let cases: Vec<_> = told.iter().map(|chain| words::chain(chain, true)).collect();
        format!(
            "Every option for {} ends the same way: {}.",
            words::choice(choice),
            cases.join("; ")
        )
    })?;
    Some(chains.iter().fold(step, |step, chain| step.along(chain, false)).within(choice.cells()))
}
