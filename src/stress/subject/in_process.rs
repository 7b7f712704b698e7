//! A solver under test, which may fail to answer at all.

pub(crate) mod external;

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::grid::Grid;
use crate::solver::{Answer, Class, Solver};

/// What came of giving a solver one grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "nearly every reply is an answer")]
pub(crate) enum Reply {
    Answered(Answer),
    /// The solver panicked or died, for this reason.
    Crashed(String),
    TimedOut(String),
    /// Its output was no answer, for this reason.
    Garbled(String),
    Unasked(Excuse),
}

/// Why a solver was not given a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excuse {
    /// It does not claim to handle such grids.
    OutOfContract,
    /// Too much time had gone to timeouts.
    Skipped,
}

impl Reply {
    pub(crate) fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Answered(answer) => Some(answer),
            _ => None,
        }
    }

    pub(crate) fn loops(&self) -> Option<u64> {
        self.answer()?.loops
    }

    /// The verdict's word, or what happened instead.
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::Answered(answer) => answer.verdict.word(),
            Self::Crashed(_) => "crash",
            Self::TimedOut(_) => "timeout",
            Self::Garbled(_) => "unreadable",
            Self::Unasked(Excuse::OutOfContract) => "out-of-contract",
            Self::Unasked(Excuse::Skipped) => "skipped",
        }
    }
}

/// What another program printed for one grid, and how it ended, if it did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Transcript {
    pub(crate) stdout: String,
    /// The end of it, which may stem from earlier grids.
    pub(crate) stderr: String,
    pub(crate) exit: Option<String>,
}

impl Transcript {
    const STDOUT_KEPT: usize = 2048;
    const LINES_SHOWN: usize = 6;
    const WIDTH_SHOWN: usize = 560;

    pub(crate) fn bounded(mut self) -> Self {
        self.stdout.truncate(split_after(&self.stdout, Self::STDOUT_KEPT).0.len());
        self
    }
}

/// The start of stdout and the end of stderr, as indented lines that are safe for a terminal.
impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passed_over = self.stderr.lines().count().saturating_sub(Self::LINES_SHOWN);
        let stdout = self.stdout.lines().take(Self::LINES_SHOWN).map(|line| ("stdout", line));
        let stderr = self.stderr.lines().skip(passed_over).map(|line| ("stderr", line));
        for (stream, line) in stdout.chain(stderr) {
            let line = printable(line);
            let (shown, cut) = split_after(&line, Self::WIDTH_SHOWN);
            writeln!(f, "  {stream}    {shown}{}", if cut.is_empty() { "" } else { " [cut]" })?;
        }
        Ok(())
    }
}

/// Splits after at most this many bytes, between characters.
fn split_after(text: &str, bytes: usize) -> (&str, &str) {
    (0..=bytes).rev().find_map(|at| text.split_at_checked(at)).unwrap_or(("", text))
}

/// Escapes every character that a terminal might act on or hide.
pub(crate) fn printable(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}

/// One worker's instance of the solver under test.
pub(crate) trait Subject {
    /// One reply for each grid, in order. An error means that the solver cannot be run at all, or,
    /// if it is `Interrupted`, that the run is stopping.
    fn ask(&mut self, grids: &[Grid]) -> io::Result<Vec<Reply>>;

    /// Like `ask` for one grid or more, but free to return early, after at least one reply.
    fn ask_some(&mut self, grids: &[Grid]) -> io::Result<Vec<Reply>> {
        self.ask(grids)
    }

    /// The raw output behind one reply of the latest `ask_some`.
    fn transcript(&self, _at: usize) -> Option<Transcript> {
        None
    }

    /// Whether the solver claims to handle a grid of this true class.
    fn claims(&self, _grid: &Grid, _class: Option<Class>) -> bool {
        true
    }

    /// Makes the next grid the first that a new solver sees.
    fn forget(&mut self) {}

    /// What each call costs, however few its grids.
    fn overhead(&self) -> Duration {
        Duration::ZERO
    }
}

/// Makes a subject for each worker.
pub(crate) type NewSubject<'a> = dyn Fn() -> io::Result<Box<dyn Subject + 'a>> + Sync + 'a;

/// A solver in this process. After a panic it is made afresh, as its state may be broken.
pub(crate) struct InProcess<S, F> {
    solver: Option<S>,
    new_solver: F,
}

impl<S: Solver, F: Fn() -> S> InProcess<S, F> {
    pub(crate) fn new(new_solver: F) -> Self {
        Self { solver: None, new_solver }
    }
}

impl<S: Solver, F: Fn() -> S> Subject for InProcess<S, F> {
    fn ask(&mut self, grids: &[Grid]) -> io::Result<Vec<Reply>> {
        let reply =
            |grid| match catch(|| self.solver.get_or_insert_with(&self.new_solver).solve(grid)) {
                Ok(answer) => Reply::Answered(answer),
                Err(reason) => {
                    self.forget();
                    Reply::Crashed(reason)
                }
            };
        Ok(grids.iter().map(reply).collect())
    }

    fn forget(&mut self) {
        let _ = catch(|| self.solver.take().map(drop));
    }
}

thread_local! {
    /// `Some` while this thread is inside [`catch`]; then the place of the latest panic.
    static CATCHING: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Turns a panic into its place and message, and keeps it off stderr: one bug may fire a million
/// times. Panics elsewhere still reach the hook that was there before.
fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let place = || info.location().map(|at| format!(" at {}:{}", at.file(), at.line()));
            let caught = CATCHING.try_with(|slot| {
                slot.borrow_mut().as_mut().map(|s| *s = place().unwrap_or_default())
            });
            if !matches!(caught, Ok(Some(()))) {
                previous(info);
            }
        }));
    });
    CATCHING.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let place = CATCHING.take().unwrap_or_default();
    outcome.map_err(|payload| format!("panicked{place}: {}", message(&*payload)))
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
