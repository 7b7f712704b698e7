//! Streaming a list to stdout from a search that can be told to stop.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::ops::ControlFlow;

pub(super) struct Listing {
    out: BufWriter<StdoutLock<'static>>,
    line: Vec<u8>,
    outcome: io::Result<()>,
}

impl Listing {
    pub(super) fn new() -> Self {
        // A terminal shows each line as it is found.
        let capacity = if io::IsTerminal::is_terminal(&io::stdout()) { 0 } else { 1 << 16 };
        let out = BufWriter::with_capacity(capacity, io::stdout().lock());
        Self { out, line: Vec::new(), outcome: Ok(()) }
    }

    /// Prints the line that `write` makes, and breaks if stdout takes no more.
    pub(super) fn print(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> ControlFlow<()> {
        self.line.clear();
        write(&mut self.line);
        self.line.push(b'\n');
        self.outcome = self.out.write_all(&self.line);
        if self.outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.outcome.and_then(|()| self.out.flush())
    }
}
