//! Makes a crate answer grid lines: `published-crates NAME`.

use std::error::Error;

fn rustoku(line: &str) -> Vec<String> {
    let solver = rustoku_lib::Rustoku::new_from_str(line);
    let found = solver.map_or(Vec::new(), |mut solver| solver.solve_until(2));
    found.iter().map(|solution| rustoku_lib::format_line(&solution.board)).collect()
}

fn sudoku(line: &str) -> Vec<String> {
    let puzzle = sudoku::Sudoku::from_str_line(line).expect("the line is a grid");
    puzzle.solutions_up_to(2).iter().map(|grid| grid.to_str_line().to_string()).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let solve = match std::env::args().nth(1).as_deref() {
        Some("rustoku-lib") => rustoku,
        Some("sudoku") => sudoku,
        _ => return Err("name rustoku-lib or sudoku".into()),
    };
    for line in std::io::stdin().lines() {
        let found = solve(&line?);
        println!("{} {}", ["none", "unique", "multiple"][found.len()], found.join(" "));
    }
    Ok(())
}
