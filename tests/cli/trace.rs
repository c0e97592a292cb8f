//! `trace`.

use crate::*;

#[test]
fn the_classic_puzzle_step_by_step() {
    let run = sudoku("trace --stats puzzles/classic.txt", "");
    let start = ["place 1 at r1c3", "  reject 1 at r1c4: already in row 1", "  place 2 at r1c4"];
    assert!(run.out.starts_with(&lines(&start)) && run.out.ends_with(&lines(&["", SOLVED])));
    assert!(run.out.contains("\nundo 1 at r1c3\nplace 2 at r1c3\n"));
    assert!(run.out.contains("\nreject 3 at r1c3: already in row 1\n"));
    assert_eq!(["place", "reject", "undo"].map(|step| run.out.matches(step).count()), [4208, 33444, 4157]);
    assert!(run.err.contains("guesses: 4208 "));
}

#[test]
fn a_trace_ends_as_solve_does() {
    for puzzle in [SOLVED, SIX, UNSOLVABLE, CONFLICT, SHORT] {
        let (traced, solved) = (sudoku("trace", puzzle), sudoku("solve", puzzle));
        assert_eq!(traced.out.lines().last(), solved.out.lines().last());
        assert_eq!((traced.err, traced.exit), (solved.err, solved.exit));
    }
    assert_eq!(sudoku("trace", CONFLICT).out, "conflict\n");
}
