//! CSV and JSON as programs write them, and the fields that are added to them.

use serde_json::json;

use crate::*;

#[test]
fn a_csv_row_is_a_row_whatever_it_starts_with() {
    let rows =
        ["#1", "[2]", "{3}", "\"# 4\nand, \"\"more\"\"\""].map(|id| format!("{id},{CLASSIC}\n")).concat();
    for (from, header) in [("auto", "id,puzzle\n"), ("auto", ""), ("csv", "")] {
        sudoku(&format!("solve --from {from}"), header.to_owned() + &rows).is(&[SOLVED; 4], &[], 0);
    }
    sudoku("solve --from text", format!("#a,{CLASSIC}\n2,{CLASSIC}\n")).is(&[SOLVED], &[], 0);
}

#[test]
fn a_quote_that_never_closes_is_a_character() {
    sudoku("solve", format!("id,puzzle\n\"1,{CLASSIC}\n2,{CLASSIC}\n\"3\",{CLASSIC}\n")).is(
        &[SOLVED; 3],
        &[],
        0,
    );
}

#[test]
fn from_json_takes_nothing_else() {
    let run =
        sudoku("solve --from json", format!("\"{CLASSIC}\"\nhello\n{}\n", json!({ "puzzle": CLASSIC })));
    run.is(
        &[SOLVED, "malformed", SOLVED],
        &["sudoku: <stdin>:2: malformed: this is not JSON; a file has one format, so pass the files separately"],
        2,
    );
}

#[test]
fn a_table_reads_alike_in_every_orientation() {
    let wrong = SOLVED.replacen("534", "531", 1);
    let row = |id: &str, attempt: &str| json!({ "id": id, "puzzle": CLASSIC, "output": attempt });
    let tuples = json!([["", CLASSIC, SOLVED], ["2024-03-09 10:30:00", CLASSIC, wrong]]);
    let tables = [
        json!([row("a", SOLVED), row("b", &wrong)]),
        json!({ "0": row("a", SOLVED), "1": row("b", &wrong) }),
        json!({ "puzzle": [CLASSIC, CLASSIC], "output": [SOLVED, wrong] }),
        json!({ "puzzle": { "0": CLASSIC, "1": CLASSIC }, "output": { "0": SOLVED, "1": wrong } }),
        json!({ "columns": ["id", "puzzle", "output"], "data": tuples }),
        tuples,
    ];
    for table in tables {
        for text in [format!("{table}"), format!("{table:#}")] {
            assert_eq!(sudoku("verify", &text).out, "correct\nwrong\n", "{text}");
            sudoku("solve", text).is(&[SOLVED; 2], &[], 0);
        }
    }
}

#[test]
fn the_last_grid_of_a_reply_is_graded() {
    let replies = [
        format!("Given {CLASSIC}, I find {SOLVED}."),
        format!("Given:\n{}\nSo:\n{}Done.", nine_rows(CLASSIC), nine_rows(SOLVED)),
        format!("Given **{CLASSIC}**, it is **{SOLVED}**"),
    ];
    let chat = |reply: String| {
        let messages = [("user", format!("Solve **{CLASSIC}**")), ("assistant", reply)];
        json!({ "messages": messages.map(|(role, content)| json!({ "role": role, "content": content })) })
            .to_string()
    };
    let run = sudoku("verify --stats", lines(&replies.map(chat)));
    assert_eq!(run.out, lines(&["correct"; 3]));
    assert!(run.err.contains("\ngraded field: assistant\n"), "{}", run.err);
}

#[test]
fn a_syntax_error_costs_its_record_and_answers_no_solution() {
    let rows = |grid: &str| Vec::from_iter(nine_rows(grid).lines().map(str::to_owned));
    let record = json!({ "puzzle": rows(CLASSIC), "solution": rows(SOLVED) });
    let list = format!("{:#}", json!([record, record, record]));
    let at = list.match_indices("\"8...6...3\",").nth(1).unwrap().0;
    let run = sudoku("solve", [&list[..at], &list[at + 1..]].concat());
    assert_eq!((run.out, run.exit), (lines(&[SOLVED, "malformed", SOLVED]), 2));
    assert!(
        run.err.starts_with("sudoku: <stdin>:26: malformed: invalid JSON at line 31, column 9"),
        "{}",
        run.err
    );

    let cut = sudoku("solve", format!("[\"{CLASSIC}\", \"53.."));
    assert_eq!((cut.out, cut.exit), (lines(&[SOLVED, "malformed"]), 2));
    let lost = json!([{ "puzzle": CLASSIC, "solution": SOLVED }, { "solution": SOLVED }]);
    assert_eq!(sudoku("solve", format!("{lost:#}")).out, lines(&[SOLVED, "malformed"]));
}

#[test]
fn a_record_that_is_too_deep_is_one_malformed() {
    let deep = |depth: usize| "[".repeat(depth - 1) + &"]".repeat(depth - 1);
    let record = |depth| format!("{{\"extra\":{},\"puzzle\":\"{CLASSIC}\"}}\n", deep(depth));
    let cause = "sudoku: <stdin>:2: malformed: the record is nested deeper than 128";
    sudoku("solve", [128, 129, 2].map(record).concat()).is(&[SOLVED, "malformed", SOLVED], &[cause], 2);
}

#[test]
fn append_changes_nothing_but_the_new_field() {
    let files = [
        format!("\u{feff}\"name\";\"puzzle\";note@\r\n\"a;\"\"b\"\"\r\nc\";{CLASSIC};1.50@\r\n"),
        format!("{{\"z\": 1.50, \"a\": {{\"b\": [1e3, \"\\u00e9\"]}}, \"puzzle\": \"{CLASSIC}\"@}}\r\n"),
    ];
    let added = [[";check", ";unique"], [", \"check\": \"unique\"", ""]];
    for (file, [first, second]) in files.iter().zip(added) {
        let expected = file.replacen('@', first, 1).replace('@', second);
        assert_eq!(sudoku("check --append", file.replace('@', "")).out, expected);
    }
}

#[test]
fn info_and_verify_append_their_fields() {
    let table = format!("puzzle,solution,note\n{CLASSIC},{CONFLICT}\n");
    let facts =
        ["puzzle,solution,note,solution_2,clues".to_owned(), format!("{CLASSIC},{CONFLICT},,{SOLVED},30")];
    assert_eq!(sudoku("info --fields solution,clues --append", &table).out, lines(&facts));
    let cause = "\"5 stands twice in row 1, at r1c1 and r1c3\"";
    let grades = ["puzzle,solution,note,filled,cause".to_owned(), format!("{CLASSIC},{CONFLICT},,1,{cause}")];
    assert_eq!(sudoku("verify --fields filled,cause --append", &table).out, lines(&grades));

    let object = |more: &str| format!("{{\"puzzle\":\"{SIX}\"{more}}}\n");
    let run = sudoku("info --fields clues,rating,status --append", object(""));
    assert_eq!(run.out, object(",\"clues\":31,\"rating\":null,\"status\":\"multiple\""));
}

#[test]
fn the_user_chooses_between_two_puzzles_by_name_number_or_path() {
    let table = format!("a,b\n{CLASSIC},{SIX}\n");
    let refusal = "sudoku: <stdin>:2: the puzzle could be 'a' or 'b'; choose with --puzzle-column";
    sudoku("show", &table).is(&[], &[refusal], 2);
    let object = json!({ "puzzle": CLASSIC, "doc": { "grids": [CLASSIC, SIX] } }).to_string();
    let headless = format!("{CLASSIC},{SIX}\n");
    for (column, input) in [("b", &table), ("2", &table), ("2", &headless), ("doc.grids.1", &object)] {
        sudoku(&format!("show --puzzle-column {column}"), input).is(&[SIX], &[], 0);
    }
}

#[test]
fn a_record_without_its_puzzle_keeps_its_place_even_if_it_is_the_first() {
    let objects = lines(&[json!(null), json!(CLASSIC)].map(|data| json!({ "data": data }).to_string()));
    for input in [objects, format!("task,puzzle\nsudoku,N/A\nsudoku,{CLASSIC}\n")] {
        let run = sudoku("show", input);
        assert_eq!((run.out, run.exit), (lines(&["malformed", CLASSIC]), 2));
    }
}

#[test]
fn a_table_may_have_a_title_or_a_fence() {
    let rows = format!("{CLASSIC},{SOLVED}\n");
    let tables = [
        format!("My report,\n,\nquestion,answer\n{rows}"),
        format!("Monday, easy\npuzzle,solution\n{rows}"),
        format!("```csv\npuzzle,solution\n{rows}```\n"),
    ];
    for table in tables {
        sudoku("verify", table).is(&["correct"], &[], 0);
    }
}
