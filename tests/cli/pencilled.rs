//! Pencil marks in `rate`, `hint`, `explain` and `show`.

use serde_json::json;

use crate::rate::rated_as;
use crate::teaching::{KITE, object};
use crate::*;

/// The candidates that a puzzle's givens leave, but with other groups in some cells.
fn marks(puzzle: &str, changes: &[(usize, &str)]) -> String {
    let grid = sudoku("show --format marks", puzzle).out;
    let mut groups: Vec<&str> =
        grid.split(|symbol: char| !symbol.is_ascii_digit()).filter(|group| !group.is_empty()).collect();
    changes.iter().for_each(|&(cell, group)| groups[cell] = group);
    lines(&groups.chunks(9).map(|row| row.join(" ")).collect::<Vec<_>>())
}

#[test]
fn show_pencils_in_the_candidates() {
    let shown = sudoku("show --format marks", KITE).out;
    let rows: Vec<&str> = shown.lines().collect();
    assert_eq!((rows.len(), rows[1]), (13, "| 4    6   1  | 3     9       28   | 58     7      25 |"));
    assert!(
        [0, 4, 8, 12]
            .iter()
            .all(|&row| rows[row] == rows[1].replace(|symbol| symbol != '|', "-").replace('|', "+"))
    );
    assert_eq!(sudoku("solve", shown).out, sudoku("solve", KITE).out);
}

#[test]
fn no_format_drops_marks_in_silence() {
    // The 4 is stale, and the 8 is erased.
    let posed = marks(KITE, &[(5, "248"), (13, "1246")]);
    let line = sudoku("show", &posed).out;
    assert_eq!((line.len(), &line[45..54], &line[117..126]), (730, ".2.4...8.", "12.4.6..."));
    for format in [
        "show --format line",
        "show --format grid",
        "show --format marks",
        "show --format html",
        "show --format svg",
    ]
    .into_iter()
    .chain([
        "hint --format svg",
        "hint --format json",
        "explain --format html",
        "explain --format json",
        "rate --format json",
    ]) {
        sudoku("show", sudoku(format, &posed).out).is(&[line.trim_end()], &[], 0);
    }
    let refusal = "sudoku: <stdin>:1: malformed: an array cannot hold pencil marks; every other format does";
    sudoku("show --format array", &posed).is(&["malformed"], &[refusal], 2);
}

#[test]
fn what_the_player_has_struck_is_not_told_again() {
    // The kite's work is done, and r4c5 has a stale 9 in place of its 8.
    let struck = marks(KITE, &[(31, "49")]);
    assert_eq!(object("hint", &struck)["steps"].as_array().unwrap().len(), 1);
    let kite = "remove 8 from r4c5";
    assert!(sudoku("explain", KITE).out.contains(kite) && !sudoku("explain", &struck).out.contains(kite));
    let rating = |input: &str| object("rate", input)["rating"].as_f64().unwrap();
    assert_eq!(object("explain", &struck)["rating"], rating(&struck));
    let before = include_str!("../../puzzles/marks.txt");
    assert_eq!([before, &sudoku("hint --format marks", before).out].map(rating), [3.2, 3.0]);
    assert_eq!(sudoku(&format!("hint --answers - {KITE}"), &struck), sudoku("hint", &struck));
}

#[test]
fn hints_of_marks_piped_into_each_other_end_at_the_solution() {
    let puzzles = lines(&[KITE, SHORT, rated_as("4.5"), rated_as("5.6"), rated_as("7.2"), rated_as("8.3")]);
    let mut positions = vec![puzzles.clone()];
    while positions.len() < 2 || positions[positions.len() - 2] != positions[positions.len() - 1] {
        let next = sudoku("hint --format marks", positions.last().unwrap()).out;
        assert_eq!(next.lines().filter(|line| line.starts_with("# ")).count(), 5, "{next}");
        assert!(positions.len() < 200);
        positions.push(next);
    }
    assert!(positions[1].starts_with("# remove 8 from r4c5: "));
    let first = sudoku("hint --steps explainer --format marks", KITE).out;
    assert!(first.starts_with("# remove 4 from r2c5 and r3c5: the 4 of box 5 is in column 5, "));
    assert!(first.contains("| 28   7   3  | 5     1268   2468 |"));
    let end = positions.last().unwrap();
    assert_eq!(end.matches("# solved").count(), 5);
    assert_eq!(sudoku("show", end).out, sudoku("solve", puzzles).out);
}

#[test]
fn marks_as_an_attempt_have_their_mistakes_pointed_out_first() {
    // The solution has 8 at r1c6 and 4 at r4c5.
    let attempt = marks(KITE, &[(5, "2"), (31, "18")]);
    let told = |arguments: &str| sudoku(&format!("{arguments} --answers - {KITE}"), &attempt);
    for command in ["hint", "explain"] {
        told(command).is(&["wrong: r1c6 is not 2 and r4c5 has lost its true candidate 4"], &[], 0);
        let json = object(&format!("{command} --answers - {KITE}"), &attempt);
        assert_eq!(
            json["wrong"],
            json!([{"row": 1, "column": 6, "digit": 2}, {"row": 4, "column": 5, "digit": 0}])
        );
        assert_eq!(json["erased"], json!([{"row": 4, "column": 5, "digit": 4}]));
    }
    told("hint --detail how").is(&["wrong: r1c6 is not 2 and r4c5 has lost its true candidate"], &[], 0);
    assert!(!told("hint --detail how --format json").out.contains("erased"));
    assert!(told("hint --format grid").out.contains(" !18! "));
}

#[test]
fn an_attempt_goes_on_from_the_marks_of_its_puzzle() {
    let struck = sudoku("show", marks(KITE, &[(13, "1268"), (22, "12678")])).out;
    let told =
        |arguments: &str, attempt: &str| sudoku(&format!("{arguments} --answers - {struck}"), attempt).out;
    assert_eq!(told("explain", &marks(KITE, &[])), sudoku("explain", &struck).out);
    let shown = told("hint --format marks", &KITE.replacen('.', "2", 1));
    let expected = marks(KITE, &[(5, "2"), (13, "1268"), (22, "12678")]);
    assert!(shown.starts_with("# wrong: r1c6 is not 2\n"));
    assert_eq!(sudoku("show", shown), sudoku("show", expected));
}

#[test]
fn marks_in_a_given_cell_must_hold_the_given() {
    let told = |group| sudoku(&format!("hint --answers - {KITE}"), marks(KITE, &[(0, group)]));
    told("25").is(&["wrong: r1c1 has lost its true candidate 4"], &[], 0);
    assert_eq!(told("24"), sudoku("hint", KITE));
}

#[test]
fn marks_with_a_mistake_are_shown_as_they_were_written() {
    // The wrong 8 would strike true candidates, and the stale 3 and 9 would leave r1c6 empty.
    let attempt = marks(KITE, &[(5, "39"), (31, "8")]);
    let told = |format: &str| sudoku(&format!("hint --format {format} --answers - {KITE}"), &attempt).out;
    assert_eq!(sudoku("show", told("marks")), sudoku("show", &attempt));
    let digits = |text: &str| [3, 8].map(|digit| text.matches(&format!(">{digit}</text>")).count());
    assert_eq!(digits(&told("svg")), digits(&sudoku("show --format svg", &attempt).out));
}

#[test]
fn a_player_with_marks_sees_all_candidates_if_they_fit() {
    let row = |arguments: &str, input: &str| {
        let grid = sudoku(&format!("hint --format grid {arguments}"), input).out;
        let row = grid.lines().find(|line| line.starts_with("  r4 ")).unwrap();
        row.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(row("", KITE), "r4 │ 6 [8] 2 │ 1 -8 9 │ 3 . 7 │");
    assert_eq!(row("", &marks(KITE, &[])), "r4 │ 6 5[8] 2 │ 1 4-8 9 │ 3 458 7 │");
    assert_eq!(row("--detail where", &marks(KITE, &[])), "r4 │ 6 58 2 │ 1 48 9 │ 3 458 7 │");
    let has_crosses = |input: &str| sudoku("hint --format grid", input).out.contains("x cannot go here");
    assert!(has_crosses(CLASSIC) && !has_crosses(&marks(CLASSIC, &[])));
    let crowded: Vec<_> = [9, 19, 20, 21, 13, 14, 24, 25, 17].map(|cell| (cell, "123456789")).into();
    assert_eq!(row("--detail where", &marks(KITE, &crowded)), "r4 │ 6 . 2 │ 1 . 9 │ 3 . 7 │");
}

#[test]
fn the_three_forms_of_marks_get_the_same_answers() {
    let framed = marks(KITE, &[(13, "1268"), (22, "12678")]);
    let forms = [sudoku("show", &framed).out, format!(":0000:x:{KITE}:425 435::\n")];
    assert!(!sudoku("explain", &framed).out.contains("remove 4 from r2c5"));
    for command in ["solve --format json", "count", "rate", "hint --format marks", "explain", "info"] {
        assert_eq!(sudoku(command, forms.concat()), sudoku(command, framed.repeat(2)), "{command}");
    }
}

#[test]
fn marks_with_no_solution_get_the_candidates_to_put_back() {
    let one = marks(KITE, &[(31, "18")]);
    let told = [
        "unsolvable: the filled cells have one solution, but the marks rule it out at r4c5",
        "  1 candidate put back alone makes the puzzle unique:",
        "    r4c5: put back the 4",
    ];
    for command in ["hint", "explain"] {
        sudoku(command, &one).is(&told, &["sudoku: <stdin>:1: unsolvable: the puzzle has no solution"], 1);
        assert_eq!(object(command, &one)["repairs"], json!([{"row": 4, "column": 5, "digit": 4}]));
    }
    assert_eq!(sudoku("rate", &one).out, "unsolvable\n");
    assert_eq!(sudoku("show", sudoku("hint --format marks", &one).out), sudoku("show", &one));
    let clash = json!([{"row": 1, "column": 5, "digit": 9}, {"row": 1, "column": 6, "digit": 9}]);
    assert_eq!(object("hint", &marks(KITE, &[(5, "9")]))["contradiction"], clash);
    let two = sudoku("hint", marks(KITE, &[(5, "12"), (31, "18")])).out;
    assert!(two.ends_with(" at r1c6 and r4c5\n  no candidate put back alone makes the puzzle unique\n"));
}

#[test]
fn marks_with_several_solutions_get_the_digits_that_would_decide() {
    let repairs = object("hint", SIX)["repairs"].as_array().unwrap().clone();
    let cell = |repair: &serde_json::Value| {
        9 * repair["row"].as_u64().unwrap() + repair["column"].as_u64().unwrap() - 10
    };
    let added: Vec<_> =
        repairs.into_iter().filter(|repair| SIX.as_bytes()[cell(repair) as usize] == b'.').collect();
    let json = object("hint", &marks(SIX, &[]));
    assert_eq!(
        (&json["repairs"], &json["undetermined"]),
        (&json!(added), &object("hint", SIX)["undetermined"])
    );
    let offers = |changes| sudoku("hint", marks(SIX, changes)).out.contains("r4c8 = 4: add this given");
    assert!(offers(&[]) && !offers(&[(34, "1268")]), "an erased candidate is not offered");
}
