//! A right 4x4 solver with one misbehaviour: `misbehaving WHAT WHEN GRID [hold]`.
//!
//! It makes the file `fired` just before it misbehaves. The simulation builds it with `rustc`, so it
//! uses only the standard library.

use std::fs::File;
use std::io::{self, Write};
use std::process;
use std::thread::sleep;
use std::time::Duration;

/// Adds up to two solutions to `found`, and returns the nodes visited.
fn solve(cells: &mut [u8], found: &mut Vec<String>) -> u64 {
    let sees = |a: usize, b: usize| {
        a / 4 == b / 4 || a % 4 == b % 4 || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2)
    };
    let clashes =
        (0..16).any(|a| (0..a).any(|b| cells[a] != b'.' && cells[a] == cells[b] && sees(a, b)));
    let blank = cells.iter().position(|&cell| cell == b'.');
    let mut nodes = 1;
    match blank {
        _ if clashes || found.len() == 2 => {}
        None => found.push(String::from_utf8_lossy(cells).into()),
        Some(at) => {
            for digit in *b"1234" {
                cells[at] = digit;
                nodes += solve(cells, found);
            }
            cells[at] = b'.';
        }
    }
    nodes
}

fn hang() -> ! {
    loop {
        sleep(Duration::from_secs(600));
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (what, when, target) = (arguments[1].as_str(), arguments[2].as_str(), &arguments[3]);
    let (holds, mut held) = (arguments.len() > 4, String::new());
    // Only `after` repeats, as the others are the harder to keep hold of.
    let fires = || File::create_new("fired").is_ok() || when == "after";
    let (mut before, mut answered, mut is_shifted) = (String::new(), 0, false);
    let mut last_answer = String::from("none\n");
    for grid in io::stdin().lines().map(Result::unwrap) {
        let mut found = Vec::new();
        let nodes = solve(&mut grid.clone().into_bytes(), &mut found);
        let right = format!(
            "{} {} loops={nodes}\n",
            ["none", "unique", "multiple"][found.len()],
            found.join(" ")
        );
        let is_due = match when {
            "once" => grid == *target,
            "after" => before == *target,
            // A late first answer is a slow start, which is allowed.
            "start" => answered == usize::from(what == "late"),
            _ => false,
        };
        // An answer that is shifted onto an equal one is right all the same.
        let can_show = what != "shifted" || !found.is_empty() && !last_answer.contains(&found[0]);
        let mut answer = right.clone();
        if is_due && can_show && fires() {
            match what {
                "wrong" => answer = if found.is_empty() { "unique\n" } else { "none\n" }.into(),
                "late" => sleep(Duration::from_millis(2500)),
                "missing" => answer.clear(),
                "doubled" => answer = right.repeat(2),
                "partial" => answer = format!("{}\n", &right[..3]),
                "shifted" => is_shifted = true,
                "hang" => hang(),
                "crash" => process::abort(),
                "status" => process::exit(3),
                _ => unreachable!(),
            }
        }
        let previous = std::mem::replace(&mut last_answer, right);
        held += if is_shifted { &previous } else { &answer };
        if !holds {
            io::stdout().write_all(std::mem::take(&mut held).as_bytes()).unwrap();
        }
        (before, answered) = (grid, answered + 1);
    }
    print!("{held}");
    if when == "end" && answered > 0 && fires() {
        match what {
            "crash" => process::abort(),
            "doubled" => print!("{last_answer}"),
            _ => unreachable!(),
        }
    }
}
