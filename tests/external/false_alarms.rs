//! A right solver is not accused, however busy the machine and whatever its habits.

use crate::{side_by_side, with_broken};

#[test]
#[cfg(target_os = "linux")]
fn a_starved_solver_is_not_a_slow_one() {
    // 64 solvers that each compute for a hundredth of the timeout or so wait far longer for a core.
    let run =
        "stress --seed 1 --cases 200 --threads 64 --timeout 200ms --solver './broken computes'";
    assert!(with_broken().run(run).expect(0).out.starts_with("PASS"));
}

#[test]
fn a_solver_that_holds_a_lock_file_gets_to_remove_it() {
    side_by_side([("line", 1), ("line", 3), ("batch", 3), ("spawn", 3)], |(transport, threads)| {
        let scratch = with_broken();
        let options =
            format!("--transport {transport} --threads {threads} --solver './broken lock'");
        assert!(
            scratch
                .run(&format!("stress --seed 1 --cases 20 {options}"))
                .expect(0)
                .out
                .starts_with("PASS")
        );
        assert!(!scratch.path("solver.lock").exists());
    });
}

#[test]
fn a_solver_may_take_longer_to_end_than_to_answer() {
    side_by_side(["line", "batch", "spawn"], |transport| {
        let options =
            format!("--timeout 200ms --transport {transport} --solver './broken slow-to-end'");
        let ran = with_broken().run(&format!("stress --seed 1 --cases 2 --threads 1 {options}"));
        assert!(ran.expect(0).out.starts_with("PASS"));
    });
}

#[test]
fn many_legal_answers_that_are_held_back_are_no_hang() {
    let options = "--family seventeen --timeout 600ms --transport batch --solver './broken naps-on-17 hold-all'";
    assert!(
        with_broken()
            .run(&format!("stress --seed 1 --cases 12 {options}"))
            .expect(0)
            .out
            .starts_with("PASS")
    );
}
