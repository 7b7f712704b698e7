//! The summary for a terminal.

use std::fmt::{self, Display, Formatter};

use super::{Report, class_word, counted, grouped};
use crate::solver::Class;
use crate::stress::judge::{Finding, Recurrence, SolverSpec};
use crate::stress::run::Counts;
use crate::stress::subject::printable;

const WORST_SHOWN: usize = 5;
const LONGEST_COMMAND: usize = 4000;
const BAR_WIDTH: f64 = 40.0;

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.outcome(), self.verdict())?;
        writeln!(f, "{}\ndigest {}", self.setting(), self.state.tally.digest())?;
        for finding in self.state.tally.findings.values() {
            write!(f, "\n{}", FindingText { finding, solver: &self.plan.solver })?;
        }
        self.write_families(f)?;
        if self.totals.loops.cases() > 0 {
            self.write_distribution(f)?;
            self.write_worst(f)?;
        }
        Ok(())
    }
}

impl Report<'_> {
    fn write_families(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let row = |name: String, counts: &Counts| {
            let Counts { none, unique, multiple, faults, .. } = *counts;
            let most =
                if counts.loops.cases() > 0 { grouped(counts.loops.max) } else { "-".into() };
            [name]
                .into_iter()
                .chain([counts.cases(), none, unique, multiple, faults].map(grouped))
                .chain([most])
                .collect()
        };
        let mut rows = vec![
            ["family", "cases", "none", "unique", "multiple", "faults", "max loops"]
                .map(String::from)
                .to_vec(),
        ];
        rows.extend(
            self.state.tally.families.iter().map(|(name, counts)| row(name.to_string(), counts)),
        );
        rows.push(row("all".into(), &self.totals));
        write!(f, "\n{}", Table(&rows))
    }

    fn write_distribution(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let loops = &self.totals.loops;
        let [median, p99, p9977] = [5000, 9900, 9977].map(|share| grouped(loops.percentile(share)));
        writeln!(
            f,
            "\nloops: median {median}, 99% within {p99}, 99.77% within {p9977}, max {}",
            grouped(loops.max)
        )?;
        let octaves = loops.octaves();
        let tallest = octaves.iter().map(|&(_, cases)| cases).max().unwrap_or(1);
        for (range, cases) in octaves {
            let bar = "#".repeat(
                (BAR_WIDTH * (cases as f64).ln_1p() / (tallest as f64).ln_1p()).ceil() as usize,
            );
            writeln!(
                f,
                "{}",
                format!("{:>15} {:>11} {bar}", super::range_label(&range), grouped(cases))
                    .trim_end()
            )?;
        }
        Ok(())
    }

    fn write_worst(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nworst cases:")?;
        for kept in self.state.tally.worst.iter().take(WORST_SHOWN) {
            let replay = self.plan.solver.replay_command(&kept.case.to_string());
            writeln!(f, "{:>15}  {replay}", counted(kept.loops, "loop"))?;
        }
        Ok(())
    }
}

/// A finding with the command that shows it again.
pub(crate) struct FindingText<'a> {
    pub(crate) finding: &'a Finding,
    pub(crate) solver: &'a SolverSpec,
}

impl Display for FindingText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Finding { kind, cause, count, case, grid, shrunk, evidence, .. } = self.finding;
        writeln!(f, "{kind}, {}: {}", counted(*count, "case"), printable(cause))?;
        let again = if self.finding.regression { " (a saved grid)" } else { "" };
        writeln!(f, "  case      {case}{again}\n  grid      {grid}")?;
        if shrunk != grid {
            writeln!(f, "  shrunk    {shrunk} ({})", counted(shrunk.clue_count() as u64, "clue"))?;
        }
        let (expected, actual) = (class_word(evidence.expected), printable(&evidence.actual));
        writeln!(f, "  verdict   expected {expected}, got {actual}")?;
        self.write_proof(f)?;
        match &evidence.output {
            Some(output) => output.fmt(f)?,
            None => {
                evidence.offered.iter().try_for_each(|grid| writeln!(f, "  offered   {grid}"))?
            }
        }
        writeln!(f, "  recurs    {}", self.recurrence())?;
        match self.solver.replay_finding(self.finding) {
            Some(command) if command.len() <= LONGEST_COMMAND => {
                writeln!(f, "  replay    {command}")
            }
            Some(_) => writeln!(f, "  replay    see findings/{}", self.finding.file_name()),
            None => match self.finding.earlier() {
                [only] => writeln!(f, "  after     {only}"),
                _ => Ok(()),
            },
        }
    }
}

impl FindingText<'_> {
    fn write_proof(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let evidence = &self.finding.evidence;
        match &evidence.clashes {
            _ if evidence.expected != Some(Class::None) => {
                evidence.solutions.iter().try_for_each(|grid| writeln!(f, "  solution  {grid}"))
            }
            cells if cells.is_empty() => {
                writeln!(f, "  proof     no givens clash, but a full search finds no solution")
            }
            cells => writeln!(f, "  clash     {}", cells.join(" ")),
        }
    }

    pub(super) fn recurrence(&self) -> String {
        match self.finding.recurs {
            Recurrence::Untried => "not tried yet".into(),
            Recurrence::Alone => "alone, in a fresh solver".into(),
            Recurrence::AfterEarlierGrids => format!(
                "only after {}: state leaks from one grid to the next",
                counted(self.finding.earlier.len() as u64, "earlier grid")
            ),
            Recurrence::NotReliably => {
                "did not recur reliably in a fresh solver, alone or after the grids before it"
                    .into()
            }
        }
    }
}

/// Rows in aligned columns: the first to the left, the others to the right.
pub(crate) struct Table<'a>(pub(crate) &'a [Vec<String>]);

impl Display for Table<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].len()).max().unwrap_or(0);
        for row in self.0 {
            write!(f, "{:<1$}", row[0], width(0))?;
            for (column, cell) in row.iter().enumerate().skip(1) {
                write!(f, "  {cell:>0$}", width(column))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
