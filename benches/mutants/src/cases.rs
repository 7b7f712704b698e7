//! Cases and their true classes, from the `ninefold` binary.

use std::process::{Command, Stdio};

use crate::grid::{self, Grid};

#[derive(Clone, Copy)]
pub struct Case {
    pub grid: Grid,
    /// 0, 1, or 2 for more.
    pub solutions: usize,
}

pub const CLASSES: [&str; 3] = ["none", "unique", "multiple"];

fn ninefold() -> Command {
    let built = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/ninefold");
    Command::new(std::env::var_os("NINEFOLD").unwrap_or(built.into()))
}

/// The cases of `ninefold generate` with these options.
pub fn generate(options: &str, seed: u64, count: usize) -> Result<Vec<Case>, String> {
    let failed = |error| format!("cannot run ninefold ({error}); build it, or set NINEFOLD");
    let arguments = format!("generate --seed {seed} --cases {count} {options}");
    let mut generate = ninefold();
    generate.args(arguments.split_whitespace()).stderr(Stdio::inherit());
    let lines = String::from_utf8_lossy(&generate.output().map_err(failed)?.stdout).into_owned();
    let mut solve = ninefold();
    solve.arg("solve").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut solver = solve.spawn().map_err(failed)?;
    let (mut input, text) = (solver.stdin.take().ok_or("no pipe")?, lines.as_bytes());
    let answers = std::thread::scope(|scope| {
        scope.spawn(move || std::io::Write::write_all(&mut input, text));
        solver.wait_with_output()
    });
    let answers = answers.map_err(failed)?.stdout;
    let case = |(line, answer): (&str, &str)| {
        let solutions = CLASSES.iter().position(|class| answer.starts_with(class))?;
        Some(Case { grid: grid::parse(line)?, solutions })
    };
    let cases: Vec<Case> =
        lines.lines().zip(String::from_utf8_lossy(&answers).lines()).map_while(case).collect();
    if cases.len() != count {
        return Err(format!("`ninefold {arguments}` gave {} 9x9 cases", cases.len()));
    }
    Ok(cases)
}
