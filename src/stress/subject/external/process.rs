//! One child process, whatever it does: no call here waits for ever or holds unbounded output.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// The most text that one answer may take.
pub(super) const LONGEST_ANSWER: usize = 1 << 16;
/// How much of the end of stderr is kept.
const STDERR_KEPT: usize = 2048;
const CHUNK: usize = 1 << 15;
/// How often a wait looks at the stop flag and at the process.
const TICK: Duration = Duration::from_millis(10);
/// How long a dead process's pipes may stay open, held by a child that left its group.
const LINGER: Duration = Duration::from_millis(250);

/// The time that a solver has left.
pub(super) struct Clock<'a> {
    left: Duration,
    read_at: Instant,
    stop: &'a AtomicBool,
}

impl<'a> Clock<'a> {
    pub(super) fn new(left: Duration, stop: &'a AtomicBool) -> Self {
        Self { left, read_at: Instant::now(), stop }
    }

    /// Whether there is time left. Fails with `Interrupted` once the stop flag is up.
    fn runs(&mut self) -> io::Result<bool> {
        if self.stop.load(Relaxed) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let before = std::mem::replace(&mut self.read_at, Instant::now());
        // A longer gap means that Ninefold was suspended, which is not the solver's fault.
        self.left = self.left.saturating_sub((self.read_at - before).min(5 * TICK));
        Ok(!self.left.is_zero())
    }
}

/// Why no more output came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// A running solver. Dropping it ends its whole process group.
pub(super) struct Process {
    child: Child,
    ended: Option<(ExitStatus, Instant)>,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    /// Output received, of which the first `taken` bytes are used up.
    pending: Vec<u8>,
    taken: usize,
    stderr: Arc<Mutex<Vec<u8>>>,
    /// Disconnects at the end of stderr.
    stderr_open: Receiver<()>,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        #[cfg(unix)]
        super::watchdog::watch(rustix::process::Pid::from_child(&child));
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        let (chunks, output) = mpsc::sync_channel(16);
        let (open, stderr_open) = mpsc::channel();
        let tail = Arc::<Mutex<Vec<u8>>>::default();
        let process = Self {
            child,
            ended: None,
            input: Some(input),
            output,
            pending: Vec::new(),
            taken: 0,
            stderr: Arc::clone(&tail),
            stderr_open,
        };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::Error::other("its pipes could not be opened"));
        };
        // Each pipe has a thread, as a solver may block on any of them.
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(&text)))?;
        thread::Builder::new()
            .spawn(move || drain(stdout, |chunk| chunks.send(chunk.to_vec()).is_ok()))?;
        thread::Builder::new().spawn(move || {
            drain(stderr, |chunk| {
                let mut kept = tail.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend_from_slice(chunk);
                let surplus = kept.len().saturating_sub(STDERR_KEPT);
                kept.drain(..surplus);
                Arc::strong_count(&tail) > 1
            });
            drop(open);
        })?;
        Ok(process)
    }

    /// Never blocks or fails: a solver that does not read shows as one that does not answer.
    pub(super) fn send(&mut self, text: Vec<u8>) {
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn next_line(&mut self, clock: &mut Clock) -> io::Result<Result<String, Silence>> {
        loop {
            if let Some(line) = self.take_line() {
                return Ok(Ok(line));
            } else if self.pending.len() - self.taken > LONGEST_ANSWER {
                return Ok(Err(Silence::Flooded));
            } else if !clock.runs()? {
                return Ok(Err(Silence::TimedOut));
            }
            match self.output.recv_timeout(TICK) {
                Ok(chunk) => self.append(&chunk),
                Err(RecvTimeoutError::Timeout)
                    if self.reap()?.is_none_or(|(_, since)| since.elapsed() < LINGER) => {}
                Err(_) => match self.wait(clock)? {
                    // The last line needs no ending, unless a crash cut it short.
                    Silence::Exited(status)
                        if self.taken < self.pending.len() && !was_killed(status) =>
                    {
                        self.append(b"\n");
                    }
                    silence => return Ok(Err(silence)),
                },
            }
        }
    }

    /// The whole lines that have come already.
    pub(super) fn ready_lines(&mut self) -> impl Iterator<Item = String> {
        if let Ok(chunk) = self.output.try_recv() {
            self.append(&chunk);
        }
        std::iter::from_fn(|| self.take_line())
    }

    /// Output that no line ending has followed.
    pub(super) fn unfinished_line(&self) -> String {
        String::from_utf8_lossy(&self.pending[self.taken..]).into_owned()
    }

    /// The end of what it has written to stderr.
    pub(super) fn stderr(&self) -> String {
        if self.ended.is_some() {
            let _ = self.stderr_open.recv_timeout(LINGER);
        }
        let tail = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&tail).into_owned()
    }

    fn append(&mut self, chunk: &[u8]) {
        self.pending.drain(..std::mem::take(&mut self.taken));
        self.pending.extend_from_slice(chunk);
    }

    fn take_line(&mut self) -> Option<String> {
        let rest = &self.pending[self.taken..];
        let line = &rest[..memchr::memchr(b'\n', rest)?];
        self.taken += line.len() + 1;
        Some(String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line)).into_owned())
    }

    fn wait(&mut self, clock: &mut Clock) -> io::Result<Silence> {
        let mut pause = Duration::from_micros(50);
        while clock.runs()? {
            if let Some((status, _)) = self.reap()? {
                // A scheduler signals every process of a job, and Ninefold's turn may come last.
                if was_told_to_stop(status) {
                    thread::sleep(LINGER);
                }
                return clock.runs().map(|_| Silence::Exited(status));
            }
            thread::sleep(pause);
            pause = TICK.min(2 * pause);
        }
        Ok(Silence::TimedOut)
    }

    /// How and when it ended, if it has. The children that it left are ended with it.
    fn reap(&mut self) -> io::Result<Option<(ExitStatus, Instant)>> {
        if self.ended.is_none()
            && let Some(status) = self.child.try_wait()?
        {
            self.kill();
            self.ended = Some((status, Instant::now()));
        }
        Ok(self.ended)
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let group = Pid::from_child(&self.child);
            let _ = kill_process_group(group, Signal::KILL);
            super::watchdog::forget(group);
        }
        let _ = self.child.kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.ended.is_none() {
            self.kill();
            let _ = self.child.wait();
        }
    }
}

/// Hands on what a pipe gives, until it ends or `take` wants no more.
fn drain(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; CHUNK];
    loop {
        match pipe.read(&mut buffer) {
            Ok(count @ 1..) if take(&buffer[..count]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// The signal that ended a process, or that a shell reports as 128 and its number.
fn signal(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(signal);
    }
    status.code().filter(|code| (129..160).contains(code)).map(|code| code - 128)
}

pub(super) fn was_killed(status: ExitStatus) -> bool {
    signal(status).is_some()
}

fn was_told_to_stop(status: ExitStatus) -> bool {
    const SIGINT: i32 = 2;
    const SIGTERM: i32 = 15;
    matches!(signal(status), Some(SIGINT | SIGTERM))
}

/// Such as `exit status 1` or `signal 11 (SIGSEGV)`.
pub(super) fn describe(status: ExitStatus) -> String {
    status.to_string().replace(": ", " ").replace(" (core dumped)", "")
}
