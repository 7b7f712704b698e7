//! Saved findings, which a later run tries before its own cases.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Tally;
use crate::generate::{Case, CaseId};
use crate::grid::{Grid, Rules};
use crate::stress::judge::{Checker, SavedFinding};
use crate::stress::subject::Subject;
use crate::support::stored::{FileError, InFile, Stored};

/// A grid that a solver once failed on, with the grids that had to come before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Regression {
    case: CaseId,
    pub(crate) grid: Grid,
    earlier: Vec<Grid>,
}

impl Regression {
    pub(crate) fn of(case: CaseId, grid: Grid) -> Self {
        Self { case, grid, earlier: Vec::new() }
    }

    /// The shrunk and the original grid of each finding in these files, folders and runs.
    pub(crate) fn load_all(paths: &[PathBuf], rules: Rules) -> Result<Vec<Self>, FileError> {
        let mut all = Vec::new();
        for path in paths {
            for file in finding_files(path)? {
                let finding = SavedFinding::load(&file)?.finding;
                if finding.grid.rules() != rules {
                    let own = finding.grid.rules();
                    return Err(FileError::new(
                        &file,
                        format!("is for {own}, and this run is {rules}"),
                    ));
                }
                let shrunk = (CaseId::literal(finding.shrunk), finding.shrunk);
                for (case, grid) in [(finding.case, finding.grid), shrunk] {
                    let earlier = finding.earlier.clone();
                    if !all
                        .iter()
                        .any(|known: &Self| known.grid == grid && known.earlier == earlier)
                    {
                        all.push(Self { case, grid, earlier });
                    }
                }
            }
        }
        Ok(all)
    }

    /// Gives each to a fresh solver.
    pub(super) fn run_all(all: &[Self], subject: Box<dyn Subject + '_>) -> io::Result<Tally> {
        let (mut checker, mut tally) = (Checker::new(subject), Tally::default());
        for Self { case, grid, earlier } in all {
            checker.forget();
            checker.check_after(earlier, Case::unknown(*grid), |checked| {
                tally.record_regression(case, earlier, &checked);
            })?;
        }
        Ok(tally)
    }
}

fn finding_files(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let folder = match path.join(super::folder::FINDINGS) {
        findings if findings.is_dir() => findings,
        _ if path.join(super::folder::PLAN).exists() => return Ok(Vec::new()),
        _ => path.to_owned(),
    };
    let entries = fs::read_dir(&folder).in_file(&folder)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<io::Result<Vec<_>>>().in_file(&folder)?;
    let is_empty = files
        .iter()
        .all(|file| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    if files.is_empty() && !is_empty {
        return Err(FileError::new(
            path,
            "holds no finding and is not a run; name the runs themselves",
        ));
    }
    files.sort();
    Ok(files)
}
