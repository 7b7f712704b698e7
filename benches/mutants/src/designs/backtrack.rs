//! Backtracking on the cell with the fewest candidates, with a queue of singles and an undo trail.

use super::Design;
use crate::fault::{Probe, Site, sites};
use crate::grid::{ALL_DIGITS, Answer, Digits, Grid, PEERS, clues, ones};

sites! {
    /// One pair of peers is left out when the givens are checked.
    GivenPair: Table, Drawn(1620, 8);
    /// One entry of the peer table is missing when a digit is placed.
    Peer: Table, Drawn(1620, 4);
    /// The givens' check stops short of the last cell, for one digit.
    LastGiven: Bound, Drawn(9, 2);
    /// The search turns back at a depth.
    Depth: Limit, Over(&[40, 48, 50, 52, 54]);
    /// The undo trail is an array.
    Trail: Limit, Over(&[512, 600, 640]);
    /// So is the queue of singles.
    Queue: Limit, Over(&[16, 24, 32, 40]);
    /// The search stops after some nodes, and says what it has.
    Nodes: Limit, Over(&[2000, 8191, 16383]);
    /// The same, once it has one solution.
    NodesAfterFirst: SecondSolution, Over(&[255, 1000, 4095]);
    /// After one solution it goes back only so many levels.
    LevelsBack: SecondSolution, Over(&[6, 8, 10, 12, 16]);
    /// A guess undoes only so many removals.
    UndoLength: Undo, Over(&[127, 160, 200]);
    /// The last removal of a failed guess stays, at one depth.
    UndoAtDepth: Undo, Drawn(30, 5);
    /// In a cell with some number of candidates, the last is not tried.
    LastCandidate: Bound, Drawn(4, 4);
    /// One entry of the table of bit counts is 1.
    BitCount: Table, Drawn(512, 5);
    /// Once a solution is known, a cell with over two candidates is not searched further.
    WideAfterFirst: SecondSolution, One;
    /// The queue keeps the singles of a grid that failed while it was loaded.
    StaleQueue: State, One;
    /// Failures in a row are counted in a small number, and end the search.
    Failures: Limit, Over(&[1023, 4095]);
    /// The first solution of the last grid is tried first, and only some givens are compared.
    StaleSolution: State, Drawn(81, 3);
}

#[derive(Clone, Default, PartialEq)]
pub struct Backtrack {
    unfinished_singles: Vec<usize>,
    last_solution: Option<Grid>,
}

struct Search<'a> {
    probe: &'a mut Probe,
    values: Grid,
    candidates: [Digits; 81],
    /// Cells with the candidates that they had.
    trail: Vec<(usize, Digits)>,
    singles: Vec<usize>,
    found: Vec<Grid>,
    nodes: usize,
    failures: usize,
    /// The node count and the depth at the first solution.
    first: Option<(usize, usize)>,
}

impl Design for Backtrack {
    const NAME: &str = "backtrack";
    const SITES: &[Site] = SITES;
    const MOST_NODES: usize = 20_000;

    fn solve(&mut self, puzzle: &Grid, probe: &mut Probe) -> Answer {
        let stale = std::mem::take(&mut self.unfinished_singles);
        if has_clash(puzzle, probe) {
            return Answer::default();
        }
        let mut search = Search {
            probe,
            values: *puzzle,
            candidates: [ALL_DIGITS; 81],
            trail: Vec::new(),
            singles: Vec::new(),
            found: Vec::new(),
            nodes: 0,
            failures: 0,
            first: None,
        };
        let loaded = clues(puzzle).all(|(cell, value)| search.place(cell, value));
        if !stale.is_empty() && search.probe.is_on(At::StaleQueue) {
            search.singles.extend(stale);
        }
        if loaded && search.place_singles() {
            search.guess(0);
        } else {
            self.unfinished_singles = search.singles;
        }
        if let Some(last) = self.last_solution.filter(|_| search.found.is_empty()) {
            let mut differing = clues(puzzle).filter(|&(cell, value)| last[cell] != value);
            if let (Some((cell, _)), None) = (differing.next(), differing.next())
                && search.probe.hits(At::StaleSolution, cell)
            {
                search.found.push(last);
            }
        }
        self.last_solution = search.found.first().copied();
        Answer::of(search.found)
    }
}

fn has_clash(puzzle: &Grid, probe: &mut Probe) -> bool {
    clues(puzzle).any(|(cell, value)| {
        let equal = |&(_, &peer): &(usize, &usize)| peer < cell && puzzle[peer] == value;
        PEERS[cell].iter().enumerate().filter(equal).any(|(entry, _)| {
            let is_skipped = cell == 80 && probe.hits(At::LastGiven, usize::from(value) - 1);
            !is_skipped && !probe.hits(At::GivenPair, 20 * cell + entry)
        })
    })
}

impl Search<'_> {
    /// Returns `false` if a cell is left without a candidate.
    fn place(&mut self, cell: usize, value: u8) -> bool {
        let digit: Digits = 1 << (value - 1);
        self.values[cell] = value;
        self.trail.push((cell, self.candidates[cell]));
        for (entry, &peer) in PEERS[cell].iter().enumerate() {
            let before = self.candidates[peer];
            if self.values[peer] != 0
                || before & digit == 0
                || self.probe.hits(At::Peer, 20 * cell + entry)
            {
                continue;
            }
            let left = before ^ digit;
            self.trail.push((peer, before));
            self.candidates[peer] = left;
            if left == 0 {
                return false;
            }
            if left.is_power_of_two() || self.probe.hits(At::BitCount, left.into()) {
                self.singles.push(peer);
            }
        }
        self.probe.fits(At::Trail, self.trail.len());
        self.probe.fits(At::Queue, self.singles.len());
        true
    }

    fn place_singles(&mut self) -> bool {
        while let Some(cell) = self.singles.pop() {
            let value = self.candidates[cell].trailing_zeros() as u8 + 1;
            if self.values[cell] == 0 && !self.place(cell, value) {
                return false;
            }
        }
        true
    }

    fn is_over(&mut self, depth: usize) -> bool {
        self.found.len() > 1
            || self.probe.over(At::Nodes, self.nodes)
            || self.probe.over(At::Failures, self.failures)
            || self.first.is_some_and(|(nodes, first_depth)| {
                self.probe.over(At::NodesAfterFirst, self.nodes - nodes)
                    || self.probe.over(At::LevelsBack, first_depth.saturating_sub(depth))
            })
    }

    fn guess(&mut self, depth: usize) {
        let blanks = (0..81).filter(|&cell| self.values[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| self.candidates[cell].count_ones()) else {
            self.first.get_or_insert((self.nodes, depth));
            self.failures = 0;
            return self.found.push(self.values);
        };
        let width = self.candidates[cell].count_ones() as usize;
        for (tried, digit) in ones(self.candidates[cell]).enumerate() {
            self.nodes += 1;
            let is_last = tried + 1 == width;
            if self.is_over(depth)
                || !self.probe.may_go_on()
                || self.probe.over(At::Depth, depth)
                || (is_last && width > 2 && self.probe.hits(At::LastCandidate, width - 3))
                || (self.first.is_some() && tried > 1 && self.probe.is_on(At::WideAfterFirst))
            {
                return;
            }
            let mark = self.trail.len();
            self.singles.clear();
            if self.place(cell, digit as u8 + 1) && self.place_singles() {
                self.guess(depth + 1);
            } else {
                self.failures += 1;
            }
            self.undo(mark, depth);
        }
    }

    fn undo(&mut self, mark: usize, depth: usize) {
        let length = self.trail.len() - mark;
        for (undone, (cell, before)) in self.trail.drain(mark..).rev().enumerate() {
            self.values[cell] = 0;
            let is_lost = (undone + 2 == length && self.probe.hits(At::UndoAtDepth, depth))
                || (self.found.len() < 2 && self.probe.over(At::UndoLength, undone));
            if !is_lost {
                self.candidates[cell] = before;
            }
        }
    }
}
