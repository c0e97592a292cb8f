//! `explain`, and what it and `hint` say of an improper puzzle.

use crate::rate::{BEYOND, rated, rated_as};
use crate::*;

/// The index and the digit of each cell in the first JSON list under `key`.
fn cells(json: &str, key: &str) -> Vec<(usize, u8)> {
    let (_, rest) = json.split_once(&format!("\"{key}\":[")).unwrap();
    let digits: Vec<u8> = rest.bytes().take_while(|&byte| byte != b']').filter(u8::is_ascii_digit).collect();
    digits.chunks(3).map(|cell| (usize::from(9 * (cell[0] - b'1') + cell[1] - b'1'), cell[2])).collect()
}

#[test]
fn each_step_is_a_line_between_the_rating_and_the_solution() {
    let puzzle = format!("..{}..{}", &SOLVED[2..9], &SOLVED[11..]);
    let steps = [
        "1.2 easy, in 4 steps:",
        "    1. 1.2 r1c2 = 3: the only place for 3 in box 1 (hidden single)",
        "    2. 1.0 r2c2 = 7: the last empty cell in column 2 (full house)",
        "    3. 1.0 r1c1 = 5: the last empty cell in row 1 (full house)",
        "    4. 1.0 r2c1 = 6: the last empty cell in box 1 (full house)",
        &format!("  solution: {SOLVED}"),
    ];
    sudoku("explain --steps explainer", puzzle).is(&steps, &[], 0);
}

#[test]
fn json_has_the_same_keys_for_every_record() {
    let puzzle = format!("5.{}", &SOLVED[2..]);
    let step = r#"{"technique":"full-house","rating":1.0,"name":"full house","text":"r1c2 = 3: the last empty cell in box 1 (full house)","placed":[{"row":1,"column":2,"digit":3}],"removed":[]}"#;
    let objects = [
        format!(r#"{{"puzzle":"{puzzle}","status":"unique","rating":1.0,"steps":[{step}]}}"#),
        r#"{"puzzle":null,"status":"malformed","rating":null,"steps":[]}"#.to_owned(),
    ];
    let run = sudoku("explain --format json", lines(&[puzzle.as_str(), SHORT]));
    assert_eq!((run.out, run.exit), (lines(&objects), 2));
}

#[test]
fn replaying_the_steps_solves_the_puzzle_and_gives_its_rating() {
    let help = sudoku("explain --help", "").out;
    let (puzzles, ratings): (Vec<&str>, Vec<&str>) = rated().step_by(3).chain([(BEYOND, "9.0")]).unzip();
    let run = sudoku("explain --format json", lines(&puzzles));
    assert_eq!(run.out.lines().count(), puzzles.len());
    for ((puzzle, rating), json) in puzzles.into_iter().zip(ratings).zip(run.out.lines()) {
        let (head, steps) = json.split_once(r#""steps":"#).unwrap();
        assert!(head.contains(&format!(r#""rating":{rating},"#)));
        let (mut grid, mut removed) = (puzzle.as_bytes().to_vec(), Vec::new());
        for step in steps.split(r#"{"technique":""#).skip(1) {
            assert!(help.split_whitespace().any(|word| step.split('"').next() == Some(word)));
            cells(step, "placed").into_iter().for_each(|(cell, digit)| grid[cell] = digit);
            removed.extend(cells(step, "removed"));
        }
        assert!(referee::solves(str::from_utf8(&grid).unwrap(), puzzle));
        assert!(removed.iter().all(|&(cell, digit)| grid[cell] != digit));
    }
}

#[test]
fn where_logic_runs_out_a_cell_is_revealed() {
    let run = sudoku("explain", BEYOND);
    assert!(run.out.starts_with("9.0+ diabolical, in ") && run.out.contains("logic runs out here"));
    assert!(sudoku("explain --format json", BEYOND).out.contains(r#""rating":9.0,"at_least":true,"steps""#));
}

#[test]
fn a_typo_is_found() {
    let unsolvable = [
        "unsolvable: these 11 givens contradict each other: 1 at r1c3, 9 at r3c2, 8 at r4c1, 4 at r5c1, \
         1 at r5c9, 7 at r6c1, 2 at r7c7, 8 at r7c8, 1 at r8c5, 9 at r8c6 and 9 at r9c9",
        "  2 possible typos to check against the source:",
        "    r1c3 may be blank, not 1",
        "    r1c3 may be 4, not 1",
    ];
    for command in ["explain", "hint"] {
        let run = sudoku(command, UNSOLVABLE);
        assert_eq!((run.out, run.exit), (lines(&unsolvable), 1));
        assert!(
            sudoku(command, CONFLICT)
                .out
                .starts_with("conflict: 5 is given twice in row 1, at r1c1 and r1c3\n")
        );
        assert!(sudoku(command, EMPTY).out.ends_with("r9c9\n  no likely typo explains it\n"));

        let json = sudoku(&format!("{command} --format json"), UNSOLVABLE).out;
        assert_eq!(cells(&json, "repairs"), [(2, b'0'), (2, b'4')]);
        assert_eq!(cells(&json, "contradiction").len(), 11);
    }
}

#[test]
fn a_slip_within_a_row_comes_first_if_it_makes_the_givens_symmetric() {
    for row in ["53.7.....", "5.3.7...."] {
        let typed = format!("{row}{}", &CLASSIC[9..]);
        let text = sudoku("hint", &typed).out;
        assert_eq!(text.lines().nth(2), Some(&*format!("    row 1 may be 53..7...., not {row}")));
        let meant = &crate::teaching::object("hint", &typed)["meant"];
        assert_eq!(meant[0], CLASSIC);
        let mended = Vec::from_iter(meant.as_array().unwrap().iter().map(|grid| grid.as_str().unwrap()));
        sudoku("check", lines(&mended)).is(&vec!["unique"; mended.len()], &[], 0);
        assert!(!sudoku("hint --detail how --format json", &typed).out.contains("meant"));
    }
}

#[test]
fn text_shows_ten_repairs_and_json_all() {
    let text = sudoku("explain", SIX).out;
    assert!(text.starts_with("multiple: 24 cells are not determined: r4c1, r4c3, "));
    assert!(text.contains("  23 possible typos to check against the source; the first 10 are:\n"));
    assert!(text.contains("    r4c8 may be 4, not blank\n") && text.lines().count() == 12);
    let json = sudoku("explain --format json", SIX).out;
    assert_eq!(["repairs", "undetermined"].map(|key| cells(&json, key).len()), [21, 24]);
}

/// A uniqueness technique would pick one of the solutions and call it logic.
#[test]
fn no_step_is_taken_in_an_ambiguous_puzzle() {
    let puzzle = rated_as("4.5").replacen(|symbol| symbol != '.', ".", 1);
    for command in ["explain", "hint", "rate"] {
        let json = sudoku(&format!("{command} --format json"), &puzzle).out;
        assert!(json.contains(r#""status":"multiple""#) && !json.contains("unique"));
    }
}

#[test]
fn a_given_lost_from_the_fewest_there_can_be_is_found() {
    let sixteen = "................85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    assert!(cells(&sudoku("explain --format json", sixteen).out, "repairs").contains(&(14, b'3')));
}
