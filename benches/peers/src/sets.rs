//! The puzzle lists that the solvers are timed on.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::Result;
use crate::ninefold::Ninefold;
use crate::peers::Line;

/// The customary lists. A folder that has none of them is taken whole.
const USUAL: [&str; 6] =
    ["rated", "seventeen", "multiple", "top1465", "hardest-11plus", "hardest-375"];

const LONG_ENOUGH: Duration = Duration::from_millis(80);

/// Grids in memory for the peers, and in a file for Ninefold.
pub struct Set {
    pub name: String,
    pub grids: Vec<Line>,
    file: NamedTempFile,
}

impl Set {
    fn new(name: &str, lines: &str) -> Result<Self> {
        let grids = lines.lines().map(|line| line.as_bytes().try_into());
        let grids = grids
            .collect::<std::result::Result<_, _>>()
            .map_err(|_| format!("{name} is not a 9x9 list"))?;
        let mut file = NamedTempFile::new()?;
        file.write_all(lines.as_bytes())?;
        Ok(Self { name: name.to_owned(), grids, file })
    }

    pub fn of_family(ninefold: &Ninefold, family: &str, cases: usize) -> Result<Self> {
        Self::new(
            family,
            &ninefold.output(&[
                "generate",
                "--seed=1",
                "--family",
                family,
                "--cases",
                &cases.to_string(),
            ])?,
        )
    }

    pub fn path(&self) -> &str {
        self.file.path().to_str().expect("the temporary folder has a Unicode name")
    }

    /// Isomorphs of the grids, so many that a process's start is no large part of their time. From
    /// a fresh seed, neither a solver nor the processor can have learnt them.
    pub fn isomorphs(&self, ninefold: &Ninefold, seed: u32) -> Result<Self> {
        let once = ninefold.time(&["solve", self.path(), "--threads=1"])?;
        let copies = LONG_ENOUGH.div_duration_f64(once).ceil() as usize;
        let all = ninefold.output(&[
            "generate",
            &format!("--seed={seed}"),
            "--from",
            self.path(),
            "--cases",
            &((1 + copies) * self.grids.len()).to_string(),
        ])?;
        // The grids themselves come first.
        Self::new(&self.name, &all[all.len() / (1 + copies)..])
    }
}

pub fn generate(ninefold: &Ninefold) -> Result<Vec<Set>> {
    let families = ["minimal", "seventeen", "ambiguous", "contradicted"];
    families.into_iter().map(|family| Set::of_family(ninefold, family, 20_000)).collect()
}

pub fn read(ninefold: &Ninefold, folder: &Path) -> Result<Vec<Set>> {
    let folder = folder.canonicalize().map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = Vec::from(USUAL.map(|name| folder.join(name).with_extension("txt")));
    paths.retain(|path| path.exists());
    if paths.is_empty() {
        paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
        paths.sort();
    }
    let set = |path: &Path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Set::new(&name, &ninefold.output(&["convert", &path.to_string_lossy()])?)
    };
    paths.iter().map(|path| set(path)).collect()
}
