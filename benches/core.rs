//! Criterion benchmarks: `cargo bench`. Comparisons with other solvers are in `benches/peers`.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::{CaseId, Dlx, FastSolver, Grid, Solver, Stress};

const FAMILIES: [&str; 10] = [
    "minimal",
    "clues",
    "seventeen",
    "ambiguous",
    "contradicted",
    "sparse",
    "dead-end",
    "duplicate",
    "edge",
    "hard",
];
const CASES: u64 = 1000;

fn cases(family: &str) -> Vec<CaseId> {
    (0..CASES).map(|index| format!("v1_3x3.classic_{family}_1_{index}").parse().unwrap()).collect()
}

fn solve(criterion: &mut Criterion, name: &str, mut solver: impl Solver) {
    let mut group = criterion.benchmark_group(name);
    for family in FAMILIES {
        let grids: Vec<Grid> = cases(family).iter().map(|case| case.grid().unwrap()).collect();
        let mut grids = grids.iter().cycle();
        group.bench_function(family, |bench| {
            bench.iter(|| grids.next().map(|grid| solver.solve(grid)))
        });
    }
}

fn solvers(criterion: &mut Criterion) {
    solve(criterion, "solver", FastSolver::new());
    solve(criterion, "reference", Dlx::new());
}

fn generator(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    let others = ["minimal.rot180", "clues.20-22", "pattern.555555555555555555551"];
    for family in FAMILIES.into_iter().chain(others) {
        let mut cases = cases(family).into_iter().cycle();
        group.bench_function(family, |bench| bench.iter(|| cases.next().map(|case| case.grid())));
    }
}

fn checked_cases(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("checked");
    group.throughput(Throughput::Elements(CASES));
    let mixed = Stress::new(1).cases(CASES).threads(1);
    for (name, stress) in [("minimal", mixed.clone().families(["minimal"])), ("default mix", mixed)]
    {
        group.bench_function(name, |bench| {
            bench.iter(|| assert!(stress.run(FastSolver::new).unwrap().passed()))
        });
    }
}

criterion_group!(benches, solvers, generator, checked_cases);
criterion_main!(benches);
