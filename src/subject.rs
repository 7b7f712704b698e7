//! A solver under test, which may fail to answer at all.

use std::any::Any;
use std::cell::RefCell;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::grid::Grid;
use crate::verdict::{Answer, Solver};

/// What came of giving a solver one grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "nearly every reply is an answer")]
pub(crate) enum Reply {
    Answered(Answer),
    /// The solver panicked or died, for this reason.
    Crashed(String),
}

impl Reply {
    pub(crate) fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Answered(answer) => Some(answer),
            Self::Crashed(_) => None,
        }
    }

    pub(crate) fn loops(&self) -> Option<u64> {
        self.answer()?.loops
    }

    /// The verdict's word, or what happened instead.
    pub(crate) fn word(&self) -> &'static str {
        self.answer().map_or("crash", |answer| answer.verdict.word())
    }
}

/// One worker's instance of the solver under test.
pub(crate) trait Subject {
    /// One reply for each grid, in order. An error means that the solver cannot be run at all.
    fn ask(&mut self, grids: &[Grid]) -> io::Result<Vec<Reply>>;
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
                    let _ = catch(|| self.solver.take().map(drop));
                    Reply::Crashed(reason)
                }
            };
        Ok(grids.iter().map(reply).collect())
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
