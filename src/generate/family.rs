//! The kinds of grid, with their parameters.

use std::fmt;
use std::str::FromStr;

use super::{GenerateError, Mask, Symmetry};
use crate::grid::{Grid, Rules};
use crate::support::text::{ParseError, serde_as_text};

/// A family without its parameters, as `--family` and the reports name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FamilyName {
    Minimal,
    Clues,
    Pattern,
    Seventeen,
    Ambiguous,
    Contradicted,
    Sparse,
    DeadEnd,
    Duplicate,
    Edge,
    Hard,
    File,
}

impl FamilyName {
    const ALL: [(Self, &str); 12] = [
        (Self::Minimal, "minimal"),
        (Self::Clues, "clues"),
        (Self::Pattern, "pattern"),
        (Self::Seventeen, "seventeen"),
        (Self::Ambiguous, "ambiguous"),
        (Self::Contradicted, "contradicted"),
        (Self::Sparse, "sparse"),
        (Self::DeadEnd, "dead-end"),
        (Self::Duplicate, "duplicate"),
        (Self::Edge, "edge"),
        (Self::Hard, "hard"),
        (Self::File, "file"),
    ];

    pub(crate) fn all() -> [Self; 12] {
        Self::ALL.map(|(name, _)| name)
    }

    /// The family with its default parameters, or `None` if it needs an argument.
    pub(crate) fn with_defaults(self, rules: Rules) -> Option<Family> {
        Some(match self {
            Self::Minimal => Family::Minimal(Symmetry::None),
            Self::Clues => Family::Clues(ClueRange::usual(rules)),
            Self::Seventeen => Family::Seventeen,
            Self::Ambiguous => Family::Ambiguous,
            Self::Contradicted => Family::Contradicted,
            Self::Sparse => Family::Sparse,
            Self::DeadEnd => Family::DeadEnd,
            Self::Duplicate => Family::Duplicate,
            Self::Edge => Family::Edge,
            Self::Hard => Family::Hard,
            Self::Pattern | Self::File => return None,
        })
    }

    /// Refuses a family that these rules do not have.
    pub(crate) fn check(self, rules: Rules) -> Result<(), GenerateError> {
        let limit = match self {
            Self::Seventeen | Self::Hard if rules != Rules::CLASSIC => "classic 9x9",
            Self::Pattern if rules.size() > 9 => "grids up to 9x9",
            _ => return Ok(()),
        };
        Err(GenerateError(format!("the {self} family exists only for {limit}")))
    }
}

impl fmt::Display for FamilyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::ALL[*self as usize].1)
    }
}

impl FromStr for FamilyName {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of("family", &Self::all(), text.trim())
    }
}

serde_as_text!(FamilyName);

/// A recipe for grids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Minimal(Symmetry),
    Clues(ClueRange),
    Pattern(Mask),
    Seventeen,
    Ambiguous,
    Contradicted,
    Sparse,
    DeadEnd,
    Duplicate,
    Edge,
    Hard,
    /// This very grid. The id holds it, so that it replays without the file.
    File(Grid),
    FileIsomorph(Grid),
}

impl Family {
    pub(crate) const fn name(&self) -> FamilyName {
        match self {
            Self::Minimal(_) => FamilyName::Minimal,
            Self::Clues(_) => FamilyName::Clues,
            Self::Pattern(_) => FamilyName::Pattern,
            Self::Seventeen => FamilyName::Seventeen,
            Self::Ambiguous => FamilyName::Ambiguous,
            Self::Contradicted => FamilyName::Contradicted,
            Self::Sparse => FamilyName::Sparse,
            Self::DeadEnd => FamilyName::DeadEnd,
            Self::Duplicate => FamilyName::Duplicate,
            Self::Edge => FamilyName::Edge,
            Self::Hard => FamilyName::Hard,
            Self::File(_) | Self::FileIsomorph(_) => FamilyName::File,
        }
    }

    /// Refuses a request that is known to be impossible under these rules.
    pub(crate) fn check(&self, rules: Rules) -> Result<(), GenerateError> {
        self.name().check(rules)?;
        match self {
            Self::Clues(range) => range.check(rules),
            Self::Pattern(mask) => mask.check(rules),
            _ => Ok(()),
        }
    }

    /// Reads the family part of a case id: a name, then any parameters after a dot.
    pub(crate) fn parse(rules: Rules, text: &str) -> Result<Self, ParseError> {
        let (name, parameters) = text.split_once('.').map_or((text, None), |(a, b)| (a, Some(b)));
        let family = match (name.parse()?, parameters) {
            (FamilyName::Minimal, Some(symmetry)) => Self::Minimal(symmetry.parse()?),
            (FamilyName::Clues, Some(range)) => Self::Clues(range.parse()?),
            (FamilyName::Pattern, Some(mask)) => Self::Pattern(Mask::from_hex(rules, mask)?),
            (FamilyName::File, Some(grid)) => match grid.strip_prefix("iso.") {
                Some(grid) => Self::FileIsomorph(Grid::parse(rules, grid)?),
                None => Self::File(Grid::parse(rules, grid)?),
            },
            (name, Some(_)) => {
                return Err(ParseError(format!("the {name} family has no parameters")));
            }
            (name, None) => name
                .with_defaults(rules)
                .ok_or_else(|| ParseError(format!("the {name} family needs its parameter")))?,
        };
        family.check(rules).map_err(|GenerateError(cause)| ParseError(cause))?;
        Ok(family)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let zeros = |grid: &Grid| grid.to_string().replace('.', "0");
        write!(f, "{}", self.name())?;
        match self {
            Self::Minimal(symmetry) if *symmetry != Symmetry::None => write!(f, ".{symmetry}"),
            Self::Clues(range) => write!(f, ".{range}"),
            Self::Pattern(mask) => write!(f, ".{}", mask.to_hex()),
            Self::File(grid) => write!(f, ".{}", zeros(grid)),
            Self::FileIsomorph(grid) => write!(f, ".iso.{}", zeros(grid)),
            _ => Ok(()),
        }
    }
}

/// The fewest and the most clues that a puzzle may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClueRange {
    pub(crate) fewest: usize,
    pub(crate) most: usize,
}

impl ClueRange {
    /// From a little above minimal to nearly full, which no other unique family covers.
    fn usual(rules: Rules) -> Self {
        let cells = rules.cell_count();
        Self { fewest: if rules.size() == 9 { 28 } else { cells / 2 }, most: cells * 7 / 8 }
    }

    fn check(self, rules: Rules) -> Result<(), GenerateError> {
        let (size, least) = (rules.size(), super::mask::fewest_clues(rules));
        if self.most > rules.cell_count() {
            Err(GenerateError(format!(
                "{self} clues: a {size}x{size} grid has only {} cells",
                rules.cell_count()
            )))
        } else if self.most < least {
            Err(GenerateError(format!(
                "{self} clues: no {size}x{size} puzzle with under {least} clues is unique"
            )))
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for ClueRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.fewest, self.most)
    }
}

impl FromStr for ClueRange {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (low, high) = text.split_once('-').unwrap_or((text, text));
        match (low.parse(), high.parse()) {
            (Ok(fewest), Ok(most)) if fewest <= most => Ok(Self { fewest, most }),
            _ => Err(ParseError(format!(
                "{text:?} is not a clue count or a rising range such as 22-26"
            ))),
        }
    }
}
