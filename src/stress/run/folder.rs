//! The folder in which a run keeps its plan, its checkpoint and its findings.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::log::Log;
use super::{Crew, Plan, RunError, State};
use crate::stress::judge::{Recurrence, SavedFinding};
use crate::support::stored::{FileError, InFile, Sealed, Stored, create_parent, write_atomically};

pub(super) const PLAN: &str = "plan.json";
pub(super) const FINDINGS: &str = "findings";
const STATE: &str = "state.json";
/// A second copy, for when the disk or a person damages the first.
const SPARE_STATE: &str = "state.spare.json";
const UNDECIDED: &str = "undecided.txt";
const LOCK: &str = ".lock";
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);

/// A run's folder, locked against other writers for as long as this lives.
#[derive(Debug)]
pub(crate) struct RunFolder {
    path: PathBuf,
    pub(crate) plan: Plan,
    pub(crate) state: State,
    /// The system releases it when the process ends, however that happens.
    _lock: File,
}

impl RunFolder {
    pub(crate) const SUMMARY: &str = "summary.json";
    pub(crate) const REPORT: &str = "report.html";

    /// Makes a new folder under `parent`, named after the time.
    pub(crate) fn fresh_path(parent: &Path) -> Result<PathBuf, FileError> {
        fs::create_dir_all(parent).in_file(parent)?;
        let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let name = format!("run-{}", time.replace([':', '-', 'Z'], "").replace('T', "-"));
        let mut path = parent.join(&name);
        for attempt in 2.. {
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    path = parent.join(format!("{name}-{attempt}"))
                }
                Err(error) => return Err(FileError::new(&path, error)),
                Ok(()) => break,
            }
        }
        Ok(path)
    }

    /// Starts a run in a folder that holds none.
    pub(crate) fn create(path: &Path, mut plan: Plan, state: State) -> Result<Self, FileError> {
        fs::create_dir_all(path).in_file(path)?;
        let lock = lock(path)?;
        if [PLAN, Self::SUMMARY].iter().any(|name| path.join(name).exists()) {
            let cause =
                "holds a run already; continue it with `ninefold resume`, or choose another --out";
            return Err(FileError::new(path, cause));
        }
        if let Some(log) = &mut plan.log {
            Log::check_unused(log)?;
            create_parent(log)?;
            check_not_own_file(path, log)?;
            Log::open(log, 0)?;
            // `resume` may start anywhere, and a log inside the folder must move and copy with it.
            let [whole, folder] = [log, path].map(|path| std::path::absolute(path).in_file(path));
            let whole = whole?;
            *log = whole.strip_prefix(folder?).unwrap_or(&whole).to_owned();
        }
        let folder = Self { path: path.to_owned(), plan, state, _lock: lock };
        // The plan goes last: a folder that has one is a run, and so must have a state.
        save(path, &folder.plan, &folder.state)?;
        Sealed(folder.plan.clone()).save(&path.join(PLAN))?;
        Ok(folder)
    }

    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        check_is_run(path)?;
        let lock = lock(path)?;
        let (plan, state) = Self::read(path)?;
        Ok(Self { path: path.to_owned(), plan, state, _lock: lock })
    }

    /// Reads a run without locking it.
    pub(crate) fn read(path: &Path) -> Result<(Plan, State), FileError> {
        check_is_run(path)?;
        let Sealed(plan) = Stored::load(&path.join(PLAN))?;
        let Sealed(state) = Stored::load(&path.join(STATE)).map_err(|mut error| {
            if Sealed::<State>::load(&path.join(SPARE_STATE)).is_ok() {
                error.cause += &format!(
                    "\n{SPARE_STATE} beside it is a good checkpoint: copy it over {STATE}"
                );
            }
            error
        })?;
        Ok((plan, state))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Runs what is left of the plan, saving every few seconds and when a finding is made or shrunk.
    pub(crate) fn run(&mut self, crew: Crew, mut show: impl FnMut(&State)) -> Result<(), RunError> {
        let mut log = self
            .plan
            .log
            .as_deref()
            .map(|path| Log::open(&self.path.join(path), self.state.log_bytes))
            .transpose()?;
        let checkpoint = |state: &State, log: &Option<Log>| {
            log.iter().try_for_each(Log::sync)?;
            save(&self.path, &self.plan, state)
        };
        let stages = |state: &State| -> Vec<Recurrence> {
            state.tally.findings.values().map(|finding| finding.recurs).collect()
        };
        let (mut saved_at, mut saved_stages) = (Instant::now(), stages(&self.state));
        let outcome = super::run(&self.plan, &mut self.state, crew, |state, rows| {
            log.iter_mut().try_for_each(|log| log.append(rows))?;
            if saved_at.elapsed() >= CHECKPOINT_INTERVAL || stages(state) != saved_stages {
                checkpoint(state, &log)?;
                (saved_at, saved_stages) = (Instant::now(), stages(state));
            }
            show(state);
            Ok(())
        });
        // After a failed write the state may be ahead of the log, so the last checkpoint stands.
        if !matches!(outcome, Err(RunError::File(_))) {
            checkpoint(&self.state, &log)?;
        }
        outcome
    }
}

fn check_is_run(path: &Path) -> Result<(), FileError> {
    if path.join(PLAN).exists() {
        Ok(())
    } else {
        Err(FileError::new(path, format!("not a run folder: it has no {PLAN}")))
    }
}

fn check_not_own_file(folder: &Path, log: &Path) -> Result<(), FileError> {
    let own = [
        PLAN,
        FINDINGS,
        STATE,
        SPARE_STATE,
        UNDECIDED,
        LOCK,
        RunFolder::SUMMARY,
        RunFolder::REPORT,
    ];
    let beside = Path::new(".").join(log).parent().and_then(|parent| parent.canonicalize().ok());
    if beside == folder.canonicalize().ok() && own.iter().any(|name| log.ends_with(name)) {
        return Err(FileError::new(log, "the run needs this name itself; give the log another"));
    }
    Ok(())
}

fn lock(folder: &Path) -> Result<File, FileError> {
    let path = folder.join(LOCK);
    let file = File::create(&path).in_file(&path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(FileError::new(folder, "another process is writing to this run"))
        }
        Err(TryLockError::Error(error)) => {
            Err(FileError::new(&path, format!("cannot lock: {error}")))
        }
    }
}

/// Findings go first, so that a checkpoint never counts one that has no file.
fn save(folder: &Path, plan: &Plan, state: &State) -> Result<(), FileError> {
    let findings = folder.join(FINDINGS);
    for finding in state.tally.findings.values() {
        fs::create_dir_all(&findings).in_file(&findings)?;
        SavedFinding::new(finding, &plan.solver).save(&findings.join(finding.file_name()))?;
    }
    if !state.tally.undecided.is_empty() {
        let lines: String = state
            .tally
            .undecided
            .iter()
            .map(|kept| format!("{} {}\n", kept.grid, kept.case))
            .collect();
        write_atomically(&folder.join(UNDECIDED), lines.as_bytes())?;
    }
    let json = Sealed(state.clone()).to_json();
    [STATE, SPARE_STATE].iter().try_for_each(|name| write_atomically(&folder.join(name), &json))
}
