//! Files as people have them, and the limits on input.

use std::fs;

use crate::*;

#[test]
fn every_sample_file_gives_its_listed_result() {
    for folder in [".", "wild", "exports", "marks", "answers", "lost", "replies"] {
        check_cases(&format!("inputs/{folder}"));
    }
}

fn check_cases(folder: &str) {
    for case in fs::read_to_string(format!("tests/data/{folder}/cases.tsv")).unwrap().lines().skip(1) {
        let fields: Vec<_> = case.split('\t').chain(["solve"]).collect();
        let [name, kind, answers, cause, command, ..] = fields[..] else { panic!("{case}") };
        let answers: Vec<_> = answers.split(' ').filter(|&answer| answer != "-").collect();
        let path = format!("tests/data/{folder}/{name}");
        let runs = [sudoku(&format!("{command} {path}"), ""), sudoku(command, fs::read(&path).unwrap())];
        assert_eq!(runs[0].out, runs[1].out, "{name}");
        for run in runs {
            let is_refused =
                run.exit == 2 && run.out.lines().all(|line| line == "malformed" || answers.contains(&line));
            let holds = match kind {
                "read" => run.exit == 0 && run.out == lines(&answers) && run.err.is_empty() == (cause == "-"),
                "fail" => run.exit == 1 && run.out == lines(&answers),
                "mixed" => run.exit == 2 && run.out == lines(&answers),
                "refuse" => is_refused,
                _ => panic!("{case}"),
            };
            assert!(holds && (cause == "-" || run.err.replace(name, "").contains(cause)), "{name}: {run:?}");
        }
    }
}

#[test]
fn joined_files_may_have_byte_order_marks_and_any_bytes_in_comments() {
    let text = format!("\u{feff}{CLASSIC}\r\n\u{feff}# second\r\n\u{feff}{}", nine_rows(CLASSIC));
    sudoku("solve", [text.as_bytes(), b"#\0\xff\x1b\n"].concat()).is(&[SOLVED; 2], &[], 0);
    sudoku("solve", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).is(
        &[SOLVED; 2],
        &[],
        0,
    );
}

#[test]
fn binary_data_ends_only_its_own_file() {
    let cause = "sudoku: <stdin>:2: binary data, not text; the rest of the file is skipped. \
                 If it is compressed, pipe it from zcat";
    sudoku("solve - puzzles/classic.txt", format!("{CLASSIC}\nPK\x03\0\n{CLASSIC}\n")).is(
        &[SOLVED; 2],
        &[cause],
        2,
    );
}

#[test]
fn a_line_may_have_64_mebibytes() {
    let padded = |length: usize| format!("{CLASSIC}{}\n", " ".repeat(length - 81));
    let cause = "sudoku: <stdin>:2: the line is longer than 64 MiB; the rest of the file is skipped";
    sudoku("solve", padded(64 << 20) + &padded((64 << 20) + 1)).is(&[SOLVED], &[cause], 2);
}

#[test]
fn quoted_input_is_short_and_harmless() {
    let cause = r#"sudoku: <stdin>:1: malformed: '\u{1b}' in r1c3 is neither a digit nor a blank"#;
    sudoku("solve", CLASSIC.replacen('.', "\x1b", 1)).is(&["malformed"], &[cause], 2);
    let long = sudoku("solve", format!("5,3,{},,7,,,,\n", "a".repeat(60)).repeat(9)).err;
    assert!(long.contains(&format!(" '{}…' ", "a".repeat(14))), "{long}");
    assert!(sudoku("solve no\x07file", "").err.starts_with(r"sudoku: no\u{7}file: "));
}
