//! The CSV log of every case.
//!
//! No field needs quoting, and none can start a spreadsheet formula: ids and words are Ninefold's
//! own. A resumed run cuts off the rows that it wrote after its checkpoint, so it must be sure that
//! the file is still its own: the checkpoint has a hash of the rows before that point, and the
//! run's folder has a copy of those after it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use super::folder_files::{FolderError, LOG_TAIL};
use super::plan::Plan;
use super::row::Row;
use super::state::State;
use crate::support::stored::{FileError, InFile};

const HEADER: &[u8] = b"case,class,loops,answer,fault\n";

pub(super) struct Log {
    file: File,
    path: PathBuf,
    /// The copy of the latest rows. A pipe or a terminal needs none, as it cannot be cut.
    tail: Option<File>,
    row_bytes: u64,
    digest: Xxh3,
}

impl Log {
    /// Starts the log of a new run. A file that holds any row may be another run's, and is refused.
    pub(super) fn create(path: &Path, state: &mut State) -> Result<(), FolderError> {
        state.log_digest = Some(Xxh3::new().digest());
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            return Ok(());
        }
        let mut file = open(path)?;
        let mut start = Vec::new();
        (&file).take(HEADER.len() as u64 + 1).read_to_end(&mut start).in_file(path)?;
        if !HEADER.starts_with(&start) {
            return Err(FolderError::LogExists(path.to_owned()));
        }
        Ok(file.write_all(&HEADER[start.len()..]).in_file(path)?)
    }

    /// Opens the log at the run's checkpoint.
    pub(super) fn open(
        folder: &Path,
        name: &Path,
        plan: &Plan,
        state: &State,
    ) -> Result<Self, FolderError> {
        let (path, row_bytes, mut digest) = (folder.join(name), state.log_bytes, Xxh3::new());
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            let mut file = OpenOptions::new().write(true).open(&path).in_file(&path)?;
            file.write_all(if row_bytes == 0 { HEADER } else { b"" }).in_file(&path)?;
            return Ok(Self { file, path, tail: None, row_bytes, digest });
        }
        let (mut file, tail_path) = (open(&path)?, folder.join(LOG_TAIL));
        let length = file.metadata().in_file(&path)?.len();
        let kept = HEADER.len() as u64 + row_bytes;
        if length < kept && row_bytes > 0 {
            return Err(FolderError::LogIsShort(path));
        }
        let own_tail = fs::read(&tail_path).unwrap_or_default();
        if !is_own(&file, plan, state, &own_tail, &mut digest).in_file(&path)? {
            return Err(FolderError::LogIsForeign(path));
        }
        let cut = |file: &mut File| {
            file.set_len(kept)?;
            file.rewind()?;
            file.write_all(HEADER)?;
            file.seek(SeekFrom::End(0))
        };
        cut(&mut file).in_file(&path)?;
        let tail = Some(File::create(&tail_path).in_file(&tail_path)?);
        Ok(Self { file, path, tail, row_bytes, digest })
    }

    pub(super) fn append(&mut self, rows: &[Row]) -> Result<(), FileError> {
        let text: String = rows.iter().map(line).collect();
        for file in self.tail.iter_mut().chain([&mut self.file]) {
            file.write_all(text.as_bytes()).in_file(&self.path)?;
        }
        self.digest.update(text.as_bytes());
        self.row_bytes += text.len() as u64;
        Ok(())
    }

    /// Lets `save` store the state, with the log's length and hash, once the rows are on the disk.
    pub(super) fn checkpoint(
        &mut self,
        state: &State,
        save: impl FnOnce(&State) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        if self.tail.is_some() {
            self.file.sync_data().in_file(&self.path)?;
        }
        save(&State {
            log_bytes: self.row_bytes,
            log_digest: Some(self.digest.digest()),
            ..state.clone()
        })?;
        let empty = |tail: &mut File| tail.set_len(0).and_then(|()| tail.rewind());
        self.tail.iter_mut().try_for_each(empty).in_file(&self.path)
    }
}

/// Opens a regular file, and keeps other runs from writing to it.
fn open(path: &Path) -> Result<File, FolderError> {
    let file = OpenOptions::new()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .in_file(path)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(FolderError::Locked(path.to_owned())),
        _ => Ok(file),
    }
}

/// Whether the run wrote all of `file`. Feeds the rows up to the checkpoint to `digest`.
fn is_own(
    file: &File,
    plan: &Plan,
    state: &State,
    own_tail: &[u8],
    digest: &mut Xxh3,
) -> io::Result<bool> {
    let (mut lines, mut line) = (BufReader::new(file), Vec::new());
    lines.read_until(b'\n', &mut line)?;
    let (mut is_own, mut read) = (HEADER.starts_with(&line), 0);
    for position in 0.. {
        line.clear();
        if !is_own || lines.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let past_checkpoint = (read as u64).checked_sub(state.log_bytes);
        is_own = match (state.log_digest, past_checkpoint) {
            (Some(_), None) => true,
            (Some(_), Some(at)) => {
                own_tail.get(at as usize..).is_some_and(|own| own.starts_with(&line))
            }
            // A run of release 1.0.0 can know its log only by the ids.
            (None, _) => {
                let id = format!("{},", plan.mix.case_id(plan.seed.number(), plan.index(position)));
                line.starts_with(id.as_bytes()) || id.as_bytes().starts_with(&line)
            }
        };
        if past_checkpoint.is_none() {
            digest.update(&line);
        }
        read += line.len();
    }
    Ok(is_own && state.log_digest.is_none_or(|stored| stored == digest.digest()))
}

fn line(row: &Row) -> String {
    let class = row.class.map_or_else(|| "undecided".to_owned(), |class| class.to_string());
    let loops = row.loops.map(|loops| loops.to_string()).unwrap_or_default();
    let fault = row.finding.as_ref().map(|finding| finding.kind.to_string()).unwrap_or_default();
    format!("{},{class},{loops},{},{fault}\n", row.case, row.word)
}
