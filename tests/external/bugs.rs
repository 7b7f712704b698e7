//! Each subtly broken solver is caught, blamed for the right grid, and shown again.

use serde_json::json;

use crate::{RARE, assert_replays, first_finding, text, with_broken};

#[test]
fn wrong_answers_are_caught_within_30k_default_cases() {
    let scratch = with_broken();
    for (bug, kind) in [
        ("limit-as-none", "wrong-class"),
        ("trusts-full-grids", "wrong-class"),
        ("rejects-full-grids", "wrong-class"),
        ("rejects-empty-grid", "wrong-class"),
        ("misses-late-second", "wrong-class"),
        ("sparse-is-multiple", "wrong-class"),
        ("gives-up", "gave-up"),
        ("bad-digit", "bad-solution"),
        ("same-twice", "bad-solution"),
        ("short-line", "protocol"),
        ("says-twice", "protocol"),
    ] {
        let finding = first_finding(&scratch, &format!("--solver './broken {bug}'"));
        assert_eq!([&finding["kind"], &finding["recurs"]], [kind, "alone"], "{bug}: {finding}");
        assert_replays(&scratch, &finding);
    }
}

#[test]
fn a_crash_shrinks_to_its_two_clues_on_every_transport() {
    let scratch = with_broken();
    let findings = [
        "--solver './broken crash'",
        "--solver './broken crash hold-all' --transport batch",
        "--solver './broken crash' --transport spawn",
    ]
    .map(|options| first_finding(&scratch, options));
    for finding in &findings {
        assert_eq!([&finding["kind"], &finding["shrunk"]], ["crash", RARE], "{finding}");
        assert_eq!(finding["case"], findings[0]["case"]);
        assert_eq!(finding["proof"]["output"]["exit"], "signal 6 (SIGABRT)");
        assert_eq!(finding["proof"]["output"]["stderr"], "bad \x1b[31mcell\n");
        assert_replays(&scratch, finding);
    }
}

#[test]
fn leaking_state_is_traced_to_one_earlier_grid() {
    let scratch = with_broken();
    let finding = first_finding(&scratch, "--solver './broken leak' --threads 1 --out run");
    assert_eq!(finding["recurs"], "after-earlier-grids");
    assert_eq!(finding["earlier"], json!([format!("{:.<81}", 9)]));
    assert_eq!(finding["shrunk"], format!("{:.>81}", 1));
    assert_replays(&scratch, &finding);
    scratch.shell("ninefold replay run/findings/*.json --solver './broken leak'").expect(1);
    scratch.run(&format!("replay {} --solver './broken leak'", finding["shrunk"])).expect(0);
}

#[test]
fn a_solver_that_wears_out_gets_a_short_command() {
    let scratch = with_broken();
    let finding = first_finding(&scratch, "--solver './broken wears-out' --threads 1");
    assert!(text(&finding["replay"]).contains("x299 "), "{finding}");
    assert_replays(&scratch, &finding);
}

#[test]
fn a_fault_that_does_not_recur_still_counts_and_says_so() {
    let finding = first_finding(&with_broken(), "--solver './broken crash-once' --threads 1");
    assert_eq!([&finding["kind"], &finding["recurs"]], ["crash", "not-reliably"]);
    assert_eq!(finding["shrunk"], finding["grid"]);
}

#[test]
fn findings_carry_their_proof() {
    let scratch = with_broken();
    let clash =
        first_finding(&scratch, "--solver './broken sparse-is-multiple' --family duplicate");
    assert_eq!(text(&clash["shrunk"]).replace('.', ""), "11");
    assert_eq!(clash["proof"]["clashes"].as_array().unwrap().len(), 2);
    assert_eq!(clash["proof"]["output"]["stdout"], "multiple");
    let two = first_finding(&scratch, "--solver './broken misses-late-second'");
    let solutions = two["proof"]["solutions"].as_array().unwrap();
    let grid = |line| text(line).parse::<ninefold::Grid>().unwrap();
    assert_ne!(solutions[0], solutions[1]);
    assert!(solutions.iter().all(|solution| grid(solution).solves(&grid(&two["shrunk"]))));
}
