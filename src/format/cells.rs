//! From written cells to a grid.

use std::fmt;

use super::Options;
use super::alphabet::{Alphabet, Evidence};
use super::collector::Record;
use crate::grid::{BoxShape, Digit, Grid, Rules, Variant};

pub(super) const SIZES: [usize; 4] = [4, 6, 9, 16];
pub(super) const CANDIDATES: &str = "these are candidates (pencil marks), not givens";

/// One cell as it was written, before the alphabet is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Nothing between two separators.
    Empty,
    Blank(u8),
    /// 0 to 99.
    Number(u8),
    /// `A` to `P`.
    Letter(u8),
    Foreign(char),
    /// A field that holds something other than one cell.
    Text,
}

impl Mark {
    pub(super) fn of(symbol: char) -> Self {
        match symbol.to_ascii_uppercase() {
            blank @ ('.' | '_' | '-' | '*' | 'X') => Self::Blank(blank as u8),
            digit @ '0'..='9' => Self::Number(digit as u8 - b'0'),
            letter @ 'A'..='P' => Self::Letter(letter as u8),
            _ => Self::Foreign(symbol),
        }
    }

    /// Reads a field that holds one cell.
    pub(super) fn of_field(field: &str) -> Option<Self> {
        // A data frame with gaps writes its integers as floats.
        let field = field.strip_suffix(".0").filter(|whole| is_number(whole)).unwrap_or(field);
        match *field.as_bytes() {
            [] => Some(Self::Empty),
            [b'-', b'1'] => Some(Self::Blank(b'.')),
            [_, _] if is_number(field) => field.parse().ok().map(Self::Number),
            [only] => Some(Self::of(only.into())).filter(|mark| !mark.is_foreign()),
            [first, second] if first == second => {
                Some(Self::of(first.into())).filter(|mark| mark.is_blank())
            }
            _ => None,
        }
    }

    /// Blank in every alphabet, which `0` is not.
    pub(super) fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Blank(_))
    }

    pub(super) fn is_foreign(self) -> bool {
        matches!(self, Self::Foreign(_))
    }

    /// Whether it can stand in a grid of this side.
    pub(super) fn fits(self, size: usize) -> bool {
        match self {
            Self::Empty | Self::Blank(_) => true,
            Self::Number(number) => usize::from(number) <= size,
            Self::Letter(_) => size == 16,
            Self::Foreign(_) | Self::Text => false,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("nothing"),
            Self::Text => f.write_str("text"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Blank(symbol) | Self::Letter(symbol) => write!(f, "{:?}", char::from(symbol)),
            Self::Foreign(symbol) => write!(f, "{symbol:?}"),
        }
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The side of the grid that has this many cells.
pub(super) fn side(cells: usize) -> Option<usize> {
    SIZES.into_iter().find(|size| size * size == cells)
}

pub(super) fn wrong_width(cells: usize, size: usize) -> String {
    format!("{cells} cells, but a row of a {size}x{size} grid has {size}")
}

/// Whether these cells can be a 4x4 grid, and not only a row of a 16x16 one.
pub(super) fn is_four_by_four(marks: &[Mark]) -> bool {
    marks.len() == 16 && marks.iter().all(|mark| mark.fits(4))
}

/// Whether so many cells in a run can only be a 9x9 or 16x16 grid, whole or damaged.
pub(super) fn is_about_a_grid(cells: usize) -> bool {
    matches!(cells, 70..=92 | 240..=272)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// All cells in one word.
    Word,
    Apart,
    /// With bars drawn after every so many columns.
    Boxed(usize),
}

/// Makes grids, under the user's options and with what the file has shown so far.
pub(super) struct Speller {
    options: Options,
    evidence: Evidence,
    /// The rules of a 9x9 grid, unless the options exclude one.
    nine: Option<Rules>,
}

impl Speller {
    pub(super) fn new(mut options: Options) -> Self {
        let magic = (options.variant == Variant::MagicX).then_some(16);
        options.size = options.size.or(options.shape.map(BoxShape::size)).or(magic);
        let mut speller = Self { options, evidence: Evidence::default(), nine: None };
        speller.nine = speller.rules(9, Layout::Word).ok();
        speller
    }

    /// The side that the user asked for.
    pub(super) fn size(&self) -> Option<usize> {
        self.options.size
    }

    /// The quick way for 81 cells with `.` or `0` blanks.
    #[inline]
    pub(super) fn plain(&self, word: &[u8]) -> Option<Grid> {
        Grid::from_line(self.nine?, word)
    }

    pub(super) fn word(&mut self, word: &str) -> Record {
        match self.plain(word.as_bytes()) {
            Some(grid) => Ok(grid),
            None => self.grid(&word.chars().map(Mark::of).collect::<Vec<_>>(), Layout::Word),
        }
    }

    pub(super) fn grid(&mut self, marks: &[Mark], layout: Layout) -> Record {
        let size = side(marks.len()).ok_or_else(|| self.wrong_count(marks.len()))?;
        let rules = self.rules(size, layout)?;
        let refuse = |at: usize, what: &str| {
            let (row, column) = (at / size + 1, at % size + 1);
            Err(format!("r{row}c{column} holds {}, not a {what} value", marks[at]))
        };
        if let Some(at) = marks.iter().position(|mark| !mark.fits(size)) {
            return refuse(at, &format!("{size}x{size}"));
        }
        let alphabet = match self.options.alphabet {
            _ if size < 16 => Alphabet::OneToG,
            Some(alphabet) => alphabet,
            None => self.evidence.alphabet(marks, layout)?,
        };
        if let Some(at) = marks.iter().position(|&mark| alphabet.value(mark).is_none()) {
            return refuse(at, &alphabet.to_string());
        }
        Ok(Grid::from_fn(rules, |cell| alphabet.value(marks[cell.index()]).and_then(Digit::new)))
    }

    pub(super) fn wrong_count(&self, cells: usize) -> String {
        if cells == 9 * 81 || cells == 16 * 256 {
            return format!("{cells} symbols: {CANDIDATES}");
        }
        let nearest = SIZES.into_iter().min_by_key(|size| cells.abs_diff(size * size));
        let size = self.options.size.or(nearest).unwrap_or(9);
        format!("{cells} cells, but a {size}x{size} grid has {}", size * size)
    }

    fn rules(&self, size: usize, layout: Layout) -> Result<Rules, String> {
        if let Some(wanted) = self.options.size.filter(|&wanted| wanted != size) {
            return Err(format!("a {size}x{size} grid, but the options ask for {wanted}x{wanted}"));
        }
        let shape = self.options.shape.or(match (size, layout) {
            (6, Layout::Boxed(3)) => Some(BoxShape::TwoByThree),
            (6, Layout::Boxed(2)) => Some(BoxShape::ThreeByTwo),
            (6, _) => None,
            _ => BoxShape::for_size(size),
        });
        let shape = shape.ok_or("a 6x6 grid needs its box shape; give --box 2x3 or --box 3x2")?;
        Ok(Rules::new(shape, self.options.variant).ok_or("--rules magic-x needs a 16x16 grid")?)
    }
}
