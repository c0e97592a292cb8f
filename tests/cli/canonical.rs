//! `sudoku canonical`.

use fastrand::Rng;

use crate::disguise::disguised;
use crate::*;

#[test]
fn each_grid_gets_its_known_form_on_any_thread_count_and_instruction_set() {
    let cases = include_str!("../data/canonical.tsv").lines().map(|row| row.split_once('\t').unwrap());
    let (grids, forms): (Vec<_>, Vec<_>) = cases.cycle().take(1500).unzip();
    for options in ["-j1", "-j3 --simd portable"] {
        sudoku(&format!("canonical {options}"), lines(&grids)).is(&forms, &[], 0);
    }
}

#[test]
fn disguised_copies_compare_equal_and_different_puzzles_do_not() {
    let mut rng = Rng::with_seed(1);
    let disguised: Vec<_> = sample().iter().map(|puzzle| disguised(puzzle, &mut rng)).collect();
    let forms = sudoku("canonical puzzles/sample.txt", "");
    assert_eq!(sudoku("canonical", lines(&disguised)), forms);
    assert_eq!(forms.out.lines().collect::<std::collections::HashSet<_>>().len(), sample().len());
}

#[test]
fn improper_puzzles_have_forms_that_are_as_improper() {
    let forms = sudoku("canonical", lines(&[CLASSIC, SIX, UNSOLVABLE, CONFLICT]));
    assert_eq!((forms.err.as_str(), forms.exit), ("", 0));
    assert_eq!(sudoku("check", forms.out).out, lines(&["unique", "multiple", "unsolvable", "conflict"]));
}

#[test]
fn a_malformed_record_costs_no_other_its_form() {
    let run = sudoku("canonical", lines(&[SHORT, EMPTY]));
    assert_eq!((run.out, run.exit), (lines(&["malformed", EMPTY]), 2));
    assert!(run.err.starts_with("sudoku: <stdin>:1: malformed: "), "{}", run.err);
}
