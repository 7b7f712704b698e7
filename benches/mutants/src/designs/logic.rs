//! Human techniques as far as they go, then guesses on copies of the board.

use super::Design;
use crate::fault::{Probe, Site, sites};
use crate::grid::{ALL_DIGITS, Answer, Digits, Grid, HOUSES, PEERS, clues, houses_of, ones, sees};

sites! {
    /// A naked triple or quad in one house also strikes from its own last cell.
    NakedSubset: Deduction, Drawn(54, 6);
    /// A hidden pair or triple in one house keeps all but its highest digit.
    HiddenSubset: Deduction, Drawn(54, 6);
    /// A fish of one size, direction and digit also strikes from its own last line.
    Fish: Deduction, Drawn(54, 7);
    /// An XY-wing on one pivot strikes from the cells that see only one of its ends.
    Wing: Deduction, Drawn(81, 4);
    /// Unique rectangles are used, though the grid may have several solutions.
    UniqueRectangle: Deduction, Drawn(9, 3);
    /// So is the rule that a grid of pairs but for one cell is settled by that cell.
    LastTriple: Deduction, One;
    /// Rounds of inference are limited, and a board that is left is taken to have no solution.
    Rounds: Limit, Over(&[20, 25, 30, 40]);
    /// The log of steps beyond singles is an array.
    StepLog: Limit, Over(&[12, 16, 20, 25]);
    /// Only a cell with two candidates is guessed in, once a guess has been made.
    OnlyPairs: Bound, Drawn(12, 4);
    /// The stack of boards is an array.
    Stack: Limit, Over(&[45, 48, 50, 52]);
    /// Guesses that fail are limited.
    WrongGuesses: Limit, Over(&[100, 255, 500, 1000]);
    /// Two solutions are compared only from the first cell to some other.
    Comparison: SecondSolution, Over(&[54, 63, 64, 72]);
    /// The first guess of a solution is taken to be right, if the solution took many guesses.
    FirstGuessKept: SecondSolution, Over(&[3, 5, 7, 9]);
    /// Two solutions are told apart by their differing cells, which are held in an array.
    Differences: SecondSolution, Over(&[32, 48, 54]);
    /// A full grid is checked without one of its houses.
    UncheckedHouse: Bound, Drawn(27, 4);
    /// A full grid is checked by the sums of its houses.
    CheckedBySums: Shortcut, One;
    /// Backtracking from one depth goes back two levels.
    DoublePop: Undo, Drawn(16, 5);
    /// The list of what a technique strikes is an array.
    Strikes: Limit, Over(&[10, 12, 16]);
}

type Board = [Digits; 81];

#[derive(Clone, Default, PartialEq)]
pub struct Logic;

struct Search<'a> {
    probe: &'a mut Probe,
    found: Vec<Grid>,
    wrong_guesses: usize,
    first_depth: usize,
}

impl Design for Logic {
    const NAME: &str = "logic";
    const SITES: &[Site] = SITES;
    const MOST_NODES: usize = 3000;

    fn solve(&mut self, puzzle: &Grid, probe: &mut Probe) -> Answer {
        if !puzzle.contains(&0) {
            return Answer::of(Vec::from_iter(is_valid(puzzle, probe).then_some(*puzzle)));
        }
        let mut board = [ALL_DIGITS; 81];
        clues(puzzle).for_each(|(cell, value)| board[cell] = 1 << (value - 1));
        let mut search = Search { probe, found: Vec::new(), wrong_guesses: 0, first_depth: 0 };
        search.guess(board, 0);
        Answer::of(search.found)
    }
}

fn is_valid(grid: &Grid, probe: &mut Probe) -> bool {
    HOUSES.iter().enumerate().all(|(number, house)| {
        house.iter().fold(0, |seen, &cell| seen | 1 << grid[cell]) == 0x3fe
            || probe.hits(At::UncheckedHouse, number)
            || (house.iter().map(|&c| grid[c]).sum::<u8>() == 45 && probe.is_on(At::CheckedBySums))
    })
}

/// One round of singles. Returns whether it changed anything, or `None` on a contradiction.
fn singles(board: &mut Board) -> Option<bool> {
    let before = *board;
    for house in HOUSES.iter() {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for digits in house.map(|cell| board[cell]) {
            let single = if digits & digits.wrapping_sub(1) == 0 { digits } else { 0 };
            if digits == 0 || placed & single != 0 {
                return None;
            }
            (once, twice, placed) = (once | digits, twice | once & digits, placed | single);
        }
        (once == ALL_DIGITS).then_some(())?;
        for &cell in house {
            let (digits, hidden) = (board[cell], board[cell] & !twice);
            if digits & digits.wrapping_sub(1) != 0 {
                board[cell] = if hidden == 0 { digits & !placed } else { hidden };
            }
        }
    }
    Some(before != *board)
}

/// Finds `size` of the sets that have only `size` members between them, which another set shares.
/// Subsets and fish are all this. Returns the sets and the members.
fn locked(sets: &[u16; 9], size: u32) -> Option<(u16, u16)> {
    fn extend(
        sets: &[u16; 9],
        size: u32,
        from: usize,
        chosen: u16,
        all: u16,
    ) -> Option<(u16, u16)> {
        if chosen.count_ones() == size {
            let is_useful = (0..9).any(|at| chosen >> at & 1 == 0 && sets[at] & all != 0);
            return is_useful.then_some((chosen, all));
        }
        let fits = |&at: &usize| sets[at].count_ones() > 1 && (all | sets[at]).count_ones() <= size;
        let mut next = (from..9).filter(fits);
        next.find_map(|at| extend(sets, size, at + 1, chosen | 1 << at, all | sets[at]))
    }
    extend(sets, size, 0, 0, 0)
}

/// For each digit, its places in a house.
fn places(board: &Board, house: &[usize; 9]) -> [u16; 9] {
    let mut places = [0; 9];
    (0..9).for_each(|at| ones(board[house[at]]).for_each(|digit| places[digit] |= 1 << at));
    places
}

impl Search<'_> {
    /// The candidates that the first technique to apply strikes, as cells and digits.
    fn technique(&mut self, board: &Board) -> Option<Vec<(usize, Digits)>> {
        let places: [[u16; 9]; 27] = std::array::from_fn(|house| places(board, &HOUSES[house]));
        for size in 2..=4 {
            let small = size as usize - 2;
            // The sets that are not chosen; and with a fault, the last chosen one too.
            let others = |chosen: u16, wrong: bool| {
                ones(ALL_DIGITS ^ chosen | u16::from(wrong) << chosen.ilog2())
            };
            for (number, house) in HOUSES.iter().enumerate() {
                if let Some((cells, digits)) = locked(&house.map(|cell| board[cell]), size) {
                    let wrong =
                        size > 2 && self.probe.hits(At::NakedSubset, 27 * (small - 1) + number);
                    return Some(others(cells, wrong).map(|at| (house[at], digits)).collect());
                }
                if size < 4
                    && let Some((digits, cells)) = locked(&places[number], size)
                {
                    let wrong = self.probe.hits(At::HiddenSubset, 27 * small + number);
                    let struck = others(digits, wrong).fold(0, |all, digit| all | 1 << digit);
                    return Some(ones(cells).map(|at| (house[at], struck)).collect());
                }
            }
            for (first, digit) in (0..18).map(|way| (way / 9 * 9, way % 9)) {
                let lines = std::array::from_fn(|line| places[first + line][digit]);
                if let Some((base, cover)) = locked(&lines, size) {
                    let wrong = self.probe.hits(At::Fish, 18 * small + first + digit);
                    let cells = |line: usize| ones(cover).map(move |at| HOUSES[first + line][at]);
                    return Some(
                        others(base, wrong).flat_map(cells).map(|c| (c, 1 << digit)).collect(),
                    );
                }
            }
        }
        self.wing(board).or_else(|| self.uniqueness(board))
    }

    fn wing(&mut self, board: &Board) -> Option<Vec<(usize, Digits)>> {
        let is_pair = |cell: &usize| board[*cell].count_ones() == 2;
        for pivot in (0..81).filter(is_pair) {
            let is_end =
                |end: &usize| is_pair(end) && (board[*end] & board[pivot]).count_ones() == 1;
            let ends = PEERS[pivot].into_iter().filter(is_end);
            for (a, b) in ends.clone().flat_map(|a| ends.clone().map(move |b| (a, b))) {
                let digit = board[a] & board[b];
                let is_target = |&cell: &usize| sees(cell, b) && board[cell] & digit != 0;
                if board[a] ^ board[b] == board[pivot] && PEERS[a].iter().any(is_target) {
                    let wrong = self.probe.hits(At::Wing, pivot);
                    let targets = PEERS[a].into_iter().filter(|c| is_target(c) || wrong && *c != b);
                    return Some(targets.map(|cell| (cell, digit)).collect());
                }
            }
        }
        None
    }

    /// Techniques that a correct solver must not use, because it does not know the grid is unique.
    fn uniqueness(&mut self, board: &Board) -> Option<Vec<(usize, Digits)>> {
        for corner in (0..81).filter(|&cell| board[cell].count_ones() == 2) {
            let ([row, column, block], pair) = (houses_of(corner), board[corner]);
            let twins = |house: usize| {
                HOUSES[house].into_iter().filter(|&c| c != corner && board[c] == pair)
            };
            for (a, b) in twins(row).flat_map(|a| twins(column).map(move |b| (a, b))) {
                let far = a + b - corner;
                if (houses_of(a)[2] == block) != (houses_of(b)[2] == block)
                    && board[far] & pair == pair
                    && board[far] != pair
                    && self.probe.hits(At::UniqueRectangle, block - 18)
                {
                    return Some(vec![(far, pair)]);
                }
            }
        }
        let mut wide = (0..81).filter(|&cell| board[cell].count_ones() > 2);
        let (Some(cell), None) = (wide.next(), wide.next()) else { return None };
        let in_row = places(board, &HOUSES[cell / 9]);
        let digit = ones(board[cell]).find(|&digit| in_row[digit].count_ones() == 3)?;
        self.probe.is_on(At::LastTriple).then(|| vec![(cell, ALL_DIGITS ^ 1 << digit)])
    }

    /// Returns `None` on a contradiction. Techniques are too slow to be worth it after a guess.
    fn infer(&mut self, board: &mut Board, depth: usize) -> Option<()> {
        let (mut rounds, mut steps) = (0, 0);
        loop {
            rounds += 1;
            (!self.probe.over(At::Rounds, rounds)).then_some(())?;
            if singles(board)? {
                continue;
            }
            let Some(strikes) = (depth == 0).then(|| self.technique(board)).flatten() else {
                return Some(());
            };
            steps += 1;
            self.probe.fits(At::StepLog, steps);
            let struck = strikes.iter().map(|&(cell, digits)| (board[cell] & digits).count_ones());
            self.probe.fits(At::Strikes, struck.sum::<u32>() as usize);
            strikes.into_iter().for_each(|(cell, digits)| board[cell] &= !digits);
        }
    }

    /// Returns `false` to make the level above return too.
    fn guess(&mut self, mut board: Board, depth: usize) -> bool {
        self.probe.fits(At::Stack, depth);
        if !self.probe.may_go_on() || self.infer(&mut board, depth).is_none() {
            self.wrong_guesses += 1;
            return true;
        }
        let open = (0..81).filter(|&cell| board[cell].count_ones() > 1);
        let Some(cell) = open.min_by_key(|&cell| board[cell].count_ones()) else {
            self.record(board.map(|digits| digits.trailing_zeros() as u8 + 1), depth);
            return true;
        };
        if board[cell].count_ones() > 2 && depth > 0 && self.probe.hits(At::OnlyPairs, depth - 1) {
            return true;
        }
        for digit in ones(board[cell]) {
            board[cell] = 1 << digit;
            if self.found.len() > 1
                || self.probe.over(At::WrongGuesses, self.wrong_guesses)
                || (depth == 0 && self.probe.over(At::FirstGuessKept, self.first_depth))
                || !self.guess(board, depth + 1)
            {
                return true;
            }
        }
        self.found.len() > 1 || depth == 0 || !self.probe.hits(At::DoublePop, depth - 1)
    }

    fn record(&mut self, solution: Grid, depth: usize) {
        if let Some(first) = self.found.first() {
            let mut differing = (0..81).filter(|&cell| first[cell] != solution[cell]);
            self.probe.fits(At::Differences, differing.clone().count());
            if differing.next().is_some_and(|cell| self.probe.over(At::Comparison, cell + 1)) {
                return;
            }
        }
        self.first_depth = depth;
        self.found.push(solution);
    }
}
