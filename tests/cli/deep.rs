//! `--deep` and `--timeout`.

use std::io::Read;

use serde_json::Value;

use crate::rate::BEYOND;
use crate::teaching::object;
use crate::*;

/// The puzzles of the fixture that are rated quickly, with the Explainer's rating.
fn rated() -> Vec<(&'static str, &'static str)> {
    let fields = |line: &'static str| line.split('\t').collect::<Vec<_>>();
    include_str!("../data/deep.tsv")
        .lines()
        .take(3)
        .map(fields)
        .map(|fields| (fields[0], fields[2]))
        .collect()
}

#[test]
fn rate_explain_and_info_give_the_rating_of_the_explainer() {
    let (puzzles, ratings): (Vec<&str>, Vec<&str>) = rated().into_iter().chain([(CLASSIC, "1.2")]).unzip();
    for command in ["rate -j 1", "rate -j 3", "explain", "info --fields rating"] {
        let run = sudoku(&format!("{command} --deep --format json"), lines(&puzzles));
        let objects: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(objects.iter().map(|object| object["rating"].to_string()).collect::<Vec<_>>(), ratings);
        assert!(!run.out.contains("at_least") && run.err.is_empty() && run.exit == 0);
    }
    sudoku(&format!("rate --deep --only {}", ratings[1]), lines(&puzzles)).is(&[puzzles[1]], &[], 0);
}

#[test]
fn floors_get_one_note_that_names_the_flag() {
    let note = "sudoku: note: logic ran out on 2 puzzles, the first at <stdin>:2; --deep goes further\n";
    for command in ["rate", "rate --append --only 9.0+", "explain", "info"] {
        assert_eq!(sudoku(command, lines(&[CLASSIC, BEYOND, BEYOND])).err, note);
    }
    assert_eq!(sudoku("info --fields clues", BEYOND).err, "");
}

#[test]
fn a_puzzle_that_runs_out_of_time_gets_its_floor_and_a_warning() {
    let (list, warning) =
        (lines(&[BEYOND, CLASSIC]), "sudoku: <stdin>:1: warning: out of time after 0.000001 s");
    sudoku("rate --deep --timeout 0.000001", &list).is(&["9.0+ diabolical", "1.2 easy"], &[warning], 0);
    for command in ["explain", "info"] {
        let run = sudoku(&format!("{command} --deep --timeout 0.000001"), &list);
        assert_eq!((run.out, run.err), (sudoku(command, &list).out, lines(&[warning])));
    }
    let undecided = "sudoku: warning: --only left out 1 puzzle that a floor could not decide";
    sudoku("rate --deep --timeout 0.000001 --only 10.5", &list).is(&[], &[warning, undecided], 1);
}

#[test]
fn a_timeout_is_a_positive_number_and_needs_deep() {
    for (options, cause) in
        [("--timeout 5", "--deep"), ("--deep --timeout 0", "above 0"), ("--deep --timeout nan", "above 0")]
    {
        let run = sudoku(&format!("rate {options}"), CLASSIC);
        assert!(run.err.contains(cause) && run.exit == 2, "{}", run.err);
    }
    sudoku("rate --deep --timeout 1e300", CLASSIC).is(&["1.2 easy"], &[], 0);
}

#[test]
fn a_rating_does_not_wait_for_later_ones() {
    let slow = include_str!("../data/deep.tsv").lines().last().unwrap().split('\t').next().unwrap();
    let mut child = command("rate --deep -j 1").spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines(&[rated()[2].0, slow]).as_bytes()).unwrap();
    let (mut stdout, mut first) = (child.stdout.take().unwrap(), [0; 64]);
    let length = stdout.read(&mut first).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(&first[..length], b"10.6 diabolical\n");
}

#[test]
fn a_step_within_a_supposition_stands_further_in() {
    let puzzle = ".6..2..3..7...15.....8....2.5..3..7.1..........4..2..3..9..4..6...9...1......8..4";
    let explanation = sudoku("explain --steps explainer --deep", puzzle).out;
    let step = explanation.lines().skip_while(|line| !line.starts_with("   14. ")).take(11);
    assert_eq!(
        step.map(|line| &line[7..]).collect::<Vec<_>>(),
        [
            "9.4 remove 5 from r5c5 (dynamic chains plus):",
            "      r1c4 is 4, 5 or 7",
            "      suppose r1c4 is 4",
            "        if r1c4 is 4, then r2c5 is not: both are in box 2",
            "        if r1c4 is 4, then r3c5 is not: both are in box 2",
            "        if r2c5 and r3c5 are not 4, then r5c5 is: the only other 4 in column 5",
            "        if r5c5 is 4, then it is not 5: a cell holds one digit",
            "      suppose r1c4 is 5",
            "        if r1c4 is 5, then r1c6 is not: both are in row 1",
            "        if r1c4 is 5, then r3c6 is not: both are in box 2",
            "        r5c5 is not 5: the 5s of columns 6 and 9 fit only in rows 5 and 8, so the rest of rows 5 and 8 \
             has no 5 (X-wing)",
        ]
    );
    assert!(explanation.contains("  so in each case, remove 5 from r5c5\n   15. "));

    let hint = sudoku("hint --steps explainer --deep", rated()[2].0);
    let inner = "\n         r4c5 is not 3 (forcing chain, AIC):\n           if r4c9 is not 3, then r6c9 is";
    assert!(hint.out.contains("1. remove 5 from r7c6 (nested chains):\n") && hint.out.contains(inner));
    assert!(hint.out.contains("so r4c9 is 3 after all, and r4c5 is not 3\n") && hint.err.is_empty());
}

#[test]
fn a_nested_step_has_the_keys_of_any_other() {
    let explanation = object("explain --steps explainer --deep", rated()[2].0);
    let steps = explanation["steps"].as_array().unwrap();
    let nested = steps.iter().find(|step| step["technique"] == "nested-chains").unwrap();
    assert!(nested.as_object().unwrap().keys().eq(steps[0].as_object().unwrap().keys()));
    assert!(nested["text"].as_str().unwrap().contains(", then [r"));
}
