//! Solvers in other programs, as a user runs them. These need `cc`, `python3` and `node`.

#![cfg(unix)]

mod bugs;
#[path = "../common/mod.rs"]
mod common;
mod hostile;
mod runs;
mod setup;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use common::Scratch;
use serde_json::Value;

/// The two clues that the rare bugs of `broken.c` need.
const RARE: &str =
    "..........7...........................................................3..........";

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn compile(path: &str, program: &Path) {
    let status = Command::new("cc").arg("-O1").arg("-o").args([program, &source(path)]).status();
    assert!(status.expect("these tests need a C compiler").success());
}

/// A scratch folder that holds `./broken`.
fn with_broken() -> Scratch {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("broken");
        let own = program.with_extension(std::process::id().to_string());
        compile("tests/external/broken.c", &own);
        std::fs::rename(own, &program).unwrap();
        program
    });
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(&*PROGRAM, scratch.path("broken")).unwrap();
    scratch
}

/// Runs default cases until the first fault, and gives its finding.
#[track_caller]
fn first_finding(scratch: &Scratch, options: &str) -> Value {
    let ran = scratch.run(&format!("stress --seed 1 --cases 30k --fail-fast --json {options}"));
    let mut summary = ran.expect(1).json();
    assert_eq!(summary["faults"], 1, "{summary}");
    summary["findings"][0].take()
}

/// Pastes a finding's replay command, and asserts that it shows the same kind of fault.
#[track_caller]
fn assert_replays(scratch: &Scratch, finding: &Value) {
    let shown = scratch.shell(text(&finding["replay"])).expect(1).out;
    assert!(shown.contains(&format!("FAIL, {}", text(&finding["kind"]))), "{finding}\n{shown}");
}

/// Runs checks at once, as they mostly wait.
fn side_by_side<T: Send>(cases: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    let check = &check;
    std::thread::scope(|scope| {
        cases.into_iter().for_each(|case| _ = scope.spawn(move || check(case)))
    });
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
