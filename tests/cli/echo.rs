//! The options that print the user's own lines: `--append`, `--only` and `--header`.

use crate::*;

const COMMANDS: [&str; 7] = ["solve", "check", "count", "verify", "canonical", "rate", "minimize"];

#[test]
fn the_result_follows_the_delimiter_of_the_line() {
    let cases = [
        ("@", "@\tunique"),
        ("@ 2.3", "@ 2.3\tunique"),
        ("7,@", "7,@,unique"),
        ("\"a, b\";@;", "\"a, b\";@;;unique"),
        ("@\tx, y", "@\tx, y\tunique"),
        ("7,@\r", "7,@,unique\r"),
        ("| 7 | @ |", "| 7 | @ | unique |"),
        (r#"{"id":7,"puzzle":"@"}"#, r#"{"id":7,"puzzle":"@","check":"unique"}"#),
        (r#"{"check": 7, "puzzle": "@"}"#, r#"{"check": 7, "puzzle": "@", "check_2": "unique"}"#),
        ("[{\n  \"puzzle\": \"@\"\n}]", r#"{"puzzle": "@", "check": "unique"}"#),
    ];
    for (line, expected) in cases {
        let run = sudoku("check --append", line.replace('@', CLASSIC) + "\n");
        run.is(&[&expected.replace('@', CLASSIC)], &[], 0);
    }
    sudoku("check --append", nine_rows(CLASSIC)).is(&[&format!("{CLASSIC}\tunique")], &[], 0);
}

#[test]
fn every_command_adds_one_column_and_changes_no_other() {
    let rows =
        [CLASSIC, SIX, SHORT, "", CONFLICT].map(|puzzle| format!("\"a, \"\"b\"\"\",{puzzle},{SOLVED}"));
    let mut table = "name,puzzle,solution\n".to_owned() + &lines(&rows);
    let original = table.clone();
    for (round, command) in ["", "_2"].into_iter().flat_map(|round| COMMANDS.map(|command| (round, command)))
    {
        let results = sudoku(command, &original).out;
        // As a field, a rating goes without its level.
        let fields = results.lines().map(|result| result.split(' ').next().unwrap().to_owned());
        let fields = [format!("{command}{round}")].into_iter().chain(fields);
        let expected: Vec<_> =
            table.lines().zip(fields).map(|(row, field)| format!("{row},{field}")).collect();
        table = sudoku(&format!("{command} --append"), &table).out;
        assert_eq!(table, lines(&expected), "{command}{round}");
    }
    assert_eq!(table.lines().count(), 6);
}

#[test]
fn a_quoted_field_keeps_its_line_breaks() {
    let row = format!("\"one\ntwo\",{CLASSIC}");
    sudoku("count --append", format!("note,puzzle\n{row}\n")).is(
        &["note,puzzle,count", &format!("{row},1")],
        &[],
        0,
    );
}

#[test]
fn only_takes_a_list_and_may_keep_the_header() {
    let [unique, multiple, unsolvable] = [CLASSIC, SIX, UNSOLVABLE].map(|puzzle| format!("7;{puzzle}"));
    let input = lines(&["id;puzzle", &unique, &multiple, &unsolvable]);
    sudoku("check --only multiple,unsolvable", &input).is(&[&multiple, &unsolvable], &[], 0);
    sudoku("check --only unique --header", &input).is(&["id;puzzle", &unique], &[], 0);
    sudoku("check --only conflict --header", &input).is(&["id;puzzle"], &[], 1);
    sudoku("check --only unique --append", &input).is(
        &["id;puzzle;check", &format!("{unique};unique")],
        &[],
        0,
    );
}

#[test]
fn quiet_only_sets_the_exit_status() {
    for (puzzle, exit) in [(CLASSIC, 0), (SIX, 1), (CONFLICT, 1), (SHORT, 2)] {
        sudoku("check -q", puzzle).is(&[], &[], exit);
    }
}
