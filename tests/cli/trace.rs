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

#[test]
fn a_limit_ends_the_trace_and_says_so() {
    let steps = ["place 1 at r1c3", "stopped by --limit after 1 step", SOLVED];
    sudoku("trace --limit 1", lines(&[CLASSIC; 2])).is(&steps.repeat(2), &[], 0);
    let one_step = SOLVED.replacen('1', ".", 1);
    sudoku("trace --limit 1", one_step).is(&["place 1 at r1c8", SOLVED], &[], 0);
}

#[test]
fn json_has_one_event_a_line() {
    let events = [
        r#"{"event":"place","depth":0,"digit":1,"row":1,"column":3}"#,
        r#"{"event":"reject","depth":1,"digit":1,"row":1,"column":4,"unit":"row 1"}"#,
        r#"{"event":"limit","steps":2}"#,
        &format!(r#"{{"event":"result","puzzle":"{CLASSIC}","solution":"{SOLVED}","status":"unique"}}"#),
        r#"{"event":"result","puzzle":null,"solution":null,"status":"malformed"}"#,
    ];
    assert_eq!(sudoku("trace --format json --limit 2", lines(&[CLASSIC, SHORT])).out, lines(&events));
}
