//! A trial before the run, which tells a solver that is set up wrongly from one that is at fault.

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::session::{Heard, Session};
use super::{External, Transport};
use crate::grid::Grid;
use crate::stress::subject::Reply;

/// How long a solver may take to start, on top of its timeout.
const LONGEST_START: Duration = Duration::from_secs(10);
/// Covers a start that is slower than the probe's, as on a busy machine.
const START_SLACK: Duration = Duration::from_millis(300);
/// Enough answers to overflow an output buffer.
const MANY: usize = 10_000;

const NO_FLUSH: &str = "does not flush its answers. Flush after each line: \
    print(..., flush=True) in Python, fflush(stdout) in C, std::endl in C++; \
    or use --transport batch";
const READS_TO_END: &str = "answers only after the end of its input. Use --transport batch, or answer each line as it comes";
const ONE_SHOT: &str = "answers one grid and ends. Use --transport spawn, or read grids in a loop";

/// What the probe learned.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probed {
    /// A grid that the solver answers.
    pub(super) grid: Grid,
    pub(super) start_up: Duration,
    readable: bool,
}

impl External {
    /// Tries the solver on easy grids until it answers one, and times its start. An error
    /// gives the cure. Wrong and unreadable answers pass: they are for the run to report.
    pub(crate) fn probe(&mut self, easy: &[Grid], stop: &AtomicBool) -> io::Result<()> {
        let session = Session::new(self, stop);
        let (mut time, mut symptom) = (self.timeout.saturating_add(LONGEST_START), String::new());
        let mut unreadable = None;
        for &grid in easy {
            let started = Instant::now();
            let heard = session.ask_once(&grid, time)?;
            let probed = Probed {
                grid,
                start_up: started.elapsed(),
                readable: heard.reply.answer().is_some(),
            };
            match &heard.reply {
                Reply::Answered(_) => {
                    if let Some(cure) = session.misfit(probed)? {
                        return Err(self.refusal(cure));
                    }
                }
                Reply::Garbled(_) if !heard.transcript.stdout.is_empty() => {
                    unreadable = Some(probed);
                    continue;
                }
                _ => {
                    if symptom.is_empty() {
                        symptom = describe_silence(&heard, time);
                    }
                    if heard.timed_out() {
                        time = self.timeout;
                    }
                    continue;
                }
            }
            self.probed = Some(probed);
            return Ok(());
        }
        self.probed = Some(unreadable.ok_or_else(|| self.refusal(&symptom))?);
        Ok(())
    }

    pub(crate) fn is_unreadable(&self) -> bool {
        self.probed.is_some_and(|probed| !probed.readable)
    }

    fn refusal(&self, symptom: &str) -> io::Error {
        io::Error::other(format!("`{}` {symptom}", self.command))
    }

    pub(super) fn start_up(&self) -> Duration {
        self.probed.map_or(LONGEST_START, |probed| probed.start_up)
    }

    /// What a new process gets on top of the timeout.
    pub(super) fn start_allowance(&self) -> Duration {
        self.probed.map_or(LONGEST_START, Probed::allowance)
    }
}

impl Probed {
    fn allowance(self) -> Duration {
        3 * self.start_up + START_SLACK
    }
}

impl Session<'_> {
    /// One grid and then the end of input, which every kind of solver answers.
    fn ask_once(&self, grid: &Grid, time: Duration) -> io::Result<Heard> {
        if self.solver.transport == Transport::Spawn {
            return self.spawn(grid, time);
        }
        let mut process = self.launch("")?;
        process.send(self.solver.config.settings.input(&[*grid]));
        process.close_input();
        self.next_answer(&mut process, grid.rules(), time)
    }

    /// Why a solver that can answer does not suit its transport.
    fn misfit(&self, probed: Probed) -> io::Result<Option<&'static str>> {
        let (grid, settings) = (probed.grid, &self.solver.config.settings);
        let time = self.solver.timeout.saturating_add(probed.allowance());
        let second = match self.solver.transport {
            Transport::Spawn => return Ok(None),
            Transport::Batch => match self.run_batch(&[grid; 2], time)? {
                Ok(_) => return Ok(None),
                Err(failure) => *failure,
            },
            Transport::Line => {
                let mut process = self.launch("")?;
                let mut ask = |count| {
                    process.send(settings.input(&vec![grid; count]));
                    self.next_answer(&mut process, grid.rules(), time)
                };
                if ask(1)?.timed_out() {
                    return Ok(Some(if ask(MANY)?.timed_out() { READS_TO_END } else { NO_FLUSH }));
                }
                ask(1)?
            }
        };
        let ended_well =
            matches!(second.reply, Reply::Garbled(_)) && second.transcript.exit.is_some();
        Ok(ended_well.then_some(ONE_SHOT))
    }
}

fn describe_silence(heard: &Heard, time: Duration) -> String {
    let symptom = match &heard.transcript.exit {
        Some(exit) if exit.ends_with(" 127") => {
            "names a program that is missing; install it, or give its path".into()
        }
        Some(exit) => format!(
            "ended with {exit} before it answered an easy grid. It must read a grid line on \
             stdin and print an answer line; if it takes the grid as an argument, put {{grid}} there"
        ),
        None => format!(
            "did not answer an easy grid within {:.0} s, even after the end of its input. \
             It must end each answer with a line break; if it is slow to start, raise --timeout",
            time.as_secs_f64()
        ),
    };
    format!("{symptom}\n{}", heard.transcript.clone().bounded()).trim_end().to_owned()
}
