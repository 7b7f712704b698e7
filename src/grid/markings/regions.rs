//! The regions of a jigsaw puzzle. A cell's mark is its region, counted from 1 in the order in
//! which the regions first appear.

use super::{Mark, Markings};
use crate::grid::{Cell, Grid};
use crate::support::text::ParseError;

impl Grid {
    /// The region of a jigsaw puzzle that holds `cell`, counted from 0. For any other grid, the box.
    pub fn region(&self, cell: Cell) -> usize {
        let own = self.has(Markings::Regions).then(|| self.mark(cell).checked_sub(1)).flatten();
        own.map_or_else(|| self.rules.shape().box_of(cell), usize::from)
    }

    /// The cells of each region.
    pub(crate) fn regions(&self) -> Vec<Vec<Cell>> {
        let mut regions = vec![Vec::new(); self.rules.size()];
        self.rules.cells().for_each(|cell| regions[self.region(cell)].push(cell));
        regions
    }

    /// Cells with equal labels make a region, which must be as large as a row.
    pub(crate) fn set_regions<T: PartialEq>(&mut self, label: impl Fn(Cell) -> T) {
        let mut labels = Vec::new();
        for cell in self.rules.cells() {
            let own = label(cell);
            let region = labels.iter().position(|known| *known == own).unwrap_or_else(|| {
                labels.push(own);
                labels.len() - 1
            });
            self.set_mark(cell, region as Mark + 1);
        }
    }

    /// The same givens in the regions that these labels, one for each cell, draw.
    pub(crate) fn with_regions(mut self, labels: &[&str]) -> Result<Self, ParseError> {
        let (size, cells) = (self.rules.size(), self.rules.cell_count());
        if labels.len() != cells {
            let found = labels.len();
            return Err(ParseError(format!(
                "{found} region labels, but {size}x{size} has {cells}"
            )));
        }
        for label in labels {
            let count = labels.iter().filter(|other| other.eq_ignore_ascii_case(label)).count();
            if count != size {
                return Err(ParseError(format!("region {label:?} has {count} cells, not {size}")));
            }
        }
        self.set_regions(|cell| labels[cell.index()].to_ascii_lowercase());
        Ok(self)
    }

    /// `GIVENS REGIONS`, with or without the space.
    pub(super) fn parse_regions(self, line: &str) -> Result<Self, ParseError> {
        let line = line.trim();
        let end = line.char_indices().nth(self.rules.cell_count()).map_or(line.len(), |(at, _)| at);
        let (givens, map) = line.split_once(char::is_whitespace).unwrap_or(line.split_at(end));
        let labels: Vec<&str> = map.trim_start().split_inclusive(|_| true).collect();
        if let Some(label) = labels.iter().find(|label| !label.starts_with(char::is_alphanumeric)) {
            return Err(ParseError(format!("{label:?} is no region label; use letters or digits")));
        }
        Self::parse_digits(self.rules, givens)?.with_regions(&labels)
    }

    pub(super) fn write_regions(&self, out: &mut Vec<u8>) {
        self.write_digits(out);
        out.push(b' ');
        out.extend(self.rules.cells().map(|cell| b'1' + self.region(cell) as u8));
    }
}
