//! From written cells to a grid.

use super::alphabet::{Alphabet, Evidence};
use super::cause::{Cause, Parsed};
use super::event::LeftOut;
use super::labels::{Labels, StatedRules};
use super::mark::{Layout, Mark, SIZES, side};
use super::options::Options;
use crate::grid::{BoxShape, Digit, Grid, Rules, Variant};

/// Makes grids, under the user's options and with what the file has shown so far.
pub(super) struct GridBuilder {
    options: Options,
    evidence: Evidence,
    /// The rules of a 9x9 grid, unless the options exclude one.
    nine: Option<Rules>,
    /// What the file states about the record that is being read.
    pub(super) labels: Labels,
    pub(super) left_out: LeftOut,
}

impl GridBuilder {
    pub(super) fn new(mut options: Options) -> Self {
        let magic = (options.variant == Variant::MagicX).then_some(16);
        options.size = options.size.or(options.shape.map(BoxShape::size)).or(magic);
        let (evidence, labels, left_out) = Default::default();
        let mut builder = Self { options, evidence, nine: None, labels, left_out };
        builder.nine = builder.rules(9, Layout::Word).ok();
        builder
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

    pub(super) fn word(&mut self, word: &str) -> Parsed {
        match self.plain(word.as_bytes()) {
            Some(grid) => Ok(grid),
            None => self.grid(&word.chars().map(Mark::of).collect::<Vec<_>>(), Layout::Word),
        }
    }

    pub(super) fn grid(&mut self, marks: &[Mark], layout: Layout) -> Parsed {
        if marks.contains(&Mark::Foreign(char::REPLACEMENT_CHARACTER)) {
            return Err(Cause::LegacyBlank);
        }
        let size = side(marks.len()).ok_or_else(|| self.wrong_count(marks.len()))?;
        let rules = self.rules(size, layout)?;
        let find = |is_wrong: &dyn Fn(Mark) -> bool| {
            let at = marks.iter().position(|&mark| is_wrong(mark))?;
            Some((at / size + 1, at % size + 1, marks[at]))
        };
        if let Some((row, column, mark)) = find(&|mark| !mark.fits(size)) {
            return Err(Cause::NotAValue { row, column, mark, size });
        }
        let alphabet = match self.options.alphabet {
            _ if size < 16 => Alphabet::OneToG,
            Some(alphabet) => alphabet,
            None => self.evidence.alphabet(marks, layout)?,
        };
        if let Some((row, column, mark)) = find(&|mark| alphabet.value(mark).is_none()) {
            return Err(Cause::NotInAlphabet { row, column, mark, alphabet });
        }
        Ok(Grid::from_fn(rules, |cell| alphabet.value(marks[cell.index()]).and_then(Digit::new)))
    }

    pub(super) fn wrong_count(&self, cells: usize) -> Cause {
        if cells == 9 * 81 || cells == 16 * 256 {
            return Cause::CandidateLine(cells);
        }
        let nearest = SIZES.into_iter().min_by_key(|size| cells.abs_diff(size * size));
        Cause::CellCount { cells, size: self.options.size.or(nearest).unwrap_or(9) }
    }

    /// Whether the labels say anything about the size or the rules.
    #[inline]
    pub(super) fn has_statement(&self) -> bool {
        let Labels { size, shape, rules, .. } = &self.labels;
        size.is_some() || shape.is_some() || rules.is_some()
    }

    /// The variant that `labels` state, unless it cannot be read or contradicts the options.
    pub(super) fn stated_variant(&self, labels: &Labels) -> Result<Option<Variant>, Cause> {
        let Options { variant: asked, judges_labels, .. } = self.options;
        match labels.rules {
            None => Ok(None),
            Some(StatedRules::Other(name)) => Err(Cause::OtherRules(name)),
            Some(StatedRules::OneDiagonal) => Err(Cause::OtherRules("one-diagonal")),
            Some(StatedRules::Known(stated)) => {
                let is_allowed = stated == asked || (judges_labels && asked == Variant::default());
                if is_allowed { Ok(Some(stated)) } else { Err(Cause::StatedRules(stated)) }
            }
        }
    }

    /// The puzzle under the rules that the file states, or the cause for which that cannot be.
    pub(super) fn as_stated(&self, puzzle: &Grid) -> Parsed {
        let (used, is_judged) = (puzzle.rules(), self.options.judges_labels);
        let variant = self.stated_variant(&self.labels)?.unwrap_or(used.variant());
        match (&self.labels.shape, self.labels.untrue_size(used)) {
            (Some(Err(stated)), _) => Err(Cause::OtherShape(stated.clone())),
            (&Some(Ok(stated)), _) if stated != used.shape() && !is_judged => {
                Err(Cause::StatedShape { stated, used: used.shape() })
            }
            (_, Some(stated)) if !is_judged => {
                Err(Cause::StatedSize { found: used.size(), stated })
            }
            _ => {
                let rules =
                    Rules::new(used.shape(), variant).ok_or(Cause::NeedsSixteen(variant))?;
                Ok(Grid::from_fn(rules, |cell| puzzle.get(cell)))
            }
        }
    }

    fn rules(&self, size: usize, layout: Layout) -> Result<Rules, Cause> {
        if let Some(asked) = self.options.size.filter(|&asked| asked != size) {
            return Err(Cause::AskedSize { found: size, asked });
        }
        let stated = self.labels.shape.as_ref().and_then(|shape| shape.as_ref().ok().copied());
        let stated = stated.filter(|shape| shape.size() == size);
        let shape = self.options.shape.or(stated).or(match (size, layout) {
            (6, Layout::Boxed(3)) => Some(BoxShape::TwoByThree),
            (6, Layout::Boxed(2)) => Some(BoxShape::ThreeByTwo),
            (6, _) => None,
            _ => BoxShape::for_size(size),
        });
        let variant = self.options.variant;
        Rules::new(shape.ok_or(Cause::NeedsShape)?, variant).ok_or(Cause::NeedsSixteen(variant))
    }
}
