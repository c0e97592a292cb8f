//! `check`, `count` and `solve --all`.

use crate::*;

const SHORT_AT_5: &str = "sudoku: <stdin>:5: malformed: 80 cells, expected 81";

fn one_of_each() -> String {
    lines(&[CLASSIC, SIX, UNSOLVABLE, CONFLICT, SHORT])
}

#[test]
fn check_prints_a_status_for_each_puzzle() {
    let clash = "sudoku: <stdin>:4: conflict: 5 is given twice in row 1, at r1c1 and r1c3";
    sudoku("check", one_of_each()).is(
        &["unique", "multiple", "unsolvable", "conflict", "malformed"],
        &[clash, SHORT_AT_5],
        2,
    );
    sudoku("check", lines(&[SOLVED, CLASSIC])).is(&["unique", "unique"], &[], 0);
    sudoku("check", SIX).is(&["multiple"], &[], 1);
    assert_eq!(sudoku("check", SOLVED.replacen("53", "35", 1)).out, "conflict\n");
}

#[test]
fn no_record_is_no_success_for_a_judge() {
    for command in ["check -q", "verify", "verify -q", "verify --summary"] {
        let run = sudoku(command, "# nothing\n");
        assert!(run.exit == 2 && run.out.is_empty() && run.err.ends_with("no record to judge\n"), "{run:?}");
    }
}

#[test]
fn only_prints_matching_lines_unchanged() {
    let kept = format!(" 7,{},2.2 \r", CLASSIC.replace('.', "0"));
    let input = format!("{kept}\n8,{SIX},1.0\n{}{CONFLICT}\n{SOLVED} {CLASSIC}", nine_rows(CLASSIC));
    sudoku("check --only unique", input).is(
        &[&kept, nine_rows(CLASSIC).trim_end(), &format!("{SOLVED} {CLASSIC}")],
        &[],
        0,
    );
}

#[test]
fn only_exits_like_grep() {
    sudoku("check --only multiple", CLASSIC).is(&[], &[], 1);
    sudoku("check --only multiple", one_of_each()).is(&[SIX], &[SHORT_AT_5], 2);
    sudoku("check --only malformed", one_of_each()).is(&[SHORT], &[SHORT_AT_5], 0);
}

#[test]
fn count_prints_a_number_for_each_puzzle() {
    sudoku("count", one_of_each()).is(&["1", "6", "0", "0", "malformed"], &[SHORT_AT_5], 2);
    sudoku("count", lines(&[UNSOLVABLE, EMPTY])).is(&["0", "1000000+"], &[], 0);
    for (limit, count) in [(0, "0+"), (5, "5+"), (6, "6"), (u64::MAX, "6")] {
        sudoku(&format!("count --limit {limit}"), SIX).is(&[count], &[], 0);
    }
}

#[test]
fn all_lists_solutions_in_ascending_order() {
    let six = referee::judge(SIX, 9).1;
    let expected: Vec<&str> = six.iter().map(String::as_str).chain(["", SOLVED, ""]).collect();
    sudoku("solve --all --limit 6", lines(&[SIX, CLASSIC])).is(&expected, &[], 0);
    assert_eq!(sudoku("solve --all --format csv", SIX).out.matches(",multiple\n").count(), 6);
}

#[test]
fn all_fails_a_puzzle_over_the_limit() {
    let cause = "sudoku: <stdin>:1: multiple: more than 10000 solutions; --limit allows more";
    sudoku("solve --all", lines(&[EMPTY, CLASSIC])).is(&["multiple", "", SOLVED, ""], &[cause], 1);
}

#[test]
fn a_long_list_of_solutions_is_the_same_alone_and_in_a_large_batch() {
    let open = format!("{}{}", ".".repeat(36), &SOLVED[36..]);
    let alone = sudoku("solve --all", &open).out;
    assert!(alone.lines().count() > 513 && alone.trim_end().lines().is_sorted());
    let easy = lines(&[CLASSIC; 800]);
    let answers = lines(&[SOLVED, ""]).repeat(800);
    assert!(
        sudoku("solve --all -j1", format!("{easy}{open}\n{easy}")).out
            == format!("{answers}{alone}{answers}")
    );
}
