//! Writing puzzles so that they read back the same.

use std::fmt;
use std::str::FromStr;

use crate::grid::Grid;
use crate::support::text::ParseError;

/// A way to write a list of puzzles: `opening`, the puzzles with `separator` between, `closing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Line,
    Block,
    Csv,
    Json,
}

impl Style {
    pub(crate) const ALL: [Self; 4] = [Self::Line, Self::Block, Self::Csv, Self::Json];

    pub(crate) fn opening(self) -> &'static str {
        match self {
            Self::Line | Self::Block => "",
            Self::Csv => "puzzle\n",
            Self::Json => "[\n",
        }
    }

    pub(crate) fn separator(self) -> &'static str {
        match self {
            Self::Line | Self::Csv => "",
            Self::Block => "\n",
            Self::Json => ",\n",
        }
    }

    pub(crate) fn closing(self) -> &'static str {
        if self == Self::Json { "\n]\n" } else { "" }
    }

    pub(crate) fn write(self, grid: &Grid, out: &mut Vec<u8>) {
        match self {
            Self::Line | Self::Csv => {
                grid.write_line(out);
                out.push(b'\n');
            }
            Self::Block => write_block(grid, out),
            Self::Json => {
                out.extend_from_slice(b"  {\"puzzle\": \"");
                grid.write_line(out);
                out.extend_from_slice(b"\"}");
            }
        }
    }

    /// A whole file.
    #[cfg(any(test, fuzzing))]
    pub(crate) fn document(self, grids: &[Grid]) -> Vec<u8> {
        let mut out = Vec::from(self.opening());
        for (index, grid) in grids.iter().enumerate() {
            out.extend_from_slice(if index > 0 { self.separator().as_bytes() } else { b"" });
            self.write(grid, &mut out);
        }
        out.extend_from_slice(self.closing().as_bytes());
        out
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Line => "line",
            Self::Block => "block",
            Self::Csv => "csv",
            Self::Json => "json",
        })
    }
}

impl FromStr for Style {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of("format", &Self::ALL, text)
    }
}

/// Appends a grid with its boxes drawn, ending in a newline. A grid above 9x9 is written in numbers,
/// which leave no doubt about the alphabet.
pub(crate) fn write_block(grid: &Grid, out: &mut Vec<u8>) {
    // Regions and cages have no drawing in text that reads back.
    if !grid.is_plain() {
        grid.write_line(out);
        return out.push(b'\n');
    }
    let (size, shape) = (grid.rules().size(), grid.rules().shape());
    let cell_width = if size > 9 { 3 } else { 2 };
    let box_edge = format!("+{}", "-".repeat(cell_width * shape.columns() + 1));
    let rule = box_edge.repeat(size / shape.columns()) + "+\n";
    for band in grid.values().chunks(size * shape.rows()) {
        out.extend_from_slice(rule.as_bytes());
        for row in band.chunks(size) {
            for part in row.chunks(shape.columns()) {
                out.push(b'|');
                for &value in part {
                    let tens = if value > 9 { b'1' } else { b' ' };
                    let units = if value > 0 { b'0' + value % 10 } else { b'.' };
                    out.extend_from_slice(&[b' ', tens, units][3 - cell_width..]);
                }
                out.push(b' ');
            }
            out.extend_from_slice(b"|\n");
        }
    }
    out.extend_from_slice(rule.as_bytes());
}
