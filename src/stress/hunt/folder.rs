//! The folder in which a hunt keeps its finds, its findings, and all that it needs to go on.

use std::path::Path;
use std::time::{Duration, Instant};

use super::search::Hunt;
use crate::stress::run::{FolderError, OwnFolder};
use crate::support::stored::{FileError, Sealed, Stored, write_atomically};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

impl Stored for Sealed<Hunt> {
    const NAME: &str = "hunt";
    const VERSION: u32 = 1;
}

impl Hunt {
    /// One line for each find: the grid and its cost.
    pub(crate) fn listing(&self) -> String {
        self.worst().iter().map(|(grid, cost)| format!("{grid} {cost}\n")).collect()
    }
}

pub(crate) struct HuntFolder {
    folder: OwnFolder,
    /// When it was last saved, and with how many findings.
    saved: (Instant, usize),
}

impl HuntFolder {
    pub(crate) fn holds_a_hunt(path: &Path) -> bool {
        path.join(OwnFolder::HUNT).exists()
    }

    pub(crate) fn create(path: &Path, hunt: &Hunt) -> Result<Self, FolderError> {
        let will_write = |name: &str| [OwnFolder::WORST, OwnFolder::FINDINGS].contains(&name);
        let mut own = Self {
            folder: OwnFolder::claim(path, will_write, |_| false)?,
            saved: (Instant::now(), 0),
        };
        own.save(hunt)?;
        Ok(own)
    }

    pub(crate) fn open(path: &Path) -> Result<(Self, Hunt), FolderError> {
        let folder = OwnFolder::lock(path)?;
        let Sealed::<Hunt>(hunt) = Stored::load(&path.join(OwnFolder::HUNT))?;
        Ok((Self { folder, saved: (Instant::now(), hunt.findings.0.len()) }, hunt))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder.path
    }

    /// Saves every second, and at each new finding.
    pub(crate) fn save_if_due(&mut self, hunt: &Hunt) -> Result<(), FileError> {
        let (at, findings) = self.saved;
        let is_due = at.elapsed() >= CHECKPOINT_INTERVAL || hunt.findings.0.len() != findings;
        if is_due { self.save(hunt) } else { Ok(()) }
    }

    pub(crate) fn save(&mut self, hunt: &Hunt) -> Result<(), FileError> {
        Sealed(hunt.clone()).save(&self.path().join(OwnFolder::HUNT))?;
        self.folder.save_findings(hunt.findings.iter(), &hunt.plan.solver)?;
        self.saved = (Instant::now(), hunt.findings.0.len());
        write_atomically(&self.path().join(OwnFolder::WORST), hunt.listing().as_bytes())
    }
}
