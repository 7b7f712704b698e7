//! The transports whose process ends after its answers: batch and spawn.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::GRID_MARK;
use super::answer::Output;
use super::process::{Silence, describe, was_killed};
use super::session::{Heard, Session, unreadable};
use crate::grid::Grid;
use crate::stress::subject::{Reply, Transcript};

/// A whole batch's answers, or its failure, which says nothing of which grid is to blame.
type Outcome = Result<Vec<Heard>, Box<Heard>>;

impl Session<'_> {
    /// Replies to the first of `grids`, at least one. A failure is blamed on the last grid of the
    /// shortest start of the batch that still fails.
    pub(super) fn ask_batch(&self, grids: &[Grid]) -> io::Result<Vec<Heard>> {
        let mut failure = match self.run_batch(grids, self.first_timeout())? {
            Ok(heard) => return Ok(heard),
            Err(failure) => failure,
        };
        // A hang is sought with little patience, and then confirmed with all of it.
        let time = if failure.timed_out() {
            self.solver.timeout / 8 + 2 * self.solver.start_up()
        } else {
            self.first_timeout()
        };
        let (mut good, mut good_time, mut bad) = (Vec::new(), Duration::ZERO, grids.len());
        while bad - good.len() > 1 {
            let (middle, started) = (good.len().midpoint(bad), Instant::now());
            match self.run_batch(&grids[..middle], time)? {
                Ok(heard) => (good, good_time) = (heard, started.elapsed()),
                Err(earlier) => (failure, bad) = (earlier, middle),
            }
        }
        if failure.timed_out() && grids.len() > 1 {
            match self
                .run_batch(&grids[..bad], self.first_timeout().saturating_add(2 * good_time))?
            {
                Ok(heard) => return Ok(heard),
                Err(confirmed) => failure = confirmed,
            }
        }
        good.push(*failure);
        Ok(good)
    }

    /// `time` is for each answer, and for the exit after the last.
    pub(super) fn run_batch(&self, grids: &[Grid], time: Duration) -> io::Result<Outcome> {
        let settings = &self.solver.config.settings;
        let mut process = self.launch("")?;
        process.send(settings.input(grids));
        process.close_input();
        let mut heard = Vec::with_capacity(grids.len());
        for grid in grids {
            match self.next_answer(&mut process, grid.rules(), time)? {
                one if one.failed() => return Ok(Err(Box::new(one))),
                one => heard.push(one),
            }
        }
        let Some(mut last) = heard.pop() else { return Ok(Ok(heard)) };
        let is_answer = |line: &str| {
            !line.trim().is_empty() && settings.end.as_ref().is_none_or(|end| end.0.is_match(line))
        };
        let mut extra = String::new();
        let failure =
            match self.gather(&mut process, &mut self.clock(time), &mut extra, is_answer)? {
                Some(Silence::Exited(status)) if !was_killed(status) => {
                    last.transcript.stderr = process.stderr();
                    last.transcript.exit = Some(describe(status));
                    heard.push(last);
                    return Ok(Ok(heard));
                }
                Some(silence) => self.silent(&process, silence, last.transcript.stdout),
                None => last.surplus(&process, &extra),
            };
        Ok(Err(Box::new(failure)))
    }

    /// Runs one process for one grid. All that it prints is the answer.
    pub(super) fn spawn(&self, grid: &Grid, time: Duration) -> io::Result<Heard> {
        let settings = &self.solver.config.settings;
        let input = settings.input(&[*grid]);
        let mut process = self.launch(String::from_utf8_lossy(&input).trim_end_matches('\n'))?;
        if !self.solver.command.contains(GRID_MARK) {
            process.send(input);
        }
        process.close_input();
        let mut stdout = String::new();
        let silence = self.gather(&mut process, &mut self.clock(time), &mut stdout, |_| false)?;
        let silence = silence.unwrap_or(Silence::Flooded);
        let Silence::Exited(status) = silence else {
            return Ok(self.silent(&process, silence, stdout));
        };
        let stderr = process.stderr();
        let output = Output { stdout: stdout.trim_end(), stderr: &stderr, exit: status.code() };
        let reply = match settings.read(grid.rules(), output) {
            Ok(answer) if !was_killed(status) || self.expects(status) => Reply::Answered(answer),
            Err(reason) if status.success() && !output.stdout.is_empty() => unreadable(&reason),
            _ => return Ok(self.silent(&process, silence, stdout)),
        };
        Ok(Heard { reply, transcript: Transcript { stdout, stderr, exit: Some(describe(status)) } })
    }

    /// Whether the config gives this exit code a meaning.
    fn expects(&self, status: ExitStatus) -> bool {
        let rules = &self.solver.config.settings.rules;
        rules.iter().any(|rule| rule.0.exit.is_some() && rule.0.exit == status.code())
    }
}
