//! A run's summary for a terminal.

use std::fmt::{self, Display, Formatter};

use super::finding::FindingText;
use super::run::Report;
use super::words::{Table, counted, grouped, range_label, time};

const WORST_SHOWN: usize = 5;
const BAR_WIDTH: f64 = 40.0;

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.outcome(), self.verdict())?;
        writeln!(f, "{}\ndigest {}", self.setting(), self.state.tally.digest())?;
        if let Some(command) = self.deeper_command() {
            writeln!(f, "to look for rarer bugs: {command}")?;
        }
        for finding in self.state.findings() {
            write!(f, "\n{}", FindingText { finding, solver: &self.plan.solver })?;
        }
        if self.totals.cases() > 0 {
            write!(f, "\n{}", Table(&self.family_table()))?;
        }
        if let Some(line) = self.budget_line() {
            writeln!(f, "\nbudget: {line}")?;
        }
        if self.totals.loops.cases() > 0 {
            self.write_distribution(f)?;
            writeln!(f, "\nworst cases:")?;
            for kept in self.state.tally.worst.iter().take(WORST_SHOWN) {
                writeln!(
                    f,
                    "{:>15}  {}",
                    counted(kept.loops, "loop"),
                    self.replay_command(&kept.case)
                )?;
            }
        }
        if let Some(line) = self.time_line() {
            writeln!(f, "\ntime: {line}")?;
        }
        for (place, timed) in self.slowest().take(WORST_SHOWN).enumerate() {
            let heading = if place == 0 { "slowest cases, timed again alone:\n" } else { "" };
            writeln!(
                f,
                "{heading}{:>15}  {}",
                time(timed.nanos),
                self.replay_command(&timed.case)
            )?;
        }
        Ok(())
    }
}

impl Report<'_> {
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
                format!("{:>15} {:>11} {bar}", range_label(&range), grouped(cases)).trim_end()
            )?;
        }
        Ok(())
    }
}
