//! The reader against many layouts, against the ways in which bytes arrive, and against arbitrary bytes.

use std::cell::RefCell;
use std::io::{self, Cursor, Read};

use fastrand::Rng;
use serde_json::json;

use super::batches::Batches;
use super::files::Source;
use super::stream::InputKind;
use super::{Content, ReadOptions, SecondGrid, read_file, read_text};

const A: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const B: &str = ".6..1......45.....3..7..6.5....4...8.41.65.2.5.6..2..7.2.....1..5.........7...3.6";

/// Each record's puzzle, or else its line and fault.
fn read(text: &str) -> Vec<String> {
    let batch = read_text("", text.into(), &ReadOptions::default());
    let mut puzzles = batch.puzzles.iter();
    let show = |record: &super::Record| match &record.content {
        Content::Puzzle => Some(puzzles.next()?.text().escape_ascii().to_string()),
        Content::Malformed(fault) => Some(format!("{}: {fault}", record.line)),
        Content::Notice(notice) => Some(format!("{}: {notice}", record.line)),
        Content::Header | Content::ByteOrderMark => None,
    };
    batch.records.iter().filter_map(show).collect()
}

fn join(text: &str, width: usize, separator: &str) -> String {
    text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join(separator)
}

/// Nine lines, with `between` the cells and `blank` for each dot.
fn rows(puzzle: &str, between: &str, blank: &str) -> String {
    join(puzzle, 9, "\n").lines().map(|row| join(row, 1, between).replace('.', blank) + "\n").collect()
}

fn numbers(puzzle: &str) -> Vec<Vec<u8>> {
    puzzle
        .as_bytes()
        .chunks(9)
        .map(|row| row.iter().map(|cell| cell.saturating_sub(b'0')).collect())
        .collect()
}

/// A header, and a record given its number and its puzzle.
type Layout = (&'static str, fn(usize, &str) -> String);

const LAYOUTS: [Layout; 23] = [
    ("", |_, puzzle| rows(puzzle, "|", "*") + "\n"),
    ("", |_, puzzle| format!("{}  ED=7.1/1.2/1.2\n\n", rows(puzzle, " ", ".").trim_end())),
    ("", |_, puzzle| {
        numbers(puzzle).iter().map(|row| format!("    {row:?}, #row\n")).collect::<String>() + "\n"
    }),
    ("task,puzzle\n", |_, puzzle| format!("sudoku,{puzzle}\n")),
    ("", |_, puzzle| puzzle.replace('.', "*") + "\r\n"),
    ("", |number, puzzle| format!("{number}. {puzzle}  ED=7.1/1.2/1.2\n")),
    ("", |number, puzzle| format!("https://example.org/?id={number}&s={}\n", puzzle.replace('.', "0"))),
    ("", |_, puzzle| join(puzzle, 1, " ") + "\n"),
    ("", |_, puzzle| rows(puzzle, "", "0")),
    ("", |number, puzzle| format!("Grid {number:02}\n{}", rows(puzzle, "", "."))),
    ("", |number, puzzle| format!("2025-01-{:02}\n{}", number % 28 + 1, rows(puzzle, "", "0"))),
    ("", |_, puzzle| rows(puzzle, " ", "-") + "\n"),
    ("", |_, puzzle| rows(puzzle, "\t", "") + "\n"),
    ("", |number, puzzle| format!("Puzzle {number},,,,,,,,\n{}", rows(puzzle, ",", ""))),
    ("", |_, puzzle| rows(puzzle, " & ", " ").replace('\n', " \\\\\n") + "\\end{tabular}\n"),
    ("", |_, puzzle| format!("board = {:?}\n", numbers(puzzle)).replace("], ", "],\n")),
    ("id,puzzle,note\n", |number, puzzle| format!("{number},{puzzle},\"a, \"\"b\"\"\nc\"\n")),
    ("id,question\n", |number, puzzle| {
        format!("{number},\"{}\n{}\"\n", "Go on, answer\n".repeat(20), rows(puzzle, " ", "_"))
    }),
    ("id;puzzle\n", |number, puzzle| format!("{number};\"{}\"\n", rows(puzzle, "", "."))),
    ("", |number, puzzle| format!("{{\"id\": {number}, \"loss\": NaN, \"puzzle\": \"{puzzle}\"}}\n")),
    ("", |_, puzzle| {
        format!("{}\n", json!({ "question": format!("Use 1 to 9.\n{}Go.", rows(puzzle, " ", "_")) }))
    }),
    ("", |_, puzzle| format!("{}\n", json!(numbers(puzzle)))),
    ("", |_, puzzle| format!("{:#}\n", json!({ "puzzles": [{ "board": numbers(puzzle) }] }))),
];

/// Puzzles from very sparse to nearly full, with their digits renamed.
fn puzzles(rng: &mut Rng, count: usize) -> Vec<String> {
    let puzzle = |_| {
        let (shift, givens) = (rng.u8(..9), rng.usize(20..70));
        let cell =
            |digit: u8| if rng.usize(..81) < givens { char::from(b'1' + (digit + shift) % 9) } else { '.' };
        SOLVED.bytes().map(cell).collect()
    };
    (0..count).map(puzzle).collect()
}

fn write((header, record): Layout, puzzles: &[String]) -> String {
    header.to_owned()
        + &puzzles.iter().zip(1..).map(|(puzzle, number)| record(number, puzzle)).collect::<String>()
}

#[test]
fn every_layout_gives_every_puzzle_back() {
    let mut rng = Rng::with_seed(1);
    for layout in LAYOUTS {
        let puzzles = puzzles(&mut rng, 300);
        assert!(read(&write(layout, &puzzles)) == puzzles, "{}", write(layout, &puzzles[..1]));
    }
}

/// The puzzles of a text in which nothing is malformed.
fn read_whole(text: &str) -> Option<Vec<String>> {
    Some(read(text)).filter(|records| !records.iter().any(|record| record.contains(": ")))
}

#[test]
fn files_of_one_layout_may_be_joined() {
    for layout in LAYOUTS {
        let text = write(layout, &[A.to_owned(), B.to_owned()]).repeat(2);
        assert_eq!(read(&text), [A, B, A, B], "{text}");
    }
}

#[test]
fn any_two_files_joined_are_read_whole_or_reported() {
    let mut rng = Rng::with_seed(3);
    for (first, second) in LAYOUTS.into_iter().flat_map(|first| LAYOUTS.map(|second| (first, second))) {
        let puzzles = puzzles(&mut rng, 4);
        let text = write(first, &puzzles[..2]) + &write(second, &puzzles[2..]);
        assert!(read_whole(&text).is_none_or(|records| records == puzzles), "{text}");
    }
}

#[test]
fn a_lost_cell_or_line_end_is_reported_unless_it_does_no_harm() {
    let mut rng = Rng::with_seed(4);
    for layout in LAYOUTS.into_iter().cycle().take(20 * LAYOUTS.len()) {
        let puzzles = puzzles(&mut rng, 3);
        let mut glued = write(layout, &puzzles);
        glued.remove(rng.choice(Vec::from_iter(glued.match_indices('\n').map(|(at, _)| at))).unwrap());
        let mut cut = puzzles.clone();
        cut[rng.usize(..3)].truncate(if rng.bool() { 80 } else { 41 });
        for text in [glued, write(layout, &cut)] {
            assert!(read_whole(&text).is_none_or(|records| records == puzzles), "{text}");
        }
    }
}

#[test]
fn a_message_says_what_is_wrong_and_what_to_do() {
    let cases = [
        (A[..80].to_owned(), "1: 80 cells, expected 81"),
        (A.replace('.', "o"), "1: 'o' in r1c3 is neither a digit nor a blank"),
        (rows(A, ",", "").replacen('6', "six", 1), "1: 'six' in r2c1 is neither"),
        (rows(A, "", ".").replacen("195.", "195", 1), "2: 8 cells in a row, expected 9"),
        (format!("1.{}", rows(B, " ", "0")), "1: 11 cells in a row, expected 9"),
        (rows(&A[..72], "", "."), "1: the grid has 8 rows, expected 9"),
        ("1..4\n.41.\n2..3\n.32.\n".to_owned(), "1: rows of 4 cells; only 9x9 grids are supported"),
        ("1.3.5.9.7".repeat(81), "1: 729 cells are pencil marks, but one in r1c1 stands"),
        ("5.3007E+80".to_owned(), "1: a spreadsheet turned the puzzle into a number"),
        (A.replace('.', " "), "1: a space is no blank; write . or 0"),
        (rows(A, "", " "), "1: a space is no blank; write . or 0"),
        (
            "3x3:5_3b7d6b1_9_5d9_8d6a8c6c3_4b8a3b1_7c2c6a6d2_8d4_1_9b5d8b7_9".to_owned(),
            "1: this is a game ID of Solo",
        ),
        (
            "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA5gJwgEwQbT".to_owned(),
            "1: this is an f-puzzles link",
        ),
        (
            "\x1f\x08\0\0".to_owned(),
            "1: binary data, not text; the rest of the file is skipped. If it is compressed, pipe it from zcat",
        ),
        ("unsolvable".to_owned(), "1: the status 'unsolvable' stands where a puzzle should be"),
        ("{\"id\":1,\"puz".to_owned(), "1: invalid JSON at line 1, column 12: EOF while parsing a string"),
        ("Dear reader,".to_owned(), "0: no puzzle found"),
    ];
    for (text, message) in cases {
        let said = read(&text);
        assert!(said.len() == 1 && said[0].starts_with(message), "{text}: {said:?}");
    }
}

#[test]
fn a_puzzle_with_its_solution_is_one_record_and_a_lost_puzzle_keeps_its_place() {
    let missing = "2: the puzzle is missing";
    let cases = [
        (format!("{A},{SOLVED}\n,{SOLVED}\n{B},\n"), vec![A, missing, B]),
        (format!("question,answer\n,{SOLVED}\n{B},\n"), vec![missing, B]),
        (format!("[{{\"puzzle\":\"{A}\"}},\n{{\"id\":2}},\n\"{B}\"]"), vec![A, missing, B]),
        (format!("[[7,\"{A}\",\"{SOLVED}\"],[8,\"{B}\",null]]"), vec![A, B]),
        (format!("{}\t{SOLVED}\n", join(A, 1, " ")), vec![A]),
        (format!("[{{'puzzle': '{A}'}}, {{'puzzle': '{B}'}}]"), vec![A, B]),
        (format!("[{{\"a\":\"{SOLVED}\",\"b\":\"{A}\"}},]"), vec![A]),
        (format!("{A}\teasy\n{}\thard\n{B}\teasy\n", &A[..80]), vec![A, "2: 80 cells, expected 81", B]),
        (format!("puzzle\nN/A\n{A}\n\"\"\n{B}\n"), vec![missing, A, "4: the puzzle is missing", B]),
        (format!("| 1 | {A} |\n| 2 | none yet |\n| 3 | {B} |\n"), vec![A, missing, B]),
        (join(SOLVED, 9, " "), vec![SOLVED]),
    ];
    for (text, expected) in cases {
        assert_eq!(read(&text), expected, "{text}");
    }
}

#[test]
fn a_table_by_columns_may_have_81_rows() {
    assert_eq!(read(&json!({ "rating": vec![3; 81], "puzzle": vec![A; 81] }).to_string()), [A; 81]);
}

#[test]
fn eighty_one_dashes_are_a_rule_unless_the_file_has_nothing_else() {
    let dashes = "-".repeat(81);
    assert_eq!(read(&dashes), [".".repeat(81)]);
    assert_eq!(read(&format!("{dashes}\n{A}")), [A]);
}

#[test]
fn a_long_document_gives_the_records_of_a_short_one() {
    let record = json!({ "note": "n".repeat(1000), "puzzle": A });
    for count in [2, 2000] {
        let document =
            json!({ "daily": { "puzzle": B }, "easy": vec![&record; count], "hard": [B], "version": 1 });
        let expected = [vec![B], vec![A; count], vec![B]].concat();
        assert!(
            read(&format!("{document}")) == expected && read(&format!("{document:#}")) == expected,
            "{count}"
        );
    }
}

#[test]
fn what_never_closes_costs_no_other_line_its_answer() {
    for line in ["a\",\"b\n", "\"\n", "[\n", "{\"a\": [\n", "1,\"\n"] {
        let text = format!("id,puzzle\n1,{A}\n{}\n2,{B}\n", line.repeat(20_001));
        let records = read(&text);
        assert_eq!([&records[0], &records[records.len() - 1]], [A, B], "{line}");
    }
}

/// Gives its bytes in reads of random lengths.
struct Trickle(Cursor<Vec<u8>>, Rng);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1.usize(1..100));
        self.0.read(&mut buffer[..length])
    }
}

/// Pieces of layouts, cut, joined and mutated.
fn jumble(rng: &mut Rng) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..rng.usize(..6) {
        let piece = write(LAYOUTS[rng.usize(..LAYOUTS.len())], &puzzles(rng, 2));
        let piece = piece.replace('\n', ["\n", "\n", "\r\n", "\r", "\nSolution:\n"][rng.usize(..5)]);
        let length = if rng.bool() { piece.len() } else { rng.usize(..piece.len()) };
        bytes.extend(&piece.as_bytes()[..length]);
    }
    for _ in 0..rng.usize(..6) {
        let likely = rng.choice(b"\n\r,#[]{}\" .1-\x1b?\\*|:N").copied().filter(|_| rng.bool());
        bytes.insert(rng.usize(..=bytes.len()), likely.unwrap_or_else(|| rng.u8(1..)));
    }
    bytes
}

#[test]
fn results_do_not_depend_on_how_the_bytes_arrive() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let bytes = jumble(&mut rng);
        let second_grid = if rng.bool() { SecondGrid::Graded } else { SecondGrid::None };
        let options = ReadOptions { keeps_text: rng.bool(), second_grid, ..ReadOptions::default() };
        let whole = read_text("", bytes.clone(), &options);

        let hand_over = &mut |_: &mut _| usize::MAX;
        let batches = RefCell::new(Batches::new(usize::MAX, hand_over, &options));
        let text = Box::new(Trickle(Cursor::new(bytes.clone()), rng.fork()));
        read_file(Source { name: String::new(), text, kind: InputKind::File }, &options, &batches);
        let [whole, cut] = [whole, std::mem::take(&mut batches.borrow_mut().batch)]
            .map(|batch| format!("{:?}", (batch.records, batch.puzzles, batch.attempts)));
        assert_eq!(whole, cut, "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_broken_element_of_a_list_on_one_line_costs_no_other_its_answer() {
    let records = read(&format!(r#"[{{"puzzle":"{A}"}},{{"puzzle":oops}},{{"puzzle":"{B}"}}]"#));
    assert_eq!(records, [A, "1: invalid JSON at line 1, column 107: expected value", B]);
    let records = read(&format!(r#"["{A}",oops,"{B}"]"#));
    assert_eq!(records, [A, "1: invalid JSON at line 1, column 86: expected value", B]);
}

#[test]
fn a_line_that_is_nested_too_deep_is_malformed_wherever_it_stands() {
    let deep = format!(r#"{{"puzzle":"{A}","x":{}{}}}"#, "[".repeat(50_000), "]".repeat(50_000));
    let records = read(&format!("{{\"puzzle\":\"{A}\"}}\n{deep}\n{{\"puzzle\":\"{B}\"}}\n"));
    assert_eq!(records, [A, "2: the record is nested deeper than 128", B]);
}

#[test]
fn the_first_record_of_a_list_keeps_its_place_without_its_puzzle() {
    let array = json!(numbers(A));
    let cases = [
        (format!("data\n\"\"\n{A}\n"), 2),
        (format!("| id | puzzle |\n|--|--|\n| 1 | none yet |\n| 2 | {A} |\n"), 3),
        (format!("| puzzle |\n|--|\n| N/A |\n| {A} |\n"), 3),
        (format!("[]\n{array}\n"), 1),
        (format!("null\n{array}\n"), 1),
    ];
    for (text, line) in cases {
        assert_eq!(read(&text), [&format!("{line}: the puzzle is missing"), A], "{text}");
    }
    assert_eq!(read(&format!("| name | level |\n|--|--|\n| mine | easy |\n\n{A}\n")), [A]);
}
