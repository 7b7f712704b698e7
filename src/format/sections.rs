//! Comments, and the sections of an `.sdk` file.

use super::event::LeftOut;

/// What stands under a heading such as `[Puzzle]`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    Puzzles,
    Solution,
    Candidates,
    /// The player's progress.
    State,
}

impl Section {
    pub(super) fn of(line: &str) -> Option<Self> {
        let name = line.strip_prefix('[')?.strip_suffix(']')?;
        let is_name = name.starts_with(char::is_alphabetic) && name.len() < 16;
        is_name.then(|| match name.to_ascii_lowercase().as_str() {
            "solution" => Self::Solution,
            "pencilmarks" | "candidates" => Self::Candidates,
            "state" | "colours" | "colors" | "moves" => Self::State,
            _ => Self::Puzzles,
        })
    }

    /// Counts a section that is skipped.
    pub(super) fn count_in(self, left_out: &mut LeftOut) {
        left_out.candidates += u64::from(self == Self::Candidates);
        left_out.others += u64::from(self == Self::State);
    }
}

/// `#12 GRID` is a numbered puzzle, and `#,puzzle` a header; other such lines are comments.
pub(super) fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return line.starts_with("//") };
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = rest.len() - after.len();
    let is_numbered = (1..10).contains(&digits)
        && after.trim_start_matches('.').starts_with([' ', '\t', ':', ',', ';', ')'])
        && after.len() > 16;
    let is_error_cell = ["N/A", "REF!", "VALUE!", "NAME?", "DIV/0!", "NUM!"]
        .iter()
        .any(|error| rest.starts_with(error));
    // A row that uses `#` for its blanks is refused later, and must not be skipped here.
    let is_row = line.matches('#').count() > 2
        && rest.contains(|c: char| c.is_ascii_digit())
        && rest.chars().all(|c| c.is_ascii_digit() || "# ,|".contains(c));
    !(is_numbered || is_error_cell || is_row || rest.starts_with([',', ';']))
}
