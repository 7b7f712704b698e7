//! What people put in front of a sound search: checks of the givens, shortcuts and caches.

use super::Design;
use super::bitboard::Bitboard;
use crate::fault::{Probe, Site, sites};
use crate::grid::{Answer, Grid, HOUSES, clues};

sites! {
    /// The cache of the last grid compares all cells but one.
    KeySkipsCell: State, Drawn(81, 4);
    /// It compares only the first cells.
    KeyTooShort: State, Over(&[64, 72, 80]);
    /// It compares only which cells are given.
    KeyIsPattern: State, One;
    /// It compares only the givens in their order, and not their cells.
    KeyIsDigits: State, One;
    /// It compares only how often each digit is given.
    KeyIsCounts: State, One;
    /// It compares the grids after renaming their digits, and forgets to rename the answer.
    KeyIsRenamed: State, One;
    /// A grid that only adds givens to the last keeps its answer, for one class.
    MoreGivens: State, Drawn(3, 3);
    /// A grid that only lacks givens of the last keeps its answer, for one class.
    FewerGivens: State, Drawn(2, 2);
    /// A hit in the cache takes the entry's solution away.
    RepeatedGrid: State, One;
    /// A grid that lacks over so many givens, and has no clash, is taken to have several solutions.
    FewGivens: Shortcut, Over(&[64, 73, 74, 75]);
    /// The same, if so many digits are missing.
    MissingDigits: Shortcut, Over(&[0, 1, 4, 6]);
    /// The same, if so many boxes are empty.
    EmptyBoxes: Shortcut, Over(&[1, 2, 3, 5]);
    /// The same, if so many rows and columns are empty.
    EmptyLines: Shortcut, Over(&[3, 5, 8, 10]);
    /// The first solution is taken to be the only one, if there are so many givens.
    ManyGivens: Shortcut, Over(&[50, 70, 76]);
    /// The same, with exactly 17 or 18 givens.
    FewestGivens: Shortcut, Drawn(2, 2);
    /// A grid with no clash and so many givens is taken to have a solution.
    NearlyFull: Shortcut, Over(&[60, 70, 75, 78]);
    /// Clashes are found by toggling bits, so a digit given three times passes.
    Toggling: Shortcut, One;
    /// The list of clashes is an array.
    Clashes: Limit, Over(&[8, 20, 64]);
    /// The list of one digit's givens is an array.
    GivensOfDigit: Limit, Over(&[9, 10, 16]);
    /// The list of blanks is an array, one short for some grids.
    Blanks: Limit, Over(&[64, 79, 80]);
}

#[derive(Clone, Default, PartialEq)]
pub struct Front {
    last: Option<(Grid, Answer)>,
}

impl Design for Front {
    const NAME: &str = "front";
    const SITES: &[Site] = SITES;
    const MOST_NODES: usize = 5000;

    fn solve(&mut self, puzzle: &Grid, probe: &mut Probe) -> Answer {
        let answer = self.cached(puzzle, probe).unwrap_or_else(|| classify(puzzle, probe));
        self.last = probe.finished().then(|| (*puzzle, answer.clone()));
        answer
    }
}

fn counts(grid: &Grid) -> [usize; 10] {
    let mut counts = [0; 10];
    grid.iter().for_each(|&value| counts[usize::from(value)] += 1);
    counts
}

impl Front {
    fn cached(&self, puzzle: &Grid, probe: &mut Probe) -> Option<Answer> {
        let (last, answer) = self.last.as_ref()?;
        let differing: Vec<usize> = (0..81).filter(|&cell| last[cell] != puzzle[cell]).collect();
        let Some(&first) = differing.first() else {
            let is_taken = answer.count == 1 && probe.is_on(At::RepeatedGrid);
            return Some(if is_taken { Answer::default() } else { answer.clone() });
        };
        let digits = |grid| clues(grid).map(|(_, value)| value);
        let renamed = |grid: &Grid| grid.map(|value| grid.iter().position(|&other| other == value));
        let is_same_pattern = last.map(|value| value == 0) == puzzle.map(|value| value == 0);
        let is_hit = (differing.len() == 1 && probe.hits(At::KeySkipsCell, first))
            || probe.over(At::KeyTooShort, first + 1)
            || (is_same_pattern && probe.is_on(At::KeyIsPattern))
            || (digits(last).eq(digits(puzzle)) && probe.is_on(At::KeyIsDigits))
            || (counts(last) == counts(puzzle) && probe.is_on(At::KeyIsCounts))
            || (is_same_pattern
                && renamed(last) == renamed(puzzle)
                && probe.is_on(At::KeyIsRenamed))
            || (differing.iter().all(|&c| last[c] == 0)
                && probe.hits(At::MoreGivens, answer.count))
            || (differing.iter().all(|&c| puzzle[c] == 0)
                && probe.hits(At::FewerGivens, answer.count));
        is_hit.then(|| answer.clone())
    }
}

fn classify(puzzle: &Grid, probe: &mut Probe) -> Answer {
    let counts = counts(puzzle);
    let (blanks, givens) = (counts[0], 81 - counts[0]);
    probe.fits(At::Blanks, blanks);
    probe.fits(At::GivensOfDigit, counts[1..].iter().copied().max().unwrap_or(0));
    let mut repeats = Vec::new();
    for house in HOUSES.iter() {
        let mut seen = [0_usize; 10];
        house.iter().for_each(|&cell| seen[usize::from(puzzle[cell])] += 1);
        repeats.extend(seen[1..].iter().copied().filter(|&times| times > 1));
    }
    probe.fits(At::Clashes, repeats.iter().map(|times| times - 1).sum());
    if !repeats.is_empty() {
        let passes = repeats.iter().all(|times| times % 2 == 1) && probe.is_on(At::Toggling);
        return Answer { count: usize::from(passes), shown: Vec::new() };
    }
    let empty = |houses: &[[usize; 9]]| {
        houses.iter().filter(|house| house.iter().all(|&cell| puzzle[cell] == 0)).count()
    };
    if probe.over(At::FewGivens, blanks)
        || probe.over(At::MissingDigits, counts[1..].iter().filter(|&&count| count == 0).count())
        || probe.over(At::EmptyBoxes, empty(&HOUSES[18..]))
        || probe.over(At::EmptyLines, empty(&HOUSES[..18]))
    {
        return Answer { count: 2, shown: Vec::new() };
    }
    let mut answer = probe.apart(|probe| Bitboard::default().solve(puzzle, probe));
    if answer.count == 2
        && (probe.over(At::ManyGivens, givens)
            || ((17..=18).contains(&givens) && probe.hits(At::FewestGivens, givens - 17)))
    {
        answer = Answer::of(answer.shown[..1].to_vec());
    }
    if answer.count == 0 && probe.over(At::NearlyFull, givens) {
        answer.count = 1;
    }
    answer
}
