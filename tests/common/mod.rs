//! Runs the built command in a scratch folder.

#![allow(dead_code, reason = "each test file uses its own share")]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub const NINEFOLD: &str = env!("CARGO_BIN_EXE_ninefold");

pub struct Scratch(tempfile::TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.out, self.err);
        self
    }

    /// Asserts exit code 2, with a message that holds `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        let ran = self.expect(2);
        assert!(ran.err.contains(cause), "wanted {cause:?} in: {}", ran.err);
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: &str) {
        std::fs::write(self.path(name), content).unwrap();
    }

    /// `ninefold` with these arguments, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(NINEFOLD);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a line of shell, as a user would paste it.
    pub fn shell(&self, line: &str) -> Ran {
        self.program("sh").args(["-c", line]).output().unwrap().into()
    }

    /// Any program, in the scratch folder, with `ninefold` on its path.
    fn program(&self, program: &str) -> Command {
        let folder = Path::new(NINEFOLD).parent().unwrap().display();
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        command
    }
}

/// A summary without the one field that may differ between equal runs.
pub fn timeless(mut summary: Value) -> Value {
    assert!(summary.as_object_mut().unwrap().remove("seconds").is_some());
    summary
}
