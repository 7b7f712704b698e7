//! Reading what a solver printed. What cannot be read is never taken for an answer.

use super::config::{CheckedRule, Meaning, Pattern, Rule, Settings};
use crate::grid::{Grid, Rules};
use crate::solver::{Answer, Verdict};

/// What a solver gave for one grid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Output<'a> {
    pub(crate) stdout: &'a str,
    pub(crate) stderr: &'a str,
    pub(crate) exit: Option<i32>,
}

impl Settings {
    /// The answer by the first rule that matches, or else by the protocol. An error is the reason.
    pub(crate) fn read(&self, rules: Rules, output: Output) -> Result<Answer, String> {
        let by_rule = self.rules.iter().find_map(|CheckedRule(rule)| rule.read(rules, output));
        let mut answer = by_rule.unwrap_or_else(|| read_line(rules, output.stdout))?;
        if let (true, Verdict::Unique(Some(solution))) = (self.one_solution_only, answer.verdict) {
            answer.verdict = Verdict::Solved(solution);
        }
        Ok(answer)
    }
}

impl Rule {
    fn read(&self, rules: Rules, output: Output) -> Option<Result<Answer, String>> {
        if self.exit.is_some() && self.exit != output.exit {
            return None;
        }
        let mut matches = Vec::new();
        for (pattern, text) in [(&self.stdout, output.stdout), (&self.stderr, output.stderr)] {
            if let Some(Pattern(pattern)) = pattern {
                matches.push(pattern.captures(text)?);
            }
        }
        let group = |name| matches.iter().find_map(|groups| Some(groups.name(name)?.as_str()));
        let cells = |text: &str| text.replace(|c: char| !c.is_alphanumeric() && c != '.', "");
        let grids: Vec<String> =
            ["grid", "second"].into_iter().filter_map(group).map(cells).collect();
        Some(answer(rules, self.means, &grids, group("loops")))
    }
}

fn read_line(rules: Rules, line: &str) -> Result<Answer, String> {
    let mut words: Vec<&str> = line.split_ascii_whitespace().collect();
    let loops = words.pop_if(|word| word.starts_with("loops=")).map(|word| &word["loops=".len()..]);
    let (meaning, grids) = match words[..] {
        [] => return Err("it is empty".into()),
        ["none", ref grids @ ..] => (Meaning::None, grids),
        ["unique", ref grids @ ..] => (Meaning::Unique, grids),
        ["multiple", ref grids @ ..] => (Meaning::Multiple, grids),
        ["solved", ref grids @ ..] => (Meaning::Solved, grids),
        ["gaveup", ref grids @ ..] => (Meaning::GaveUp, grids),
        [first, ..] if first.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            (Meaning::Solved, &words[..])
        }
        [first, ..] if first.len() == rules.cell_count() => (Meaning::Solved, &words[..]),
        _ => return Err("it is no answer line; --solver-config can map it to one".into()),
    };
    answer(rules, meaning, grids, loops)
}

fn answer(
    rules: Rules,
    meaning: Meaning,
    grids: &[impl AsRef<str>],
    loops: Option<&str>,
) -> Result<Answer, String> {
    let grid = |text| {
        Grid::parse(rules, AsRef::as_ref(text)).map_err(|cause| format!("in its grid, {cause}"))
    };
    let verdict = match (meaning, grids) {
        (Meaning::None, []) => Verdict::None,
        (Meaning::GaveUp, []) => Verdict::GaveUp,
        (Meaning::Unique, []) => Verdict::Unique(None),
        (Meaning::Unique, [only]) => Verdict::Unique(Some(grid(only)?)),
        (Meaning::Multiple, []) => Verdict::Multiple(None, None),
        (Meaning::Multiple, [first]) => Verdict::Multiple(Some(grid(first)?), None),
        (Meaning::Multiple, [first, second]) => {
            Verdict::Multiple(Some(grid(first)?), Some(grid(second)?))
        }
        (Meaning::Solved, [solution]) => Verdict::Solved(grid(solution)?),
        (Meaning::Solved, []) => return Err("`solved` has no grid".into()),
        _ => return Err("it has too many words".into()),
    };
    let loops =
        loops.map(str::parse).transpose().map_err(|_| "its loops are not a whole number")?;
    Ok(Answer { verdict, loops })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::subject::external::Config;

    const FULL: &str = "1234341221434321";

    fn read(config: &str, output: Output) -> Result<String, String> {
        let settings = Config::parse(None, config).unwrap().settings;
        settings.read("2x2.classic".parse().unwrap(), output).map(|answer| answer.to_string())
    }

    fn printed(stdout: &str) -> Output<'_> {
        Output { stdout, ..Output::default() }
    }

    #[test]
    fn every_answer_line_reads_back() {
        for line in ["none", "gaveup", "unique", "unique G", "multiple", "multiple G G", "solved G"]
        {
            for ending in ["", " loops=12"] {
                let line = line.replace('G', FULL) + ending;
                assert_eq!(read("", printed(&format!(" {line}\t"))), Ok(line));
            }
        }
        assert_eq!(read("", printed(FULL)), Ok(format!("solved {FULL}")));
    }

    #[test]
    fn nothing_else_is_an_answer() {
        for line in [
            "",
            "None",
            "no solution",
            "none G",
            "solved",
            "unique G G",
            "unique 123",
            "G5",
            "0",
            "loops=1",
            "none loops=-1",
            "none loops=",
            "none\nnone",
        ] {
            assert!(read("", printed(&line.replace('G', FULL))).is_err(), "{line:?}");
        }
    }

    #[test]
    fn the_first_rule_whose_conditions_all_hold_gives_the_answer() {
        let config = r"
            one-solution-only = true
            answer = [
                { stderr = 'stuck', exit = 1, means = 'none' },
                { stdout = '(?s)(?<grid>.*)^(?<loops>\d+) tries', means = 'unique' },
            ]";
        let failed = |exit| Output { stdout: "", stderr: "I am stuck", exit: Some(exit) };
        assert_eq!(read(config, failed(1)), Ok("none".into()));
        assert!(read(config, failed(2)).is_err());
        let boxed = printed("12|34\n34|12\n--+--\n21|43\n43|21\n7 tries");
        assert_eq!(read(config, boxed), Ok(format!("solved {FULL} loops=7")));
    }
}
