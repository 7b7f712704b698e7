//! Grids as the HTML report draws them, with the cells that matter marked.

use super::marks::Marked;
use super::words::clues_of;
use crate::grid::{Cell, Digit, Grid, Markings};
use crate::stress::judge::{FaultKind, Finding};

pub(crate) struct Figure {
    pub(crate) caption: String,
    pub(crate) size: usize,
    /// Whether its cells need room for sums or candidates.
    pub(crate) is_roomy: bool,
    pub(crate) rows: Vec<Vec<DrawnCell>>,
}

pub(crate) struct DrawnCell {
    pub(crate) symbol: String,
    pub(crate) classes: String,
    /// The sides on which its cage ends, and the cage's sum if it is the first cell.
    pub(crate) cage: Option<(String, String)>,
    /// Every digit, or a space where it is no candidate. Empty if no candidates are shown.
    pub(crate) candidates: Vec<String>,
}

impl Figure {
    /// Draws `grid`, with the markings of `puzzle`, and its givens in bold.
    pub(crate) fn new(
        caption: &str,
        grid: &Grid,
        puzzle: &Grid,
        marked: impl Fn(Cell) -> bool,
    ) -> Self {
        let rules = grid.rules();
        let marks = if puzzle.rules() == rules { puzzle } else { grid };
        let draw = |cell: Cell| {
            let (row, column) = rules.position(cell);
            let sides = [
                (rules.cell(row.wrapping_sub(1), column), "top"),
                (rules.cell(row, column.wrapping_sub(1)), "left"),
                (rules.cell(row + 1, column), "bottom"),
                (rules.cell(row, column + 1), "right"),
            ];
            let ends = |is_same: &dyn Fn(Cell) -> bool| {
                sides.map(|(near, side)| (!near.is_some_and(is_same), side))
            };
            let [top, left, ..] = ends(&|near| marks.region(near) == marks.region(cell));
            let is_extra = rules.houses().of_cell[cell.index()].len() > 3;
            let states = [
                (puzzle.get(cell).is_none(), "found"),
                (is_extra, "extra"),
                (marked(cell), "marked"),
            ];
            let cage = marks.cage_at(cell).map(|cage| {
                let sum = (cage.cells[0] == cell).then(|| cage.sum.to_string());
                (classes(ends(&|near| cage.cells.contains(&near))), sum.unwrap_or_default())
            });
            let is_listed =
                rules.markings() == Some(Markings::Candidates) && grid.get(cell).is_none();
            let listed = |digit: Digit| {
                if marks.allows(cell, digit) { digit.to_string() } else { " ".into() }
            };
            DrawnCell {
                symbol: grid.get(cell).map(|digit| digit.to_string()).unwrap_or_default(),
                classes: classes(states.into_iter().chain([top, left])),
                cage,
                candidates: rules.digits().filter(|_| is_listed).map(listed).collect(),
            }
        };
        let size = rules.size();
        let rows =
            (0..size).map(|row| (0..size).map(|column| draw(rules.cell_at(row, column))).collect());
        Self {
            caption: caption.to_owned(),
            size,
            is_roomy: !rules.has_givens(),
            rows: rows.collect(),
        }
    }

    /// A puzzle, with any givens that clash marked.
    pub(crate) fn puzzle(name: &str, puzzle: &Grid) -> Self {
        let clashes = puzzle.clashes();
        let note = if clashes.is_empty() { "" } else { "; the marked ones clash" };
        let caption = format!("{name}: {}{note}", clues_of(puzzle));
        Self::new(&caption, puzzle, puzzle, |cell| clashes.contains(&cell))
    }

    /// The failing grid, its smaller form, and the evidence against the solver's answer.
    pub(crate) fn of_finding(finding: &Finding) -> Vec<Self> {
        let (puzzle, evidence) = (&finding.shrunk, &finding.evidence);
        let mut figures = vec![Self::puzzle("The case", &finding.grid)];
        if finding.grid != *puzzle {
            figures.push(Self::puzzle("Shrunk", puzzle));
        }
        // The puzzle and two solutions get their marks here anyway.
        let is_new = |marked: &Marked| {
            marked.grid != *puzzle && evidence.solutions.first() != Some(&marked.grid)
        };
        if let Some(Marked { caption, grid, cells }) =
            Marked::of(finding).filter(|own| is_new(own) || finding.kind == FaultKind::UnsoundStep)
        {
            figures.push(Self::new(caption, &grid, puzzle, |cell| cells.contains(&cell)));
        }
        match &evidence.solutions[..] {
            [only] => figures.push(Self::new("The only solution", only, puzzle, |_| false)),
            [first, second] => {
                let differs = |cell| first.get(cell) != second.get(cell);
                figures.push(Self::new("One solution", first, puzzle, differs));
                figures.push(Self::new(
                    "Another; they differ where marked",
                    second,
                    puzzle,
                    differs,
                ));
            }
            _ => {}
        }
        figures
    }
}

fn classes(switches: impl IntoIterator<Item = (bool, &'static str)>) -> String {
    Vec::from_iter(switches.into_iter().filter_map(|(is_on, class)| is_on.then_some(class)))
        .join(" ")
}
