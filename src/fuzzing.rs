//! Entry points for the fuzz targets, so that the parsers can stay private.
//!
//! Each takes any bytes, and panics if a promise is broken. `docs/fuzzing.md` lists them.

use std::io::{self, Read};
use std::ops::ControlFlow;

use crate::format::{self, Alphabet, Event, Options, Origin, Problem, Style};
use crate::grid::{BoxShape, Digit, Grid, Rules, Variant};
use crate::{CaseId, Dlx, FastSolver, Solver, Verdict};

/// Any file reads without a panic, says something, and reads the same however it arrives.
pub fn formats(data: &[u8]) {
    // The length picks the options, so that any puzzle file is a seed as it stands.
    let options = match data.len() % 8 {
        0 => Options { shape: Some(BoxShape::TwoByThree), ..Options::default() },
        1 => Options { alphabet: Some(Alphabet::ALL[data.len() % 3]), ..Options::default() },
        2 => Options { size: Some([4, 9, 16][data.len() % 3]), ..Options::default() },
        _ => Options::default(),
    };
    let whole = records(data, options);
    assert!(!whole.is_empty(), "neither a puzzle nor a problem");
    assert_eq!(whole, records(Trickle(data), options));
    let _ = format::read_bytes(data, options);
}

/// Whatever `convert` writes reads back the same.
pub fn round_trip(data: &[u8]) {
    let mut draw = Draw(data.iter());
    let rules = draw.rules();
    let grids: Vec<Grid> = (0..=draw.below(20)).map(|_| draw.grid(rules)).collect();
    let shape = (rules.size() == 6 || draw.below(2) == 1).then_some(rules.shape());
    let options = Options { shape, variant: rules.variant(), ..Options::default() };
    let expected: Vec<_> = grids.iter().copied().map(Ok).collect();
    for style in Style::ALL {
        assert_eq!(records(&style.document(&grids)[..], options), expected, "{style}");
    }
}

/// A case id that parses prints as one shell-safe word, which parses to the same id.
pub fn case_id(data: &[u8]) {
    let Ok(id) = String::from_utf8_lossy(data).parse::<CaseId>() else { return };
    let word = id.to_string();
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "._-:,+=/@%".contains(c);
    assert!(word.chars().all(is_safe), "{word}");
    assert_eq!(word.parse().ok(), Some(id));
}

/// The fast solver and DLX agree on the class of any grid, and their solutions are right.
pub fn solvers(data: &[u8]) {
    let mut draw = Draw(data.iter());
    let rules = Some(draw.rules()).filter(|rules| rules.size() < 16).unwrap_or(Rules::CLASSIC);
    let puzzle = draw.puzzle(rules);
    let verdicts = [FastSolver::new().solve(&puzzle).verdict, Dlx::new().solve(&puzzle).verdict];
    for verdict in verdicts {
        assert!(verdict.class().is_some(), "{puzzle:?}: no class");
        assert!(verdict.witnesses().all(|witness| witness.solves(&puzzle)), "{puzzle:?}");
        assert!(!matches!(verdict, Verdict::Multiple(a, b) if a == b), "{puzzle:?}");
    }
    assert_eq!(verdicts[0].class(), verdicts[1].class(), "{puzzle:?}");
}

fn records(bytes: impl Read, options: Options) -> Vec<Result<Grid, Problem>> {
    let mut records = Vec::new();
    format::read(bytes, options, Origin::Stream, |event| {
        match event {
            Event::Puzzle { grid, .. } => records.push(Ok(*grid)),
            Event::Bad(problem) => records.push(Err(problem)),
            Event::Waiting => {}
        }
        ControlFlow::Continue(())
    });
    records
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(1 + self.0.len() % 7);
        self.0.read(&mut buffer[..count])
    }
}

/// Choices made by the fuzzer's bytes; 0 once they run out.
struct Draw<'a>(std::slice::Iter<'a, u8>);

impl Draw<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % bound)
    }

    fn rules(&mut self) -> Rules {
        let shape = BoxShape::ALL[self.below(BoxShape::ALL.len())];
        Rules::new(shape, Variant::ALL[self.below(Variant::ALL.len())]).unwrap_or_default()
    }

    /// Any grid at all, with any highest digit, since low ones are the easiest to misread.
    fn grid(&mut self, rules: Rules) -> Grid {
        let (highest, blanks) = (1 + self.below(rules.size()), self.below(3));
        Grid::from_fn(rules, |_| {
            Digit::new((1 + self.below(highest + blanks)).saturating_sub(blanks) as u8)
        })
    }

    /// Clues that mostly do not clash, so that the solvers have to search.
    fn puzzle(&mut self, rules: Rules) -> Grid {
        let mut puzzle = Grid::empty(rules);
        while self.0.len() >= 2 {
            let cell = rules.cell_at(self.below(rules.size()), self.below(rules.size()));
            let choice = self.below(256);
            let digits = if choice < 252 { puzzle.candidates(cell) } else { rules.all_digits() };
            puzzle.set(cell, digits.iter().nth(choice % digits.len().max(1)));
        }
        puzzle
    }
}
