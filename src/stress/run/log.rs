//! The CSV log of every case.
//!
//! No field needs quoting, and none can start a spreadsheet formula: ids and words are Ninefold's own.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::generate::CaseId;
use crate::stress::judge::Checked;
use crate::support::stored::{FileError, InFile};

const HEADER: &[u8] = b"case,class,loops,answer,fault\n";

pub(super) fn write_row(case: &CaseId, checked: &Checked, out: &mut Vec<u8>) {
    let class = checked.class().map_or_else(|| "undecided".to_owned(), |class| class.to_string());
    let loops = checked.reply.loops().map(|loops| loops.to_string()).unwrap_or_default();
    let fault = checked.fault.as_ref().map(|fault| fault.kind.to_string()).unwrap_or_default();
    out.extend_from_slice(
        format!("{case},{class},{loops},{},{fault}\n", checked.reply.word()).as_bytes(),
    );
}

pub(super) struct Log {
    file: File,
    path: PathBuf,
    /// A pipe or a terminal can be neither cut nor synced.
    is_regular: bool,
}

impl Log {
    /// Refuses a file that holds anything, since it may be the log of another run.
    pub(super) fn check_unused(path: &Path) -> Result<(), FileError> {
        // A run that was killed before it had a plan may have left the header.
        let holds_no_row = |length| {
            length == 0
                || (length == HEADER.len() as u64
                    && std::fs::read(path).is_ok_and(|text| text == HEADER))
        };
        match path.metadata() {
            Ok(file) if file.is_file() && !holds_no_row(file.len()) => {
                Err(FileError::new(path, "the log exists already; name a new file"))
            }
            _ => Ok(()),
        }
    }

    /// Opens the log, and cuts off the rows that a killed run wrote after its last checkpoint.
    pub(super) fn open(path: &Path, row_bytes: u64) -> Result<Self, FileError> {
        let open = || {
            let mut file =
                OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
            let metadata = file.metadata()?;
            if metadata.is_file() {
                let kept = if row_bytes == 0 { 0 } else { HEADER.len() as u64 + row_bytes };
                if metadata.len() < kept {
                    return Err(io::Error::other(
                        "the log is shorter than the run's checkpoint says; put it back",
                    ));
                }
                file.set_len(kept)?;
                file.seek(SeekFrom::End(0))?;
            }
            if row_bytes == 0 {
                file.write_all(HEADER)?;
            }
            Ok(Self { file, path: path.to_owned(), is_regular: metadata.is_file() })
        };
        open().in_file(path)
    }

    pub(super) fn append(&mut self, rows: &[u8]) -> Result<(), FileError> {
        self.file.write_all(rows).in_file(&self.path)
    }

    pub(super) fn sync(&self) -> Result<(), FileError> {
        if self.is_regular { self.file.sync_data().in_file(&self.path) } else { Ok(()) }
    }
}
