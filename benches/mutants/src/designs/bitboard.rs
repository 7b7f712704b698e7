//! One 27-bit board for each digit and band, narrowed through look-up tables.

use std::array;
use std::sync::LazyLock;

use super::Design;
use crate::fault::{Probe, Site, sites};
use crate::grid::{Answer, Grid, clues, ones};

sites! {
    /// One entry of the table from a row to its boxes lacks a box.
    RowToBoxes: Table, Drawn(512, 6);
    /// One entry of the table of triads that a digit can use lacks a triad.
    UsableTriads: Table, Drawn(512, 8);
    /// One entry of the table of locked columns has a column too many.
    LockedColumns: Table, Drawn(512, 6);
    /// The mask that a given clears in its band lacks one cell.
    GivenMask: Table, Drawn(729, 4);
    /// The stack of boards is an array.
    Stack: Limit, Over(&[40, 44, 48, 50]);
    /// Passes over the boards are limited, and what is left after them is taken for a dead end.
    Passes: Limit, Over(&[14, 16, 20, 24]);
    /// The count of guesses wraps, which ends the search.
    Guesses: Limit, Over(&[255, 511, 1023]);
    /// With no cell of two candidates, a guess leaves out the highest digit, at one depth.
    WideGuess: Bound, Drawn(8, 4);
    /// The search for a cell of two candidates misses one cell, and the board counts as solved.
    LastPair: Bound, Drawn(81, 3);
    /// After one solution, only so many more guesses are made.
    GuessesAfterFirst: SecondSolution, Over(&[32, 100, 255, 500]);
    /// Going back from one depth does not restore which cells are open in the last band.
    OpenCells: Undo, Drawn(14, 4);
    /// A second solution is ignored if one band is the same in both.
    SameBand: SecondSolution, Drawn(3, 2);
    /// A second solution is ignored if every digit has moved.
    AllDigitsMoved: SecondSolution, One;
    /// Boards left on the stack by an early exit are searched with the next grid, if it has none.
    StaleStack: State, Over(&[0, 30, 45]);
    /// Singles found in one pass are held in an array.
    Singles: Limit, Over(&[16, 20, 24, 27]);
    /// Only so many boards in a row may fail.
    Backtracks: Limit, Over(&[6, 8, 10, 12]);
}

const BAND: u32 = (1 << 27) - 1;
const ROW: u32 = 0x1ff;
/// The first cell of each row of a band.
const COLUMN: u32 = 1 | 1 << 9 | 1 << 18;

/// For each set of a band's nine triads, those that are in some choice of one a row and box.
static USABLE: LazyLock<[u32; 512]> = LazyLock::new(|| {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let choices = orders.map(|[a, b, c]| 1_u32 << a | 8 << b | 64 << c);
    array::from_fn(|triads| {
        let possible = choices.iter().filter(|&&choice| choice & !triads as u32 == 0);
        possible.flat_map(|&choice| ones(choice)).fold(0, |all, triad| all | 7 << (3 * triad))
    })
});

/// For each set of columns, those that are alone in their stack.
static LOCKED: LazyLock<[u32; 512]> = LazyLock::new(|| {
    let stacks = |columns: usize| [7, 7 << 3, 7 << 6].map(|stack| columns as u32 & stack);
    array::from_fn(|columns| stacks(columns).into_iter().filter(|s| s.is_power_of_two()).sum())
});

#[derive(Clone, Copy, PartialEq)]
struct Board {
    /// The places of digit `d` in band `b`, at `3 * d + b`.
    places: [u32; 27],
    /// The places as they were when they were last narrowed.
    narrowed: [u32; 27],
    open: [u32; 3],
}

#[derive(Clone, Default, PartialEq)]
pub struct Bitboard {
    /// How many boards the last grid left on the stack, and a solution below them.
    left_over: Option<(usize, Grid)>,
}

impl Board {
    fn place(&mut self, band: usize, at: usize, digit: usize) {
        (0..9)
            .filter(|&other| other != digit)
            .for_each(|d| self.places[3 * d + band] &= !(1 << at));
        self.places[3 * digit + band] &= !(ROW << (at / 9 * 9)) | 1 << at;
        self.open[band] &= !(1 << at);
    }

    fn digits(&self, band: usize, at: usize) -> u16 {
        (0..9).map(|digit| ((self.places[3 * digit + band] >> at & 1) as u16) << digit).sum()
    }

    /// Returns `None` if the digit has no place left.
    fn narrow(&mut self, index: usize, probe: &mut Probe) -> Option<()> {
        let (digit, band, mut places) = (index / 3, index % 3, self.places[index]);
        let mut triads = 0;
        for row in 0..3 {
            let cells = places >> (9 * row) & ROW;
            let boxes: u32 = (0..3).map(|b| u32::from(cells >> (3 * b) & 7 != 0) << b).sum();
            let wrong = probe.hits(At::RowToBoxes, cells as usize);
            triads |= (if wrong { boxes & boxes.wrapping_sub(1) } else { boxes }) << (3 * row);
        }
        let mut usable = USABLE[triads as usize];
        if usable != 0 && probe.hits(At::UsableTriads, triads as usize) {
            usable ^= 7 << usable.trailing_zeros();
        }
        places &= usable;
        (places != 0).then_some(())?;
        (self.places[index], self.narrowed[index]) = (places, places);
        let columns = (places | places >> 9 | places >> 18) & ROW;
        let mut locked = LOCKED[columns as usize];
        if probe.hits(At::LockedColumns, columns as usize) {
            locked |= (columns ^ locked) & (columns ^ locked).wrapping_neg();
        }
        [1, 2]
            .map(|step| 3 * digit + (band + step) % 3)
            .into_iter()
            .for_each(|other| self.places[other] &= !(locked * COLUMN));
        for row in [ROW, ROW << 9, ROW << 18].map(|row| row & places) {
            if row.is_power_of_two() && row & self.open[band] != 0 {
                self.place(band, row.trailing_zeros() as usize, digit);
            }
        }
        Some(())
    }

    /// Returns the cells with two candidates, or `None` on a contradiction.
    fn infer(&mut self, probe: &mut Probe) -> Option<[u32; 3]> {
        let mut passes = 0;
        loop {
            passes += 1;
            (!probe.over(At::Passes, passes)).then_some(())?;
            for index in 0..27 {
                if self.places[index] != self.narrowed[index] {
                    self.narrow(index, probe)?;
                }
            }
            let (mut pairs, mut singles) = ([0; 3], 0);
            for (band, pairs) in pairs.iter_mut().enumerate() {
                let (once, twice, thrice) = (0..9)
                    .map(|digit| self.places[3 * digit + band])
                    .fold((0, 0, 0), |(once, twice, thrice), at| {
                        (once | at, twice | once & at, thrice | twice & at)
                    });
                (once == BAND).then_some(())?;
                *pairs = twice & !thrice;
                for at in ones(self.open[band] & !twice) {
                    self.place(band, at, ones(self.digits(band, at)).next()?);
                    singles += 1;
                }
            }
            probe.fits(At::Singles, singles);
            if self.places == self.narrowed {
                return Some(pairs);
            }
        }
    }

    fn grid(&self) -> Grid {
        array::from_fn(|cell| self.digits(cell / 27, cell % 27).trailing_zeros() as u8 + 1)
    }

    /// The cell to guess in, or `None` if the board is solved.
    fn choose(&self, pairs: [u32; 3], probe: &mut Probe) -> Option<usize> {
        let first = |cells: [u32; 3]| (0..3).find_map(|b| Some(27 * b + ones(cells[b]).next()?));
        let is_last = pairs == self.open && pairs.map(u32::count_ones).iter().sum::<u32>() == 4;
        let cell = first(pairs).or_else(|| first(self.open))?;
        (!(is_last && probe.hits(At::LastPair, cell))).then_some(cell)
    }
}

fn is_new(first: &Grid, second: &Grid, probe: &mut Probe) -> bool {
    let is_same = |band: usize| first[27 * band..][..27] == second[27 * band..][..27];
    let moved = (0..81).filter(|&c| first[c] != second[c]).fold(0, |all, c| all | 1 << first[c]);
    !((0..3).any(|band| is_same(band) && probe.hits(At::SameBand, band))
        || (moved == 0x3fe && probe.is_on(At::AllDigitsMoved)))
}

fn load(puzzle: &Grid, probe: &mut Probe) -> Board {
    let mut board = Board { places: [BAND; 27], narrowed: [BAND; 27], open: [BAND; 3] };
    for (cell, value) in clues(puzzle) {
        let (band, at, digit) = (cell / 27, cell % 27, usize::from(value) - 1);
        let before = board.places[3 * digit + band];
        board.place(band, at, digit);
        for spared in ones(before ^ board.places[3 * digit + band]) {
            if probe.hits(At::GivenMask, 9 * cell + spared % 9) {
                board.places[3 * digit + band] |= 1 << spared;
            }
        }
    }
    board
}

impl Design for Bitboard {
    const NAME: &str = "bitboard";
    const SITES: &[Site] = SITES;
    const MOST_NODES: usize = 5000;

    fn solve(&mut self, puzzle: &Grid, probe: &mut Probe) -> Answer {
        let (mut stack, mut found) = (vec![load(puzzle, probe)], Vec::new());
        let (mut guesses, mut guesses_after_first, mut backtracks) = (0, 0, 0);
        while found.len() < 2
            && probe.may_go_on()
            && !probe.over(At::Guesses, guesses)
            && !probe.over(At::GuessesAfterFirst, guesses_after_first)
            && !probe.over(At::Backtracks, backtracks)
            && let Some(mut board) = stack.pop()
        {
            let Some(pairs) = board.infer(probe) else {
                backtracks += 1;
                continue;
            };
            backtracks = 0;
            let Some(cell) = board.choose(pairs, probe) else {
                let solution = board.grid();
                if found.first().is_none_or(|first| is_new(first, &solution, probe)) {
                    found.push(solution);
                }
                continue;
            };
            let (band, at, depth) = (cell / 27, cell % 27, stack.len());
            let (digits, mut rest) = (board.digits(band, at), board);
            let digit = digits.trailing_zeros() as usize % 9;
            board.place(band, at, digit);
            rest.places[3 * digit + band] &= !(1 << at);
            if digits.count_ones() > 2 && probe.hits(At::WideGuess, depth) {
                rest.places[3 * digits.ilog2() as usize + band] &= !(1 << at);
            }
            if band == 2 && probe.hits(At::OpenCells, depth) {
                rest.open[2] = board.open[2];
            }
            stack.extend([rest, board]);
            probe.fits(At::Stack, stack.len());
            (guesses, guesses_after_first) = (guesses + 1, guesses_after_first + found.len());
        }
        let left_over = found.first().map(|&solution| (stack.len(), solution));
        if let Some((boards, solution)) = std::mem::replace(&mut self.left_over, left_over)
            && found.is_empty()
            && guesses > 0
            && probe.over(At::StaleStack, boards)
        {
            found.push(solution);
        }
        Answer::of(found)
    }
}
