//! A right solver, borrowed from `ninefold solve`, with the bugs that its arguments name.
//! The tests build it with `rustc`, so it uses only the standard library.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{self, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

/// Whether this is the first time that any process here has asked under this name.
fn first_time(name: &str) -> bool {
    File::create_new(name).is_ok()
}

/// Leaves a child, notes both process ids, and never returns.
fn hang() -> ! {
    let mut child = Command::new("sleep").arg("600").spawn().unwrap();
    let mut ids = File::options().append(true).create(true).open("hung.txt").unwrap();
    ids.write_all(format!("{}\n{}\n", process::id(), child.id()).as_bytes()).unwrap();
    child.wait().unwrap();
    process::exit(99)
}

/// Uses about this many thousandths of a second of a fast processor's time.
fn compute(millis: u64) {
    (0..millis * 500_000).for_each(|step| _ = std::hint::black_box(step));
}

fn main() {
    let bugs: Vec<String> = std::env::args().collect();
    let has = |bug: &str| bugs.iter().any(|own| own == bug);
    if has("lock") && !first_time("solver.lock") {
        eprintln!("another copy is running");
        process::exit(1);
    }
    let mut solver = Command::new("ninefold");
    solver.args(["solve", "--threads", "1"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut solver = solver.stderr(Stdio::null()).spawn().unwrap();
    let (mut to, mut from) =
        (solver.stdin.take().unwrap(), BufReader::new(solver.stdout.take().unwrap()));
    let (mut held, mut seen) = (String::new(), Vec::<String>::new());
    for grid in io::stdin().lines().map(Result::unwrap) {
        let mut answer = String::new();
        to.write_all(format!("{grid}\n").as_bytes()).unwrap();
        from.read_line(&mut answer).unwrap();
        let loops: u64 = answer.trim().rsplit('=').next().unwrap().parse().unwrap();
        let (clues, cell) = (81 - grid.matches('.').count(), |at: usize| &grid[at..=at]);
        let (unique, multiple) = (answer.starts_with('u'), answer.starts_with('m'));
        let rare = cell(10) == "7" && cell(70) == "3";
        let after_a_nine = seen.last().is_some_and(|before| before.starts_with('9'));
        for bug in bugs.iter().map(String::as_str) {
            match bug {
                "limit-as-none" if loops > 40 => answer = "none\n".into(),
                "gives-up" if loops > 40 => answer = "gaveup\n".into(),
                "trusts-full-grids" if clues == 81 => answer = format!("unique {grid}\n"),
                "rejects-full-grids" if clues == 81 => answer = "none\n".into(),
                "rejects-empty-grid" if clues == 0 => answer = "none\n".into(),
                "misses-late-second" if multiple && clues > 70 => answer = "unique\n".into(),
                "sparse-is-multiple" if clues < 17 => answer = "multiple\n".into(),
                "bad-digit" if unique && rare => {
                    answer = format!("unique {0}{0}{1}", &answer[8..9], &answer[9..])
                }
                "same-twice" if multiple && rare => {
                    answer = format!("multiple {0} {0}\n", &answer[9..90])
                }
                "short-line" if unique && rare => answer = format!("{}\n", &answer[..87]),
                "leak" if after_a_nine && cell(80) == "1" => answer = "gaveup\n".into(),
                "wrong-once" if rare && first_time("erred") => answer = "gaveup\n".into(),
                "wrong-at-first" if first_time("erred") => answer = "none\n".into(),
                "wrong-on-repeats" if seen.contains(&grid) && clues < 30 => {
                    answer = "gaveup\n".into()
                }
                "no-counter" => {
                    answer = format!("{}\n", answer.split(" loops").next().unwrap().trim())
                }
                "just-solves" if unique || multiple => {
                    answer =
                        format!("solved {} loops={loops}\n", answer.split(' ').nth(1).unwrap());
                }
                "silent" if rare => answer.clear(),
                "says-twice" if rare => answer = answer.repeat(2),
                "wears-out" if seen.len() == 299 => process::abort(),
                "crash" if rare => {
                    eprintln!("bad \x1b[31mcell");
                    process::abort();
                }
                "crash-on-nine" if cell(0) == "9" => process::abort(),
                "crash-on-sparse" if clues < 17 => process::abort(),
                "crash-once" if rare && first_time("crashed") => process::abort(),
                "crash-at-first" if first_time("crashed") => process::abort(),
                "hang" if rare => hang(),
                "hang-once" if rare && first_time("hung") => hang(),
                "hang-on-sparse" if clues < 17 => hang(),
                "hang-on-empty" if clues == 0 => hang(),
                "slow" => sleep(Duration::from_secs(1)),
                "slow-on-rare" if rare => sleep(Duration::from_millis(700)),
                "naps-on-rare" if rare => sleep(Duration::from_millis(60)),
                "naps-on-17" if clues == 17 => sleep(Duration::from_millis(150)),
                "naps-unless-cached" if !seen.contains(&grid) => sleep(Duration::from_millis(3)),
                "computes" => compute(20),
                "flood" if rare => loop {
                    print!("flood ");
                },
                "chatty" if rare => eprint!("{}", "thinking hard\n".repeat(20_000)),
                _ => {}
            }
        }
        held += &answer;
        if !has("hold-all") && (!has("no-flush") || held.len() > 4096) {
            io::stdout().write_all(std::mem::take(&mut held).as_bytes()).unwrap();
        }
        seen.push(grid);
    }
    print!("{held}");
    drop(to);
    solver.wait().unwrap();
    for bug in bugs.iter().map(String::as_str) {
        match bug {
            "lock" => fs::remove_file("solver.lock").unwrap(),
            "slow-to-end" => sleep(Duration::from_secs(1)),
            "abort-at-end" => process::abort(),
            "error-at-end" => process::exit(1),
            "line-at-end" => println!("none"),
            "leak-report" => eprintln!("==1==ERROR: LeakSanitizer: detected memory leaks"),
            _ => {}
        }
    }
}
