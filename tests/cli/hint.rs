//! `hint`.

use crate::rate::BEYOND;
use crate::*;

/// `explain` takes six steps here before it places a digit.
const STUCK: &str = ".417.632..6..2.4..5.293416.1.8...64343561.8.2.268435.16......1..1..6....2...7.9.6";

#[test]
fn a_single_takes_one_line() {
    sudoku("hint", CLASSIC).is(&["r1c6 = 8: the only place for 8 in box 2 (hidden single)"], &[], 0);
    sudoku("hint", SOLVED).is(&["solved: every cell is filled and right"], &[], 0);
}

#[test]
fn only_the_removals_that_are_needed_are_shown() {
    assert!(sudoku("explain --steps explainer", STUCK).out.contains("    7. 1.2 r6c1 = 7"));
    let hint = [
        "r6c1 = 7, in 2 steps:",
        "  1. remove 7 from r4c2: r1c1 is 8 or 9; if 8, then r3c2 is 7; if 9, then r6c1 is 7; so r3c2 or r6c1 is \
         7, which rules this out (XY-wing)",
        "  2. r6c1 = 7: the only place for 7 in box 4 (hidden single)",
    ];
    sudoku("hint --steps explainer", STUCK).is(&hint, &[], 0);
    let json = sudoku("hint --steps explainer --format json", STUCK).out;
    assert!(json.contains(r#""status":"unique","wrong":[],"steps":[{"technique":"xy-wing","rating":4.2,"#));
    assert!(json.ends_with("\"placed\":[{\"row\":6,\"column\":1,\"digit\":7}],\"removed\":[]}]}\n"));
}

#[test]
fn the_grid_marks_the_pattern() {
    let grids = "
        c1   c2  c3    c4  c5  c6    c7  c8  c9
     ┌───────────────┬─────────────┬─────────────┐
  r1 │ [89]  4    1  │  7   .   6  │  3   2   .  │
  r2 │  .    6    .  │  .   2   .  │  4   .   .  │
  r3 │  5   [78]  2  │  9   3   4  │  1   6   .  │
     ├───────────────┼─────────────┼─────────────┤
  r4 │  1    -7   8  │  .   .   .  │  6   4   3  │
  r5 │  4    3    5  │  6   1   .  │  8   .   2  │
  r6 │ [79]  2    6  │  8   4   3  │  5   .   1  │
     ├───────────────┼─────────────┼─────────────┤
  r7 │  6    .    .  │  .   .   .  │  .   1   .  │
  r8 │  .    1    .  │  .   6   .  │  .   .   .  │
  r9 │  2    .    .  │  .   7   .  │  9   .   6  │
     └───────────────┴─────────────┴─────────────┘
     [n] candidates in the pattern   -n remove these
       c1  c2  c3    c4  c5  c6    c7  c8  c9
     ┌─────────────┬─────────────┬─────────────┐
  r1 │  .   4   1  │  7   .   6  │  3   2   .  │
  r2 │  .   6   .  │  .   2   .  │  4   .   .  │
  r3 │  5   .   2  │  9   3   4  │  1   6   .  │
     ├─────────────┼─────────────┼─────────────┤
  r4 │  1   x   8  │  .   .   .  │  6   4   3  │
  r5 │  4   3   5  │  6   1   .  │  8   .   2  │
  r6 │ *7*  2   6  │  8   4   3  │  5   .   1  │
     ├─────────────┼─────────────┼─────────────┤
  r7 │  6   .   .  │  .   .   .  │  .   1   .  │
  r8 │  .   1   .  │  .   6   .  │  .   .   .  │
  r9 │  2   .   .  │  .   7   .  │  9   .   6  │
     └─────────────┴─────────────┴─────────────┘
     *n* write this digit   x cannot go here
";
    let run = sudoku("hint --steps explainer --format grid", STUCK);
    assert_eq!(lines(&run.out.lines().filter(|line| !line.contains(':')).collect::<Vec<_>>()), grids[1..]);
    assert!(
        sudoku("hint --steps explainer --format grid --color always", STUCK)
            .out
            .contains("\x1b[32m*7*\x1b[0m")
    );
}

#[test]
fn where_logic_runs_out_it_says_so() {
    let hint = "r2c3 = 4: logic runs out here, so this digit is taken from the solution (reveal)";
    let note = "  easier steps, such as finned swordfish, are open but lead to no digit";
    sudoku("hint", format!("{}1{}", &BEYOND[..65], &BEYOND[66..])).is(&[hint, note], &[&floor_note(1)], 0);
}

#[test]
fn an_attempt_is_checked_and_then_carried_on() {
    let with = |start: &str| format!("{CLASSIC},{start}{}", &CLASSIC[start.len()..]);
    let records = [with("532.7..1.9"), with("13"), with("53..78")];
    let hints = [
        "wrong: r1c3 is not 2 and r2c1 is not 9",
        "wrong: r1c1 is not 1",
        "r1c4 = 6: the only place for 6 in box 2 (hidden single)",
    ];
    sudoku("hint", lines(&records)).is(&hints, &[], 0);
    let finished = format!("puzzle,attempt\n{}", with(SOLVED));
    sudoku("hint", finished).is(&["solved: every cell is filled and right"], &[], 0);
    assert_eq!(sudoku("hint", with(SOLVED)), sudoku("hint", CLASSIC), "a solution is no attempt");
    assert!(sudoku("hint --format grid", &records[1]).out.contains("r1 │ !1!  3 "));
    let json = sudoku("hint --format json", &records[1]).out;
    assert!(json.contains(r#""wrong":[{"row":1,"column":1,"digit":1}],"steps":[]}"#));
    sudoku("hint --answers - puzzles/classic.txt", &records[1][82..]).is(&hints[1..2], &[], 0);
}
