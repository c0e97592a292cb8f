//! `sudoku verify`.

use std::fs;

use serde_json::json;

use crate::*;

/// `grid` with another character in one cell.
fn with(grid: &str, cell: usize, mark: char) -> String {
    format!("{}{mark}{}", &grid[..cell], &grid[cell + 1..])
}

fn judge(puzzle: &str, attempt: &str) -> Run {
    sudoku("verify", format!("puzzle,solution\n{puzzle},{attempt}\n"))
}

#[test]
fn any_solution_is_correct() {
    judge(CLASSIC, SOLVED).is(&["correct"], &[], 0);
    let solutions = sudoku("solve --all", SIX).out;
    let pairs: Vec<_> = solutions.split_whitespace().map(|solution| format!("{SIX} {solution}")).collect();
    sudoku("verify", lines(&pairs)).is(&["correct"; 6], &[], 0);
}

#[test]
fn an_attempt_that_can_be_finished_is_incomplete() {
    for attempt in [CLASSIC, &with(CLASSIC, 2, '4'), &with(SOLVED, 2, '.'), &with(SOLVED, 0, '.')] {
        judge(CLASSIC, attempt).is(&["incomplete"], &[], 1);
    }
}

#[test]
fn a_wrong_attempt_has_its_cause_and_cells() {
    let cases = [
        (
            CLASSIC,
            SOLVED.replace('5', "x").replace('2', "5").replace('x', "2"),
            "a given is changed: r1c1 from 5 to 2, ",
        ),
        (CLASSIC, with(SOLVED, 2, '5'), "5 stands twice in row 1, at r1c1 and r1c3\n"),
        (CLASSIC, with(&with(CLASSIC, 2, '1'), 3, '2'), "it differs from the solution at r1c3, r1c4\n"),
        (EMPTY, UNSOLVABLE.to_owned(), "no digits clash yet, but it cannot be finished\n"),
        (UNSOLVABLE, UNSOLVABLE.to_owned(), "the puzzle has no solution\n"),
    ];
    for (puzzle, attempt, cause) in cases {
        let run = judge(puzzle, &attempt);
        assert_eq!((&*run.out, run.exit), ("wrong\n", 1));
        assert!(run.err.starts_with(&format!("sudoku: <stdin>:2: wrong: {cause}")), "{}", run.err);
    }
}

#[test]
fn an_attempt_may_be_missing_or_malformed() {
    for attempt in ["", "\"\"", "null", "unsolvable", "multiple", EMPTY] {
        judge(CLASSIC, attempt).is(&["missing"], &[], 1);
    }
    sudoku("verify", format!("question,model\n{CLASSIC},{SOLVED}\n{CLASSIC},\n")).is(
        &["correct", "missing"],
        &[],
        1,
    );
    let cause = "sudoku: <stdin>:2: malformed: in the attempt, 80 cells, expected 81";
    judge(CLASSIC, &SOLVED[1..]).is(&["malformed"], &[cause], 2);
}

#[test]
fn a_lone_grid_is_an_attempt_with_no_givens() {
    let run = sudoku("verify", lines(&[SOLVED, CLASSIC, CONFLICT]));
    assert_eq!((&*run.out, run.exit), ("correct\nincomplete\nwrong\n", 1));
}

#[test]
fn the_attempt_may_stand_under_a_label_or_in_a_named_field() {
    let labelled = format!("{}\nSolution:\n{}", nine_rows(CLASSIC), nine_rows(SOLVED));
    sudoku("verify", labelled.repeat(2)).is(&["correct"; 2], &[], 0);

    let begun = format!("{}{}", &SOLVED[..9], &CLASSIC[9..]);
    let csv = format!("solution,puzzle,model\n{SOLVED},{CLASSIC},{begun}\n");
    let json = format!(r#"{{"solution":"{SOLVED}","puzzle":"{CLASSIC}","model":"So far:\n{begun}"}}"#);
    for (input, line) in [(csv, 2), (json, 1)] {
        let refusal = "the attempt could be 'model' or 'solution'; choose with --column";
        sudoku("verify", &input).is(&[], &[&format!("sudoku: <stdin>:{line}: {refusal}")], 2);
        sudoku("verify --column model", &input).is(&["incomplete"], &[], 1);
        let warning = "sudoku: warning: no record has an attempt named 'other'";
        sudoku("verify --column other", &input).is(&["missing"], &[warning], 1);
    }
}

#[test]
fn a_solution_that_is_graded_beside_other_text_gets_one_warning() {
    let warning = "sudoku: <stdin>:2: warning: 'answer' is graded, not 'reply'; choose with --column";
    let row = format!("7,{CLASSIC},{SOLVED},I give up\n");
    sudoku("verify", format!("id,question,answer,reply\n{row}{row}")).is(&["correct"; 2], &[warning], 0);
    sudoku("verify", sudoku("solve --format json", CLASSIC).out).is(&["correct"], &[], 0);
}

#[test]
fn an_attempt_that_turns_up_after_a_solution_was_graded_stops_the_run() {
    let record = |more: &str| format!(r#"{{"puzzle":"{CLASSIC}","solution":"{SOLVED}"{more}}}"#);
    let cause = "sudoku: <stdin>:2: 'output' turns up only now, so the verdicts above are those of 'solution' \
                 and not of an attempt; choose with --column";
    let input = lines(&[record(""), record(r#","output":"""#), record("")]);
    sudoku("verify - puzzles/classic.txt", &input).is(&["correct"], &[cause], 2);
    assert_eq!(sudoku("verify --column output", &input).out, "missing\n".repeat(3));
}

#[test]
fn a_puzzle_without_an_attempt_gets_one_note() {
    let note = "sudoku: <stdin>:1: note: the puzzle has no attempt beside it; \
                if the attempts are in another file, use --answers";
    sudoku("verify", lines(&[CLASSIC; 2])).is(&["incomplete"; 2], &[note], 1);
}

#[test]
fn a_right_grid_that_is_not_the_answer_is_never_correct() {
    let wrong = with(SOLVED, 2, '5');
    let replies = [
        json!(format!("<think>{SOLVED}</think> No idea.")),
        json!(format!("<think>It may be {SOLVED} but")),
        json!([{ "type": "reasoning", "text": SOLVED }, { "type": "text", "text": "No idea." }]),
        json!({ "reasoning": SOLVED, "answer": wrong }),
        json!(null),
    ];
    let records =
        replies.map(|reply| json!({ "question": CLASSIC, "answer": SOLVED, "response": reply }).to_string());
    assert_eq!(sudoku("verify", lines(&records)).out, "missing\nmissing\nmissing\nwrong\nmissing\n");

    let rows = [
        format!("{CLASSIC},a, b,{SOLVED},{wrong}"),
        "Harder ones".to_owned(),
        format!("{CLASSIC},,{SOLVED},{wrong}"),
    ];
    assert_eq!(
        sudoku("verify", "puzzle,note,solution,attempt\n".to_owned() + &lines(&rows)).out,
        "malformed\nmalformed\nwrong\n"
    );
}

#[test]
fn answers_from_another_file_keep_their_positions() {
    let list = tempfile::NamedTempFile::new().unwrap();
    let puzzles = lines(&[UNSOLVABLE, SHORT]) + &lines(&sample());
    fs::write(&list, &puzzles).unwrap();
    let verify = format!("verify --answers - {}", list.path().display());
    for format in ["line", "grid", "array", "csv", "json"] {
        let run = sudoku(&verify, sudoku(&format!("solve --format {format}"), &puzzles).out);
        assert_eq!(
            run.out,
            "missing\nmalformed\n".to_owned() + &"correct\n".repeat(sample().len()),
            "{format}"
        );
    }
}

#[test]
fn files_of_different_lengths_are_trouble() {
    let verify =
        |answers| sudoku(&format!("verify --answers - {CLASSIC} {CLASSIC}"), lines(&vec![SOLVED; answers]));
    let fewer = "sudoku: <stdin>: the file ends after 1 answer, but there are 2 puzzles";
    verify(1).is(&["correct", "missing"], &[fewer], 2);
    verify(2).is(&["correct"; 2], &[], 0);
    verify(3).is(
        &["correct"; 2],
        &["sudoku: <stdin>: the file has more answers, but there are 2 puzzles"],
        2,
    );
    sudoku("verify --answers -", "").is(
        &[],
        &["sudoku: the puzzles and the answers cannot both come from stdin"],
        2,
    );
}

#[test]
fn only_quiet_and_stats() {
    let (right, missing) = (format!("1,{CLASSIC},{SOLVED}"), format!("2,{CLASSIC},"));
    let input = lines(&["id,puzzle,answer", &right, &missing]);
    sudoku("verify --only wrong,missing --header", &input).is(&["id,puzzle,answer", &missing], &[], 0);
    sudoku("verify --only wrong", &input).is(&[], &[], 1);
    sudoku("verify -q", &input).is(&[], &[], 1);
    sudoku("verify -q", &right).is(&[], &[], 0);
    let stats = sudoku("verify --stats", &input).err;
    assert!(stats.starts_with("puzzles: 2 (1 correct, 0 incomplete, 0 wrong, 1 missing, 0 malformed)\n"));
    assert!(stats.ends_with("skipped lines: 1\n"), "{stats}");
}

/// One attempt of each verdict, then a malformed puzzle.
fn mixed_attempts() -> String {
    let (unfinished, clashing) = (with(EMPTY, 2, '4'), with(SOLVED, 2, '5'));
    let attempts = [SOLVED, &unfinished, &clashing, "", &SOLVED[1..]];
    let rows = attempts.map(|attempt| format!("{CLASSIC},{attempt}"));
    format!("puzzle,attempt\n{}{SHORT},{SOLVED}\n", lines(&rows))
}

#[test]
fn grading_gives_the_attempt_its_cells_and_the_cause() {
    let rows = [
        "verdict,attempt,blanks,filled,right,cause",
        &format!("correct,{SOLVED},51,51,51,"),
        &format!("incomplete,{},51,1,1,", with(EMPTY, 2, '4')),
        &format!(r#"wrong,{},51,51,50,"5 stands twice in row 1, at r1c1 and r1c3""#, with(SOLVED, 2, '5')),
        "missing,,51,0,0,",
        r#"malformed,,51,0,0,"in the attempt, 80 cells, expected 81""#,
        r#"malformed,,,,,"80 cells, expected 81""#,
    ];
    let causes = [
        "sudoku: <stdin>:6: malformed: in the attempt, 80 cells, expected 81",
        "sudoku: <stdin>:7: malformed: 80 cells, expected 81",
    ];
    sudoku("verify --format csv", mixed_attempts()).is(&rows, &causes, 2);
    sudoku("verify --format csv -q", mixed_attempts()).is(&[], &[], 2);
}

#[test]
fn json_grades_are_typed_and_fields_choose_among_them() {
    let pair = |attempt: &str| format!("puzzle,attempt\n{CLASSIC},{attempt}\n");
    let object = format!(
        r#"{{"verdict":"correct","attempt":"{SOLVED}","blanks":51,"filled":51,"right":51,"cause":null}}"#
    );
    sudoku("verify --format json", pair(SOLVED)).is(&[&object], &[], 0);
    // A changed given is neither filled nor right. Without `cause` among the fields, stderr has it.
    let cause = "sudoku: <stdin>:2: wrong: a given is changed: r1c1 from 5 to 1";
    sudoku("verify --fields right,filled", pair(&with(SOLVED, 0, '1'))).is(
        &["right,filled", "51,51"],
        &[cause],
        1,
    );
}

#[test]
fn right_cells_are_counted_only_against_one_solution_or_a_correct_attempt() {
    let solutions = sudoku("solve --all", SIX).out;
    let last = solutions.split_whitespace().last().unwrap();
    let input = format!("puzzle,attempt\n{SIX},{last}\n{SIX},{}\n{UNSOLVABLE},\n", with(last, 2, '.'));
    let objects =
        [r#"{"filled":50,"right":50}"#, r#"{"filled":49,"right":null}"#, r#"{"filled":0,"right":null}"#];
    sudoku("verify --format json --fields filled,right", input).is(&objects, &[], 1);
}

#[test]
fn only_picks_among_the_grades() {
    let run = sudoku("verify --only wrong,missing --fields verdict,right", mixed_attempts());
    assert_eq!(run.out, "verdict,right\nwrong,50\nmissing,0\n");
    let correct = format!("{CLASSIC} {SOLVED}");
    sudoku("verify --only correct --format json --fields right", &correct).is(&[r#"{"right":51}"#], &[], 0);
    sudoku("verify --only wrong --format json", &correct).is(&[], &[], 1);
}

#[test]
fn statistics_have_the_shares_of_correct_puzzles_and_of_right_cells() {
    // Enough records for several batches.
    let stats = sudoku("verify --stats -q", mixed_attempts().repeat(200)).err;
    let shares = "correct puzzles: 16.67% (200 of 1200)\n\
        right cells: 40.00% (20400 of 51000), leaving out 200 records with no one solution to count against\n";
    assert!(stats.contains(shares), "{stats}");
}

#[test]
fn the_shares_are_broken_down_by_a_field_or_by_level() {
    let wrong = with(SOLVED, 2, '5');
    let records = [(10, CLASSIC, SOLVED), (9, CLASSIC, &wrong), (10, SHORT, SOLVED), (10, CLASSIC, SOLVED)];
    let table = "size,puzzle,attempt\n".to_owned()
        + &lines(&records.map(|(size, puzzle, attempt)| format!("{size},{puzzle},{attempt}")));
    let objects =
        records.map(|(size, puzzle, attempt)| json!({ "size": size, "puzzle": puzzle, "attempt": attempt }));
    let by_size = "\n  9: correct puzzles 0.00% (0 of 1), right cells 98.04% (50 of 51)\
                   \n  10: correct puzzles 66.67% (2 of 3), right cells 100.00% (102 of 102)\n";
    for input in [&table, &json!(objects).to_string()] {
        let stats = sudoku("verify -q --stats --by size", input).err;
        assert!(stats.contains(by_size), "{stats}");
    }
    assert!(
        sudoku("verify --stats --by level", &table).err.contains("\n  easy: correct puzzles 66.67% (2 of 3)")
    );
    assert!(sudoku("verify --stats --by level", table.replace("size", "Level")).err.contains(by_size));
    assert!(sudoku("verify --stats --by age", &table).err.contains("no record has a field named 'age'"));
}

#[test]
fn a_log_with_several_attempts_is_graded_by_a_path() {
    let wrong = with(SOLVED, 2, '5');
    let doc = json!({ "question": CLASSIC, "answer": SOLVED });
    let log =
        json!({ "doc": doc, "resps": [[format!("So: {wrong}"), SOLVED]], "target": SOLVED }).to_string();
    let run = sudoku("verify --summary", &log);
    assert!(run.exit == 2 && run.out.is_empty() && run.err.contains("'resps.0.0'"), "{run:?}");
    assert_eq!(sudoku("verify --column resps.0.0", &log).out, "wrong\n");
    sudoku("verify --column resps.0.1", &log).is(&["correct"], &[], 0);
}

#[test]
fn a_wrong_grid_that_the_user_quotes_back_is_not_the_puzzle() {
    let wrong = with(SOLVED, 2, '5');
    let turns = [CLASSIC, &wrong, &format!("No, {wrong} is wrong."), SOLVED];
    let roles = ["user", "assistant"].into_iter().cycle();
    let chat = Vec::from_iter(roles.zip(turns).map(|(role, text)| json!({ "role": role, "content": text })));
    let log = json!({ "messages": chat }).to_string();
    sudoku("verify --fields verdict,blanks", &log).is(&["verdict,blanks", "correct,51"], &[], 0);
}

#[test]
fn the_summary_is_one_object_or_one_for_each_group() {
    let rows = [("a", SOLVED), ("b", ""), ("a", &with(SOLVED, 2, '5')), ("b", SHORT)];
    let rows = rows.map(|(model, reply)| format!("{model},{CLASSIC},{reply}"));
    let table = "model,puzzle,response\n".to_owned() + &lines(&rows);
    let run = sudoku("verify --summary", &table);
    let all = json!({
        "records": 4, "correct": 1, "incomplete": 0, "wrong": 1, "missing": 1, "malformed": 1,
        "correct_share": 0.25, "blanks": 204, "right": 101, "right_share": 101.0 / 204.0, "field": "response",
    });
    let parse = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap();
    assert_eq!((parse(&run.out), run.exit), (parse(&all.to_string()), 2));
    let groups = sudoku("verify --summary --by model", &table).out;
    let shares = groups.lines().map(parse).map(|group| json!([group["group"], group["correct_share"]]));
    assert_eq!(Vec::from_iter(shares), [json!(["a", 0.5]), json!(["b", 0.0])]);
}

#[test]
fn the_answer_key_gets_no_verdict_if_the_first_reply_of_a_file_has_no_grid() {
    let record =
        |reply: &str| json!({ "question": CLASSIC, "answer": SOLVED, "generation": reply }).to_string();
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, lines(&[record("I give up."), record(&with(SOLVED, 2, '5'))])).unwrap();
    let run = sudoku(&format!("verify {}", log.path().display()), "");
    assert!(run.exit == 2 && run.out.is_empty() && run.err.contains(":2: the attempt could be"), "{run:?}");
}

#[test]
fn a_choice_of_grids_gets_no_credit_but_a_correction_or_a_remark_does() {
    let (wrong, right) = (nine_rows(&with(SOLVED, 2, '5')), nine_rows(SOLVED));
    let replies = [
        format!("Either\n{wrong}or\n{right}"),
        format!("Final answer:\n{wrong}\nor:\n{right}"),
        format!("{wrong}No, r1c3 is 4 or 2.\n{right}"),
        format!("{right}Check: row 1 has 1 2 3 4 5 6 7 8 9"),
    ];
    let records = replies.map(|reply| json!({ "puzzle": CLASSIC, "response": reply }).to_string());
    assert_eq!(sudoku("verify", lines(&records)).out, "malformed\nmalformed\ncorrect\ncorrect\n");
}

#[test]
fn a_malformed_puzzle_counts_in_the_scores_even_if_it_is_filtered_out() {
    let table = format!("puzzle,attempt\n{CLASSIC},{SOLVED}\n{SHORT},{SOLVED}\n");
    let run = sudoku("verify --only correct --stats", table);
    assert!(run.err.contains("correct puzzles: 50.00% (1 of 2)"), "{run:?}");
}
