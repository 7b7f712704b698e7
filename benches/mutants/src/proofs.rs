//! `proofs.txt`: for each fault that counts, the grids that show it, in order. A fault with no
//! proof may be no fault at all, and is left out of every figure.

use std::collections::BTreeMap;

use crate::cases::{CLASSES, Case};
use crate::fault::Fault;
use crate::grid;
use crate::trial::Solver;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/proofs.txt");
/// The most grids in a proof.
const LONGEST: usize = 8;

pub type Proofs = BTreeMap<String, Vec<Case>>;

pub fn read() -> Result<Proofs, String> {
    let case = |word: &str| {
        let (line, class) = word.split_once('=')?;
        let solutions = CLASSES.iter().position(|&known| known == class)?;
        Some(Case { grid: grid::parse(line)?, solutions })
    };
    let proof = |(line, number): (&str, usize)| {
        let (name, cases) = line.split_once(' ').unwrap_or((line, ""));
        let cases = cases.split(' ').map(case).collect::<Option<_>>();
        Ok((name.to_owned(), cases.ok_or(format!("{FILE}:{number}: expected GRID=CLASS"))?))
    };
    let text = std::fs::read_to_string(FILE).map_err(|error| format!("{FILE}: {error}"))?;
    text.lines().zip(1..).map(proof).collect()
}

pub fn write(proofs: &Proofs) -> Result<(), String> {
    let word = |case: &Case| format!(" {}={}", grid::line(&case.grid), CLASSES[case.solutions]);
    let line = |(name, cases): (&String, &Vec<Case>)| {
        format!("{name}{}\n", cases.iter().map(word).collect::<String>())
    };
    let text: String = proofs.iter().map(line).collect();
    std::fs::write(FILE, text).map_err(|error| format!("{FILE}: {error}"))
}

pub fn shows(solver: &Solver, fault: &Fault, cases: &[Case]) -> bool {
    (solver.first_finds)(std::slice::from_ref(fault), cases)[0].is_some()
}

/// The shortest end of `cases` that shows the fault in a fresh solver.
pub fn shortest(solver: &Solver, fault: &Fault, cases: &[Case]) -> Option<Vec<Case>> {
    let mut ends = (1..=LONGEST.min(cases.len())).map(|length| &cases[cases.len() - length..]);
    ends.find(|end| shows(solver, fault, end)).map(<[Case]>::to_vec)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trial::solvers;

    #[test]
    fn every_proof_shows_its_fault_and_there_are_enough_in_both_halves() {
        let (proofs, mut halves) = (read().unwrap(), [0; 2]);
        for solver in solvers() {
            for fault in solver.faults.iter().filter(|fault| proofs.contains_key(&fault.name)) {
                assert!(shows(&solver, fault, &proofs[&fault.name]), "{}", fault.name);
                halves[usize::from(fault.is_held_out())] += 1;
            }
        }
        assert_eq!(halves[0] + halves[1], proofs.len());
        assert!(halves.iter().all(|&count| count >= 75), "{halves:?}");
    }
}
