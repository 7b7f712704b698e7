//! The candidates of a pencilmark puzzle. A cell's mark is the set of digits removed from it.

use super::Markings;
use crate::grid::{Cell, Digit, DigitSet, Grid};
use crate::support::text::ParseError;

impl Grid {
    /// Whether a pencilmark puzzle lists `digit` as a candidate of `cell`. True for any other grid.
    pub fn allows(&self, cell: Cell, digit: Digit) -> bool {
        self.pencilmarks(cell).contains(digit)
    }

    pub(crate) fn pencilmarks(&self, cell: Cell) -> DigitSet {
        let removed = if self.has(Markings::Candidates) { self.mark(cell) } else { 0 };
        self.rules.all_digits() - DigitSet(removed)
    }

    pub(crate) fn set_pencilmarks(&mut self, cell: Cell, digits: DigitSet) {
        self.set_mark(cell, (self.rules.all_digits() - digits).0);
    }

    /// For each cell, each digit in its own place, or `.` or `0` if it is removed.
    pub(super) fn parse_candidates(mut self, line: &str) -> Result<Self, ParseError> {
        let (size, symbols) = (self.rules.size(), Vec::from_iter(line.chars()));
        if symbols.len() != size.pow(3) {
            let (found, wanted) = (symbols.len(), size.pow(3));
            return Err(ParseError(format!(
                "{found} symbols, but a {size}x{size} pencilmark puzzle has {wanted}"
            )));
        }
        for (cell, own) in self.rules.cells().zip(symbols.chunks(size)) {
            let mut digits = DigitSet::EMPTY;
            for (digit, &symbol) in self.rules.digits().zip(own) {
                if symbol.to_digit(10) == Some(digit.get().into()) {
                    digits.insert(digit);
                } else if !matches!(symbol, '.' | '0') {
                    let cell = self.rules.cell_name(cell);
                    return Err(ParseError(format!(
                        "{cell} has {symbol:?} in place of {digit} or ."
                    )));
                }
            }
            self.set_pencilmarks(cell, digits);
        }
        Ok(self)
    }

    /// A given is written as the one candidate of its cell.
    pub(super) fn write_candidates(&self, out: &mut Vec<u8>) {
        for cell in self.rules.cells() {
            let stays =
                |digit| self.allows(cell, digit) && self.get(cell).is_none_or(|d| d == digit);
            out.extend(self.rules.digits().map(|d| if stays(d) { b'0' + d.get() } else { b'.' }));
        }
    }
}
