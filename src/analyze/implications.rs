//! What follows from one candidate by single links, each of which holds on the board as it stands.

use super::board::Board;
use super::candidate::Candidate;
use super::geometry::Choice;
use super::sets::Candidates;

/// Which strong links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    OneDigit,
    AllDigits,
}

/// `truth` holds because node number `parent` rules out `via`.
#[derive(Clone, Copy)]
struct Node {
    truth: Candidate,
    via: Candidate,
    parent: usize,
    strong_links: usize,
}

/// A breadth-first search, so that the first chain to reach a candidate is a shortest one.
pub(super) struct Implications<'a> {
    board: &'a Board,
    scope: Scope,
    /// The candidates that have a strong link, by digit; no others lead anywhere.
    linked: [Candidates; 9],
    nodes: Vec<Node>,
}

impl<'a> Implications<'a> {
    pub(super) fn new(board: &'a Board, scope: Scope) -> Self {
        let mut linked = [Candidates::NONE; 9];
        let pairs = Choice::all().filter(|&choice| Self::is_link(board, scope, choice));
        for candidate in pairs.flat_map(|choice| board.options(choice)) {
            linked[candidate.digit().index()].insert(candidate);
        }
        if scope == Scope::AllDigits {
            linked = [linked.into_iter().fold(Candidates::NONE, |all, some| all | some); 9];
        }
        Self { board, scope, linked, nodes: Vec::with_capacity(128) }
    }

    fn is_link(board: &Board, scope: Scope, choice: Choice) -> bool {
        board.slots(choice).len() == 2 && (scope == Scope::AllDigits || choice.house().is_some())
    }

    /// Supposes `start`, and follows chains of up to `most_links` strong links. Stops at the first
    /// that rules out `goal`, and returns it: true and false candidates by turns, from `start`.
    pub(super) fn chain(
        &mut self,
        start: Candidate,
        goal: Candidate,
        most_links: usize,
    ) -> Option<Vec<Candidate>> {
        let mut at = self.search(start, most_links, |truth| truth.rivals().contains(goal))?;
        let mut chain = vec![goal];
        while at != 0 {
            chain.extend([self.nodes[at].truth, self.nodes[at].via]);
            at = self.nodes[at].parent;
        }
        chain.push(start);
        chain.reverse();
        Some(chain)
    }

    /// Every candidate that `start` makes true, itself first, with the strong links that it takes.
    pub(super) fn truths(&mut self, start: Candidate) -> impl Iterator<Item = (Candidate, usize)> {
        self.search(start, usize::MAX, |_| false);
        self.nodes.iter().map(|node| (node.truth, node.strong_links))
    }

    fn search(
        &mut self,
        start: Candidate,
        most_links: usize,
        is_goal: impl Fn(Candidate) -> bool,
    ) -> Option<usize> {
        self.nodes.clear();
        self.nodes.push(Node { truth: start, via: start, parent: 0, strong_links: 0 });
        if is_goal(start) {
            return Some(0);
        }
        let (mut unvisited, mut known) = (self.linked[start.digit().index()], Candidates::NONE);
        known.insert(start);
        let mut parent = 0;
        while let Some(&node) = self.nodes.get(parent).filter(|node| node.strong_links < most_links)
        {
            for via in (*node.truth.rivals() & unvisited).iter() {
                unvisited.remove(via);
                for (choice, slot) in via.choices() {
                    if !Self::is_link(self.board, self.scope, choice) {
                        continue;
                    }
                    let other = self.board.slots(choice).0 & !(1 << slot);
                    let truth = choice.option(other.trailing_zeros() as usize);
                    if !known.contains(truth) {
                        known.insert(truth);
                        self.nodes.push(Node {
                            truth,
                            via,
                            parent,
                            strong_links: node.strong_links + 1,
                        });
                        if is_goal(truth) {
                            return Some(self.nodes.len() - 1);
                        }
                    }
                }
            }
            parent += 1;
        }
        None
    }
}
