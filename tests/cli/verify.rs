//! `sudoku verify`.

use std::fs;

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

    let csv = format!("solution,puzzle,model\n{SOLVED},{CLASSIC},{CLASSIC}\n");
    let json = format!(r#"{{"solution":"{SOLVED}","puzzle":"{CLASSIC}","model":"So far:\n{CLASSIC}"}}"#);
    for input in [csv, json] {
        sudoku("verify", &input).is(&["correct"], &[], 0);
        sudoku("verify --column model", &input).is(&["incomplete"], &[], 1);
        let warning = "sudoku: warning: no record has an attempt named 'other'";
        sudoku("verify --column other", &input).is(&["missing"], &[warning], 1);
    }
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
