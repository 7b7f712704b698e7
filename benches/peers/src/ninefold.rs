//! Ninefold, run as its users run it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wait4::Wait4;

use crate::Result;
use crate::peers::Answer;
use crate::sets::Set;

pub struct Ninefold {
    binary: PathBuf,
    /// Takes the folders that `stress` writes.
    scratch: TempDir,
}

impl Ninefold {
    pub fn new(binary: Option<PathBuf>) -> Result<Self> {
        let binary = binary.map_or_else(build, Ok)?.canonicalize()?;
        Ok(Self { binary, scratch: tempfile::tempdir()? })
    }

    pub fn output(&self, arguments: &[&str]) -> Result<String> {
        self.run(arguments, Stdio::piped())
    }

    pub fn time(&self, arguments: &[&str]) -> Result<Duration> {
        let started = Instant::now();
        self.run(arguments, Stdio::null())?;
        Ok(started.elapsed())
    }

    pub fn processor_time(&self, back_end: &str, arguments: &[&str]) -> Result<Duration> {
        let mut command = Command::new(&self.binary);
        command.args(arguments).env("NINEFOLD_SIMD", back_end).current_dir(&self.scratch);
        let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        if !ended.status.success() {
            return Err(format!("{command:?}: {}", ended.status).into());
        }
        Ok(ended.rusage.utime + ended.rusage.stime)
    }

    pub fn answers(&self, set: &Set, engine: &str) -> Result<Vec<Answer>> {
        let answer = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
            ["none", ..] => Ok(Answer::None),
            ["unique", solution, ..] => Ok(Answer::Unique(solution.as_bytes().try_into()?)),
            ["multiple", ..] => Ok(Answer::Multiple),
            _ => Err(format!("no verdict in {line:?}").into()),
        };
        self.output(&["solve", set.path(), "--engine", engine])?.lines().map(answer).collect()
    }

    fn run(&self, arguments: &[&str], stdout: Stdio) -> Result<String> {
        let output = Command::new(&self.binary)
            .args(arguments)
            .current_dir(&self.scratch)
            .stdout(stdout)
            .output()?;
        if !output.status.success() {
            return Err(format!(
                "ninefold {arguments:?}: {}",
                String::from_utf8_lossy(&output.stderr)
            )
            .into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}

/// Builds from the top of the checkout, out of reach of this package's compiler flags.
fn build() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut cargo = Command::new(env!("CARGO"));
    if !cargo
        .args(["build", "--release", "--target-dir=target"])
        .current_dir(&root)
        .status()?
        .success()
    {
        return Err("Ninefold did not build".into());
    }
    Ok(root.join("target/release/ninefold").with_extension(std::env::consts::EXE_EXTENSION))
}
