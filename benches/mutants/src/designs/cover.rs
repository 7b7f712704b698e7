//! Exact cover: 729 options meet 324 items, and the search takes the item with the fewest left.

use std::array;
use std::sync::LazyLock;

use super::Design;
use crate::fault::{Probe, Site, sites};
use crate::grid::{Answer, Grid, clues, houses_of};

sites! {
    /// One option is missing from the matrix.
    MissingOption: Table, Drawn(729, 3);
    /// A given may meet one item that another given has met.
    GivenItem: Bound, Drawn(243, 6);
    /// The list of options taken is an array.
    Taken: Limit, Over(&[64, 72, 80]);
    /// The stack of real choices is an array.
    Choices: Limit, Over(&[44, 47, 49, 51]);
    /// The search stops after some nodes, and says what it has.
    Nodes: Limit, Over(&[2047, 5000, 10000]);
    /// After one solution, it goes back only to choices that are so many options deep.
    Unwinding: SecondSolution, Over(&[40, 50, 55, 58]);
    /// The smallest item is sought among those with fewer options than some number.
    Widest: Bound, Over(&[4, 6, 8]);
    /// At one depth of choices, the third option of an item is not tried.
    ThirdOption: Bound, Drawn(6, 4);
    /// The options that one step hides are held in an array.
    Hidden: Limit, Over(&[24, 27]);
    /// Going back over a long run of forced options restores only so many.
    ForcedRun: Undo, Over(&[32, 40, 48, 52]);
    /// A failed given leaves the earlier givens taken, for the next grid, if they are few.
    StaleGivens: State, Drawn(6, 3);
    /// Once a solution is known, a choice that fails after many nodes ends the search.
    CostlyFailure: SecondSolution, Over(&[100, 300, 1000]);
    /// One item that the givens leave with no option is taken to be met.
    DeadItem: Bound, Drawn(324, 2);
    /// A grid that is refuted only after many nodes leaves the flag "finished" set for the next.
    StaleFlag: State, Over(&[100, 1000, 5000]);
}

fn items_of(option: usize) -> [usize; 4] {
    let [row, column, block] = houses_of(option / 9).map(|house| 81 + 9 * house + option % 9);
    [option / 9, row, column, block]
}

struct Matrix {
    items: [[usize; 4]; 729],
    options: [[usize; 9]; 324],
}

static MATRIX: LazyLock<Matrix> = LazyLock::new(|| Matrix {
    items: array::from_fn(items_of),
    options: array::from_fn(|item| {
        let mut options = (0..729).filter(|&option| items_of(option).contains(&item));
        array::from_fn(|_| options.next().expect("an item has nine options"))
    }),
});

/// Added to the size of an item that is met.
const MET: u8 = 64;

#[derive(Clone, Default, PartialEq)]
pub struct Cover {
    /// The givens that were taken before one failed.
    stale_givens: Vec<usize>,
    /// The nodes that the last grid took, if it had no solution.
    refutation: usize,
}

struct Search<'a> {
    probe: &'a mut Probe,
    matrix: &'a Matrix,
    sizes: [u8; 324],
    is_live: [bool; 729],
    hidden: Vec<usize>,
    values: Grid,
    found: Vec<Grid>,
    nodes: usize,
    /// How many options deep the first solution was.
    first_depth: usize,
    is_over: bool,
}

impl Design for Cover {
    const NAME: &str = "cover";
    const SITES: &[Site] = SITES;
    const MOST_NODES: usize = 20_000;

    fn solve(&mut self, puzzle: &Grid, probe: &mut Probe) -> Answer {
        let Self { stale_givens, refutation } = std::mem::take(self);
        let mut search = Search {
            is_over: probe.over(At::StaleFlag, refutation),
            probe,
            matrix: &MATRIX,
            sizes: [9; _],
            is_live: [true; _],
            hidden: Vec::with_capacity(729),
            values: *puzzle,
            found: Vec::new(),
            nodes: 0,
            first_depth: 0,
        };
        if let Some(last) = stale_givens.len().checked_sub(1)
            && search.probe.hits(At::StaleGivens, last)
        {
            stale_givens.into_iter().for_each(|option| search.take(option));
        }
        let givens = Vec::from_iter(clues(puzzle).map(|(c, value)| 9 * c + usize::from(value) - 1));
        for (taken, &option) in givens.iter().enumerate() {
            let mut met = items_of(option).into_iter().filter(|&item| search.sizes[item] >= MET);
            if met.any(|item| item < 81 || !search.probe.hits(At::GivenItem, item - 81)) {
                self.stale_givens = givens[..taken].to_vec();
                return Answer::default();
            }
            search.take(option);
        }
        search.search(0, 0, 0);
        self.refutation = if search.found.is_empty() { search.nodes } else { 0 };
        Answer::of(search.found)
    }
}

impl Search<'_> {
    fn take(&mut self, option: usize) {
        let before = self.hidden.len();
        for item in self.matrix.items[option] {
            self.sizes[item] |= MET;
            for rival in self.matrix.options[item] {
                if std::mem::take(&mut self.is_live[rival]) {
                    self.hidden.push(rival);
                    self.matrix.items[rival].iter().for_each(|&other| self.sizes[other] -= 1);
                }
            }
        }
        self.probe.fits(At::Hidden, self.hidden.len() - before);
    }

    fn put_back(&mut self, option: usize, mark: usize) {
        for rival in self.hidden.drain(mark..) {
            self.is_live[rival] = true;
            self.matrix.items[rival].iter().for_each(|&item| self.sizes[item] += 1);
        }
        self.matrix.items[option].iter().for_each(|&item| self.sizes[item] &= !MET);
    }

    /// `depth` counts every option taken, `choices` those that had a rival, and `forced` those
    /// since the last choice.
    fn search(&mut self, depth: usize, choices: usize, forced: usize) {
        self.nodes += 1;
        self.probe.fits(At::Taken, depth);
        self.probe.fits(At::Choices, choices);
        self.is_over |= !self.probe.may_go_on() || self.probe.over(At::Nodes, self.nodes);
        let size = self.sizes.iter().copied().min().unwrap_or(MET);
        let item = self.sizes.iter().position(|&other| other == size).unwrap_or(0);
        let is_skipped = size == 0 && depth == 0 && self.probe.hits(At::DeadItem, item);
        if size >= MET || is_skipped || self.probe.over(At::Widest, size.into()) {
            self.found.push(self.values);
            (self.first_depth, self.is_over) = (depth, self.found.len() > 1);
            return;
        }
        let (mut tried, is_choice) = (0, size > 1);
        for option in self.matrix.options[item] {
            if self.is_over || !self.is_live[option] || self.probe.hits(At::MissingOption, option) {
                continue;
            }
            tried += 1;
            if (tried == 3 && self.probe.hits(At::ThirdOption, choices))
                || self.probe.over(At::Unwinding, self.first_depth.saturating_sub(depth))
            {
                return;
            }
            let (mark, nodes, knew_one) = (self.hidden.len(), self.nodes, !self.found.is_empty());
            self.values[option / 9] = (option % 9) as u8 + 1;
            self.take(option);
            self.search(
                depth + 1,
                choices + usize::from(is_choice),
                if is_choice { 0 } else { forced + 1 },
            );
            if self.is_over {
                return;
            }
            if choices > 0 && self.probe.over(At::ForcedRun, forced) {
                self.hidden.truncate(mark);
            }
            self.put_back(option, mark);
            self.is_over |= knew_one && self.probe.over(At::CostlyFailure, self.nodes - nodes);
        }
    }
}
