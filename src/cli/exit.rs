//! How a command ends: exit codes and error messages.

use std::io;
use std::process::ExitCode;

/// The ways in which a command can end without an error of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Clean,
    /// The solver under test is at fault.
    Fault,
    /// Some input was bad, and has been reported already.
    BadInput,
    /// The solver under test got slower.
    Regression,
    /// Stopped by this signal.
    Signal(u8),
}

/// Any error ends a command with its message and exit code 2.
pub(super) type Error = Box<dyn std::error::Error + Send + Sync>;
pub(super) type Result<T = Exit> = std::result::Result<T, Error>;

pub(super) fn code(outcome: Result) -> ExitCode {
    ExitCode::from(match outcome {
        Ok(Exit::Clean) => 0,
        Ok(Exit::Fault) => 1,
        Ok(Exit::BadInput) => 2,
        Ok(Exit::Regression) => 3,
        Ok(Exit::Signal(number)) => 128 + number,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            note!("error: {error}");
            2
        }
    })
}

pub(super) fn is_closed_pipe(error: &Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}

/// `eprintln!` that does not panic when stderr is closed.
macro_rules! note {
    ($($message:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($message)*);
    }};
}
pub(super) use note;
