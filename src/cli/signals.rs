//! SIGINT and SIGTERM as a request to stop cleanly.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::exit::Exit;

pub(super) struct Interrupt {
    stop: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    pub(super) fn watch() -> io::Result<Self> {
        let interrupt = Self { stop: Arc::default(), signal: Arc::default() };
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            flag::register_usize(signal, Arc::clone(&interrupt.signal), signal as usize)?;
            flag::register(signal, Arc::clone(&interrupt.stop))?;
        }
        Ok(interrupt)
    }

    /// Raised by either signal.
    pub(super) fn flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// How to end the command, once a signal has come.
    pub(super) fn exit(&self) -> Option<Exit> {
        match self.signal.load(Ordering::SeqCst) {
            0 => None,
            signal => Some(Exit::Signal(signal as u8)),
        }
    }
}

/// SIGHUP, so that a closed terminal leaves no solver behind. Under `nohup` it must stay ignored,
/// and then neither output is a terminal.
fn hangup() -> Option<std::ffi::c_int> {
    #[cfg(unix)]
    {
        use std::io::IsTerminal;
        (io::stdout().is_terminal() || io::stderr().is_terminal())
            .then_some(signal_hook::consts::SIGHUP)
    }
    #[cfg(not(unix))]
    None
}
