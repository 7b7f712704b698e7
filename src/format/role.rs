//! What the name of a column, key or heading says about the grid under it.

/// The surest sign of a puzzle sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Puzzle,
    /// A name such as `grid`, which some use for the puzzle and others for its solution.
    Grid,
    Unknown,
    /// A name such as `solution_steps`, under which anything may stand except the puzzle.
    AboutSolution,
    Solution,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let words = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        let (mut role, mut names_solution, mut has_other_word) = (Self::Unknown, false, false);
        for word in words {
            match word.strip_suffix('s').unwrap_or(word) {
                "solution" | "solved" | "answer" | "ideal" => names_solution = true,
                "puzzle" | "quiz" | "quizze" | "question" | "problem" | "task" | "mission"
                | "unsolved" => role = Self::Puzzle,
                "grid" | "board" | "sudoku" => role = role.min(Self::Grid),
                "string" | "str" | "text" | "line" | "data" | "the" => {}
                // A name such as `puzzle_id` is about a puzzle, and does not hold one.
                _ => has_other_word = true,
            }
        }
        match (names_solution, has_other_word) {
            (true, false) => Self::Solution,
            (true, true) => Self::AboutSolution,
            (false, true) => Self::Unknown,
            (false, false) => role,
        }
    }

    pub(super) fn is_solution(self) -> bool {
        self > Self::Unknown
    }
}
