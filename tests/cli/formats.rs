//! The output formats, and reading them back.

use crate::*;

#[test]
fn csv_has_a_header_and_empty_values() {
    let out = sudoku("solve --format csv", lines(&[CLASSIC.replace('.', "0").as_str(), CONFLICT, SHORT])).out;
    assert_eq!(
        out,
        format!("puzzle,solution,status\n{CLASSIC},{SOLVED},unique\n{CONFLICT},,conflict\n,,malformed\n")
    );
}

#[test]
fn json_has_one_object_a_line() {
    let expected = [
        format!(r#"{{"puzzle":"{CLASSIC}","solution":"{SOLVED}","status":"unique"}}"#),
        format!(r#"{{"puzzle":"{SIX}","solution":null,"status":"multiple"}}"#),
        r#"{"puzzle":null,"solution":null,"status":"malformed"}"#.to_owned(),
    ];
    assert_eq!(sudoku("solve --unique --format json", lines(&[CLASSIC, SIX, SHORT])).out, lines(&expected));
}

#[test]
fn a_grid_without_colour_has_its_givens_in_brackets() {
    let expected = "\
┌─────────┬─────────┬─────────┐
│[5][3] 4 │ 6 [7] 8 │ 9  1  2 │
│[6] 7  2 │[1][9][5]│ 3  4  8 │
│ 1 [9][8]│ 3  4  2 │ 5 [6] 7 │
├─────────┼─────────┼─────────┤
│[8] 5  9 │ 7 [6] 1 │ 4  2 [3]│
│[4] 2  6 │[8] 5 [3]│ 7  9 [1]│
│[7] 1  3 │ 9 [2] 4 │ 8  5 [6]│
├─────────┼─────────┼─────────┤
│ 9 [6] 1 │ 5  3  7 │[2][8] 4 │
│ 2  8  7 │[4][1][9]│ 6  3 [5]│
│ 3  4  5 │ 2 [8] 6 │ 1 [7][9]│
└─────────┴─────────┴─────────┘

conflict
";
    assert_eq!(sudoku("solve --format grid", lines(&[CLASSIC, CONFLICT])).out, expected);
}

#[test]
fn every_format_reads_back_with_every_puzzle_in_its_place() {
    let full_conflict = SOLVED.replacen("53", "35", 1);
    let odd = [SHORT, CLASSIC, SOLVED, &full_conflict, UNSOLVABLE, SIX, EMPTY, SHORT];
    let input = lines(&odd) + &lines(&sample()[..100]);
    let answers = sudoku("solve", &input).out;
    let read_back =
        |format: &str| sudoku("solve", sudoku(&format!("solve --format {format}"), &input).out).out;
    for format in ["csv", "json"] {
        assert_eq!(read_back(format), answers, "{format}");
    }
    for format in ["line", "grid", "grid --color always"] {
        assert_eq!(
            read_back(format),
            answers.replace("conflict", "malformed").replace("unsolvable", "malformed"),
            "{format}"
        );
    }
}
