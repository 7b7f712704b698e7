//! Grids as the HTML report draws them, with the cells that matter marked.

use super::marks::Marked;
use super::words::counted;
use crate::grid::{Cell, Grid};
use crate::stress::judge::{FaultKind, Finding};

pub(crate) struct Figure {
    pub(crate) caption: String,
    pub(crate) size: usize,
    pub(crate) rows: Vec<Vec<DrawnCell>>,
}

pub(crate) struct DrawnCell {
    pub(crate) symbol: String,
    pub(crate) classes: String,
}

impl Figure {
    /// Draws `grid`, with the givens of `puzzle` in bold.
    pub(crate) fn new(
        caption: &str,
        grid: &Grid,
        puzzle: &Grid,
        marked: impl Fn(Cell) -> bool,
    ) -> Self {
        let rules = grid.rules();
        let draw = |row: usize, column: usize| {
            let cell = rules.cell_at(row, column);
            let classes = [
                (puzzle.get(cell).is_none(), "found"),
                (marked(cell), "marked"),
                (row.is_multiple_of(rules.shape().rows()), "top"),
                (column.is_multiple_of(rules.shape().columns()), "left"),
            ];
            DrawnCell {
                symbol: grid.get(cell).map(|digit| digit.to_string()).unwrap_or_default(),
                classes: Vec::from_iter(
                    classes.into_iter().filter_map(|(on, class)| on.then_some(class)),
                )
                .join(" "),
            }
        };
        let size = rules.size();
        let rows = (0..size).map(|row| (0..size).map(|column| draw(row, column)).collect());
        Self { caption: caption.to_owned(), size, rows: rows.collect() }
    }

    /// A puzzle, with any givens that clash marked.
    pub(crate) fn puzzle(name: &str, puzzle: &Grid) -> Self {
        let clashes = puzzle.clashes();
        let note = if clashes.is_empty() { "" } else { "; the marked ones clash" };
        let caption = format!("{name}: {}{note}", counted(puzzle.clue_count() as u64, "clue"));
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
