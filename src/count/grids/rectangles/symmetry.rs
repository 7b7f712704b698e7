//! The three uses of the symmetries that keep a puzzle's givens: on the digits of the diagonals, on
//! the fillings of a frame, and on the corners' stack pairs.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::frame::Turn;
use super::squares::Lines;
use super::states::{Class, OUTER, Pair, States};
use crate::grid::{Cell, Digit, DigitSet, Grid, Rules, Transform};

/// The digits that the corners put on the main diagonal, and on the other.
pub(super) type Diagonals = [DigitSet; 2];

/// A symmetry, as where it sends each cell and digit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Symmetry {
    cells: [Cell; 256],
    /// Whether each digit v becomes 17 - v.
    complements: bool,
}

/// The whole group, in rising order, so the identity is first.
pub(super) static GROUP: LazyLock<Vec<Symmetry>> = LazyLock::new(|| {
    let elements = Transform::symmetries(Rules::MAGIC_X).group.elements();
    BTreeSet::from_iter(elements.iter().map(Symmetry::new)).into_iter().collect()
});

impl Symmetry {
    fn new(transform: &Transform) -> Self {
        let image = |digit: fn(usize) -> usize| {
            let marked = |cell: Cell| Some(Digit::from_index(digit(cell.index())));
            let image = transform.apply(&Grid::from_fn(Rules::MAGIC_X, marked));
            Vec::from_iter(image.clues().map(|(_, digit)| digit.index()))
        };
        let (rows, columns) = (image(|cell| cell / 16), image(|cell| cell % 16));
        let complements = image(|_| 0)[0] != 0;
        let mut cells = from_fn(Cell::from_index);
        for cell in Rules::MAGIC_X.cells() {
            let source = 16 * rows[cell.index()] + columns[cell.index()];
            cells[if complements { 255 - source } else { source }] = cell;
        }
        Self { cells, complements }
    }

    pub(super) fn identity() -> Self {
        Self { cells: from_fn(Cell::from_index), complements: false }
    }

    pub(super) fn then(&self, second: &Self) -> Self {
        Self {
            cells: self.cells.map(|cell| second.cell(cell)),
            complements: self.complements != second.complements,
        }
    }

    /// What this does to the images under `other`.
    pub(super) fn conjugate(&self, other: &Self) -> Self {
        let mut conjugate = self.clone();
        for (from, to) in other.cells.iter().zip(self.cells) {
            conjugate.cells[from.index()] = other.cell(to);
        }
        conjugate
    }

    pub(super) fn cell(&self, cell: Cell) -> Cell {
        self.cells[cell.index()]
    }

    pub(super) fn clue(&self, (cell, digit): (Cell, Digit)) -> (Cell, Digit) {
        (self.cell(cell), self.digit(digit))
    }

    fn digit(&self, digit: Digit) -> Digit {
        if self.complements { Digit::from_index(15 - digit.index()) } else { digit }
    }

    fn digits(&self, digits: DigitSet) -> DigitSet {
        if self.complements { DigitSet(digits.0.reverse_bits()) } else { digits }
    }

    /// Where the cell in a row and a column goes.
    fn image(&self, row: usize, column: usize) -> (usize, usize) {
        let cell = self.cells[16 * row + column].index();
        (cell / 16, cell % 16)
    }

    fn keeps(&self, puzzle: &Grid) -> bool {
        let image = |cell: Cell| puzzle.get(self.cells[cell.index()]);
        puzzle.clues().all(|(cell, digit)| image(cell) == Some(self.digit(digit)))
    }

    fn keeps_corners(&self) -> bool {
        OUTER.contains(&(self.image(0, 0).0 / 4))
    }

    /// Whether each of the four rectangles goes to itself, with bands to bands.
    pub(super) fn keeps_rectangles(&self) -> bool {
        self.keeps_corners() && self.image(0, 0).1 == self.image(1, 0).1
    }

    pub(super) fn diagonals(&self, diagonals: Diagonals) -> Diagonals {
        let (row, column) = self.image(0, 0);
        let [main, other] = diagonals.map(|digits| self.digits(digits));
        let image = if row == column { [main, other] } else { [other, main] };
        image.map(|digits| if self.keeps_corners() { digits } else { DigitSet(!digits.0) })
    }

    /// What it does to the classes of the outer stacks, if it takes those to each other.
    fn stack_classes(&self, states: &States) -> Option<Vec<Class>> {
        if !self.keeps_rectangles() {
            return None;
        }
        let image = |side: usize, state: Lines| {
            let columns: [usize; 4] = from_fn(|at| self.image(0, 4 * OUTER[side] + at).1);
            let digits = |at: usize| self.digits(DigitSet((state >> (16 * at)) as u16));
            let state = (0..4).map(|at| Lines::from(digits(at).0) << (16 * (columns[at] % 4)));
            states.classes[usize::from(columns[0] >= 4)][&state.sum()]
        };
        let class =
            |examples: &[Option<Lines>; 2]| (0..2).find_map(|s| Some(image(s, examples[s]?)));
        states.examples.iter().map(class).collect()
    }
}

/// A group of symmetries of one puzzle.
#[derive(Clone)]
pub(super) struct Symmetries(Vec<&'static Symmetry>);

impl Symmetries {
    pub(super) fn of(puzzle: &Grid) -> Self {
        Self(GROUP.iter().filter(|symmetry| symmetry.keeps(puzzle)).collect())
    }

    pub(super) fn none() -> Self {
        Self(vec![&GROUP[0]])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &'static Symmetry> {
        self.0.iter().copied()
    }

    /// The members that have a property, which must be a subgroup.
    pub(super) fn filter(&self, holds: impl Fn(&Symmetry) -> bool) -> Self {
        Self(self.iter().filter(|symmetry| holds(symmetry)).collect())
    }

    /// The size of the orbit of these diagonals, if they are its least.
    pub(super) fn orbit_if_least(&self, diagonals: Diagonals) -> Option<u128> {
        let mut fixing = 0;
        for image in self.0.iter().map(|symmetry| symmetry.diagonals(diagonals)) {
            (image >= diagonals).then_some(())?;
            fixing += usize::from(image == diagonals);
        }
        Some((self.0.len() / fixing) as u128)
    }

    /// Those that move nothing but the bands and stacks of the frame in these lines.
    pub(super) fn turns(&self, lines: [usize; 2]) -> BTreeSet<Turn> {
        let others = || (0..16).filter(|line| !lines.contains(&(line / 4)));
        let turn = |symmetry: &&Symmetry| {
            let stays = |row| others().all(|column| symmetry.image(row, column) == (row, column));
            let (row, _) = symmetry.image(4 * lines[0], 4 * lines[0]);
            (!symmetry.complements && others().all(stays))
                .then_some(Turn { swaps_blocks: row / 4 != lines[0], turns_blocks: row % 4 != 0 })
        };
        self.0.iter().filter_map(turn).collect()
    }

    pub(super) fn on_stacks(&self, states: &States) -> StackMoves {
        let (mut orders, mut moves) = (Vec::new(), Vec::new());
        for &symmetry in &self.0 {
            let Some(order) = symmetry.stack_classes(states) else { continue };
            let number = orders.iter().position(|known| *known == order).unwrap_or_else(|| {
                orders.push(order);
                orders.len() - 1
            });
            moves.push((symmetry, number));
        }
        StackMoves { orders, moves }
    }
}

/// The symmetries that permute the classes of the outer stacks.
pub(super) struct StackMoves {
    /// The distinct permutations.
    orders: Vec<Vec<Class>>,
    moves: Vec<(&'static Symmetry, usize)>,
}

impl StackMoves {
    pub(super) fn keeping(&self, diagonals: Diagonals) -> Orbits<'_> {
        let kept =
            self.moves.iter().filter(|(symmetry, _)| symmetry.diagonals(diagonals) == diagonals);
        let numbers: BTreeSet<usize> = kept.map(|&(_, number)| number).collect();
        Orbits(numbers.into_iter().map(|number| &self.orders[number][..]).collect())
    }
}

/// A group of permutations of classes.
pub(super) struct Orbits<'a>(Vec<&'a [Class]>);

impl Orbits<'_> {
    /// The size of the orbit of this pair, if it is its least.
    pub(super) fn size_if_least(&self, pair: Pair) -> Option<u128> {
        let ([a, b], mut fixing) = (pair.classes(), 0);
        for image in self.0.iter().map(|order| Pair::new(order[a], order[b])) {
            (image >= pair).then_some(())?;
            fixing += usize::from(image == pair);
        }
        Some((self.0.len() / fixing) as u128)
    }
}
