//! The options that print the user's own lines: `--append`, `--only` and `--header`.

use std::io::{BufRead, BufReader, Read};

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
        (r#"{"a":{"check":7},"puzzle":"@"}"#, r#"{"a":{"check":7},"puzzle":"@","check":"unique"}"#),
        ("[{\n  \"puzzle\": \"@\"\n}]", r#"{"puzzle": "@", "check": "unique"}"#),
    ];
    for (line, expected) in cases {
        let run = sudoku("check --append", line.replace('@', CLASSIC) + "\n");
        run.is(&[&expected.replace('@', CLASSIC)], &[], 0);
    }
}

/// `@` is a puzzle, `%` the same in nine rows, `$` its solution, and between two `~` is what is appended.
#[test]
fn every_byte_of_a_record_is_kept_and_the_output_reads_back() {
    let files = [
        "id,puzzle,note~,check~\n1,@~,,unique~\n2,@,a~,unique~,,\n3,@,b~,unique~, c\n",
        "puzzle,note~,check~\r\n@~,,unique~\r\n@,\"a\r\nb\"~,unique~\r\n",
        "puzzle~\tcheck~\n@~\tunique~\n",
        "| id | puzzle |~ check |~\n|---|---|~---|~\n| 7 | @ |~ unique |~\n",
        "{\"note\": \"NaN\", \"loss\": NaN, \"max\": -Infinity, \"puzzle\": \"@\"~, \"check\": \"unique\"~ }\n",
        "{\n  \"puzzle\": \"@\"~, \"check\": \"unique\"~\n}\n",
        "Grid 01\n%~# check: unique\n\n~Grid 02\n%~# check: unique\n~\n",
        "# by me\n+---+\n%+---+\n~# check: unique\n~\nPuzzle:\n@~\tunique~\nSolution:\n$\n",
    ];
    for file in files {
        let file = file.replace('@', CLASSIC).replace('%', &nine_rows(CLASSIC)).replace('$', SOLVED);
        let input: String = file.split('~').step_by(2).collect();
        assert_eq!(sudoku("check --only unique --header", &input).out, input);
        assert_eq!(sudoku("check --append", &input).out, file.replace('~', ""));
        for command in ["solve", "count"] {
            let appended = sudoku(&format!("{command} --append"), &input).out;
            assert_eq!(sudoku("show", &appended).out, sudoku("show", &input).out, "{appended}");
        }
    }
}

#[test]
fn a_solution_that_is_appended_to_nine_rows_is_their_solution() {
    sudoku("verify", sudoku("solve --append", nine_rows(CLASSIC).repeat(2)).out).is(&["correct"; 2], &[], 0);
}

#[test]
fn the_rows_of_a_document_keep_their_ids() {
    let documents = [
        r#"{"0":{"puzzle":"@"},"b":{"puzzle":"@"}}"#,
        r#"{"puzzle":{"0":"@","b":"@"}}"#,
        r#"{"schema":{"fields":[]},"data":[{"puzzle":"@"},{"index":"b","puzzle":"@"}]}"#,
        r#"{"columns":["puzzle"],"index":[0,"b"],"data":[["@"],["@"]]}"#,
    ];
    let rows = [r#"{"puzzle":"@","count":"1"}"#, r#"{"index":"b","puzzle":"@","count":"1"}"#];
    for document in documents {
        assert_eq!(
            sudoku("count --append", document.replace('@', CLASSIC)).out,
            lines(&rows).replace('@', CLASSIC)
        );
    }
}

#[test]
fn a_line_with_two_puzzles_keeps_its_place() {
    let cause = "sudoku: <stdin>:1: malformed: the record has 2 puzzles but gets one result; name one of them `puzzle`";
    let line = format!("{CLASSIC},{SIX}");
    sudoku("check --append", &line).is(&[&format!("{line},malformed")], &[cause], 2);
}

#[test]
fn a_document_is_refused_if_a_member_beside_its_list_would_be_lost() {
    let list = format!(r#""puzzles":["{CLASSIC}","{SIX}"]"#);
    for document in [format!(r#"{{"author":"me",{list}}}"#), format!(r#"{{{list},"author":"me"}}"#)] {
        for command in ["check --append", "dedupe"] {
            let run = sudoku(command, &document);
            assert!(run.exit == 2 && run.err.contains("'author' would be lost"), "{run:?}");
        }
        sudoku("show", &document).is(&[CLASSIC, SIX], &[], 0);
    }
}

#[test]
fn what_comes_after_a_pause_goes_where_its_record_went() {
    let solution = format!("Solution: {SOLVED}\n");
    let mut child = command("dedupe").spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    without_hanging(move || {
        let mut out = String::new();
        writeln!(stdin, "{CLASSIC}").unwrap();
        stdout.read_line(&mut out).unwrap();
        write!(stdin, "{solution}{CLASSIC}\n{solution}").unwrap();
        drop(stdin);
        stdout.read_to_string(&mut out).unwrap();
        assert_eq!(out, format!("{CLASSIC}\n{solution}"));
    });
    assert!(child.wait().unwrap().success());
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
