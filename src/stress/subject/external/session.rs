//! One worker's dealings with an external solver: what the three transports share.

use std::io;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use regex::Regex;

use super::answer::Output;
use super::process::{Clock, LONGEST_ANSWER, Process, Silence, describe};
use super::{External, Transport, command};
use crate::grid::{Grid, Rules};
use crate::solver::Class;
use crate::stress::subject::{Reply, Subject, Transcript};

/// A reply, and the raw output that it was read from.
pub(super) struct Heard {
    pub(super) reply: Reply,
    pub(super) transcript: Transcript,
}

pub(super) struct Session<'a> {
    pub(super) solver: &'a External,
    stop: &'a AtomicBool,
    /// The line transport's process, once it has answered.
    pub(super) process: Option<Process>,
    /// A new process answers this first, so that no reply's time includes start-up.
    warm_up: Option<Grid>,
    /// For this many more grids, the line transport waits for each answer before it sends more.
    pub(super) careful_for: usize,
    latest: Vec<Transcript>,
}

impl External {
    /// Starts the solver. Once `stop` is up, every call fails promptly with `Interrupted`.
    pub(crate) fn start<'a>(&'a self, stop: &'a AtomicBool) -> io::Result<Box<dyn Subject + 'a>> {
        let mut session = Session::new(self, stop);
        if self.transport == Transport::Line {
            session.warm_up = self.probed.map(|probed| probed.grid);
            session.warm()?;
        }
        Ok(Box::new(session))
    }
}

impl<'a> Session<'a> {
    pub(super) fn new(solver: &'a External, stop: &'a AtomicBool) -> Self {
        Self { solver, stop, process: None, warm_up: None, careful_for: 0, latest: Vec::new() }
    }

    fn warm(&mut self) -> io::Result<()> {
        if let (None, Some(grid)) = (&self.process, self.warm_up) {
            self.ask_lines(&[grid])?;
        }
        Ok(())
    }

    /// A new process, with `grid` in place of the mark in its command.
    pub(super) fn launch(&self, grid: &str) -> io::Result<Process> {
        let External { command, directory, .. } = self.solver;
        Process::start(command::build(command, directory, grid)).map_err(|error| {
            let cause = match error.kind() {
                _ if !directory.is_dir() => format!(
                    "{} is gone; name its new place with `resume --solver-dir`",
                    directory.display()
                ),
                io::ErrorKind::NotFound => {
                    "no such program; install it, or give its path, such as ./solver".into()
                }
                io::ErrorKind::PermissionDenied => {
                    "it may not be run; `chmod +x` it, or put its interpreter first".into()
                }
                _ => error.to_string(),
            };
            io::Error::other(format!("cannot start `{command}`: {cause}"))
        })
    }

    pub(super) fn clock(&self, time: Duration) -> Clock<'a> {
        Clock::new(time, self.stop)
    }

    /// The time for a new process's first answer.
    pub(super) fn first_timeout(&self) -> Duration {
        self.solver.timeout.saturating_add(self.solver.start_allowance())
    }

    /// Adds lines to `text` until `is_last` holds for one, which gives `None`, or output ends.
    pub(super) fn gather(
        &self,
        process: &mut Process,
        clock: &mut Clock,
        text: &mut String,
        is_last: impl Fn(&str) -> bool,
    ) -> io::Result<Option<Silence>> {
        while text.len() <= LONGEST_ANSWER {
            match process.next_line(clock)? {
                Err(silence) => return Ok(Some(silence)),
                Ok(line) if self.solver.config.settings.skips(&line) => {}
                Ok(line) => {
                    text.push_str(&line);
                    if is_last(&line) {
                        return Ok(None);
                    }
                    text.push('\n');
                }
            }
        }
        Ok(Some(Silence::Flooded))
    }

    /// The next answer of a stream, or the failure that came instead.
    pub(super) fn next_answer(
        &self,
        process: &mut Process,
        rules: Rules,
        time: Duration,
    ) -> io::Result<Heard> {
        let (settings, mut stdout) = (&self.solver.config.settings, String::new());
        let is_last = |line: &str| settings.end.as_ref().is_none_or(|end| end.0.is_match(line));
        if let Some(silence) = self.gather(process, &mut self.clock(time), &mut stdout, is_last)? {
            return Ok(self.silent(process, silence, stdout));
        }
        Ok(match settings.read(rules, Output { stdout: &stdout, ..Output::default() }) {
            Ok(answer) => Heard {
                reply: Reply::Answered(answer),
                transcript: Transcript { stdout, ..Transcript::default() },
            },
            Err(reason) => Heard::failure(unreadable(&reason), process, stdout),
        })
    }

    pub(super) fn silent(&self, process: &Process, silence: Silence, stdout: String) -> Heard {
        let (reply, exit) = match silence {
            Silence::TimedOut => (
                Reply::TimedOut(format!(
                    "no answer in time: the limit is {}",
                    self.solver.timeout_text()
                )),
                None,
            ),
            Silence::Flooded => (Reply::Garbled("flooded its output".into()), None),
            Silence::Exited(status) if status.success() => {
                (Reply::Garbled("ended without an answer".into()), Some(describe(status)))
            }
            Silence::Exited(status) => {
                let stderr = process.stderr();
                let culprit = culprit(&stderr).map(|name| format!(" ({name})")).unwrap_or_default();
                (
                    Reply::Crashed(format!("ended with {}{culprit}", describe(status))),
                    Some(describe(status)),
                )
            }
        };
        let mut heard = Heard::failure(reply, process, stdout + &process.unfinished_line());
        heard.transcript.exit = exit;
        heard
    }
}

impl Heard {
    pub(super) fn failure(reply: Reply, process: &Process, stdout: String) -> Self {
        Self { reply, transcript: Transcript { stdout, stderr: process.stderr(), exit: None } }
    }

    /// Output beyond the last answer, which would pass for the answer to the next grid.
    pub(super) fn surplus(self, process: &Process, extra: &str) -> Self {
        let reply = Reply::Garbled("printed more than one answer".into());
        Self::failure(reply, process, format!("{}\n{extra}", self.transcript.stdout))
    }

    pub(super) fn failed(&self) -> bool {
        self.reply.answer().is_none()
    }

    pub(super) fn timed_out(&self) -> bool {
        matches!(self.reply, Reply::TimedOut(_))
    }
}

/// The last exception or panic that stderr names, which tells apart crashes with one exit status.
fn culprit(stderr: &str) -> Option<&str> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\b[A-Z][A-Za-z]{0,40}(?:Error|Exception)\b|panicked at [\w./-]{1,80}:\d+")
            .expect("the pattern is valid")
    });
    NAME.find_iter(stderr).last().map(|found| found.as_str())
}

pub(super) fn unreadable(reason: &str) -> Reply {
    Reply::Garbled(format!("its answer cannot be read: {reason}"))
}

impl Subject for Session<'_> {
    fn ask(&mut self, grids: &[Grid]) -> io::Result<Vec<Reply>> {
        let mut replies = Vec::with_capacity(grids.len());
        while replies.len() < grids.len() {
            replies.append(&mut self.ask_some(&grids[replies.len()..])?);
        }
        Ok(replies)
    }

    fn ask_some(&mut self, grids: &[Grid]) -> io::Result<Vec<Reply>> {
        let heard = match self.solver.transport {
            Transport::Line => self.ask_lines(grids)?,
            Transport::Batch => self.ask_batch(grids)?,
            Transport::Spawn => {
                until_failure(grids, |grid| self.spawn(grid, self.first_timeout()))?
            }
        };
        self.warm()?;
        let replies;
        (replies, self.latest) = heard.into_iter().map(|one| (one.reply, one.transcript)).unzip();
        Ok(replies)
    }

    fn transcript(&self, at: usize) -> Option<Transcript> {
        let mut transcript = self.latest.get(at)?.clone();
        if let (Some(process), true) = (&self.process, transcript.stderr.is_empty()) {
            transcript.stderr = process.stderr();
        }
        Some(transcript.bounded())
    }

    fn claims(&self, grid: &Grid, class: Option<Class>) -> bool {
        self.solver.config.settings.claims(grid, class)
    }

    fn forget(&mut self) {
        (self.process, self.warm_up, self.careful_for) = (None, None, 0);
    }

    fn overhead(&self) -> Duration {
        let probed = self.solver.probed.filter(|_| self.solver.transport == Transport::Batch);
        probed.map_or(Duration::ZERO, |probed| probed.start_up)
    }
}

/// Asks about one grid after another, up to and including the first that gets no answer.
pub(super) fn until_failure(
    grids: &[Grid],
    mut ask: impl FnMut(&Grid) -> io::Result<Heard>,
) -> io::Result<Vec<Heard>> {
    let mut heard = Vec::with_capacity(grids.len());
    for grid in grids {
        heard.push(ask(grid)?);
        if heard.last().is_some_and(Heard::failed) {
            break;
        }
    }
    Ok(heard)
}

#[cfg(test)]
mod tests {
    #[test]
    fn crashes_are_told_apart_by_what_was_thrown_and_never_by_its_message() {
        for (stderr, name) in [
            ("Traceback (most recent call last):\n  File \"s.py\"\nKeyError: 17", Some("KeyError")),
            (
                "thread 'main' panicked at src/main.rs:12:5:\n1..3",
                Some("panicked at src/main.rs:12"),
            ),
            ("Error: bad grid 1..3", None),
        ] {
            assert_eq!(super::culprit(stderr), name);
        }
    }
}
