//! The reader against layouts, their combinations, damage to them, and arbitrary bytes.

mod damage;
mod diagnostics;

use std::io::{self, Read};

use fastrand::Rng;

use super::files::decode;
use super::framer::{Framer, Writer};
use super::relay::Relay;
use super::{Batch, Companion, Content, Needs, Record};
use crate::grid::Grid;

const A: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const B: &str = ".6..1......45.....3..7..6.5....4...8.41.65.2.5.6..2..7.2.....1..5.........7...3.6";
/// Its first, fourth and last rows are empty.
const HOLLOW: &str = "..........4.5.....3..7..6.5..........41.65.2.5.6..2..7.2.....1..5................";
const MALFORMED: &str = "malformed";

/// Gives its bytes in reads of random lengths up to `longest`.
struct Trickle {
    bytes: io::Cursor<Vec<u8>>,
    longest: usize,
    rng: Rng,
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.rng.usize(1..=self.longest));
        self.bytes.read(&mut buffer[..length])
    }
}

/// A pipe that never falls silent for long enough, however busy the machine is.
const PIPE: Writer = Writer::Pipe(std::time::Duration::from_secs(1000));

/// Each record with its puzzle.
fn parse(
    bytes: &[u8],
    writer: Writer,
    needs: Needs,
    longest_read: usize,
    limit: usize,
) -> Vec<(Record, Option<Grid>)> {
    let trickle =
        Trickle { bytes: io::Cursor::new(bytes.to_vec()), longest: longest_read, rng: Rng::with_seed(1) };
    let (mut relay, mut records) = (Relay::new(needs), Vec::new());
    let mut framer = Framer::new(decode(trickle), writer, relay.needs.clone());
    loop {
        let mut batch = Batch::default();
        let goes_on = framer.fill(&mut batch, limit);
        assert!(batch.records.len() + batch.blocks.len() <= limit);
        relay.enlist(&mut batch);
        batch.parse();
        let mut puzzles = batch.puzzles.into_iter();
        for record in batch.records {
            let puzzle = matches!(record.content, Content::Puzzle).then(|| puzzles.next().unwrap());
            records.push((record, puzzle));
        }
        if !goes_on {
            return records;
        }
    }
}

fn records(text: &str) -> impl Iterator<Item = (Record, Option<Grid>)> {
    parse(text.as_bytes(), Writer::File, Needs::default(), usize::MAX, 100).into_iter()
}

fn read(text: &str) -> Vec<String> {
    let show = |puzzle: Grid| String::from_utf8_lossy(&puzzle.text()).into_owned();
    records(text)
        .filter(|(record, _)| record.is_answered())
        .map(|(_, puzzle)| puzzle.map_or(MALFORMED.to_owned(), show))
        .collect()
}

/// The line and cause of each malformed record, and each notice.
fn faults(text: &str) -> Vec<String> {
    let fault = |(record, _): (Record, _)| match record.content {
        Content::Malformed(fault) => Some(format!("{}: {fault}", record.line)),
        Content::Notice(notice) => Some(format!("{}: {notice}", record.line)),
        Content::Puzzle | Content::Header | Content::ByteOrderMark => None,
    };
    records(text).filter_map(fault).collect()
}

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(read(text), expected, "{text}");
}

fn join(text: &str, width: usize, separator: &str) -> String {
    let groups: Vec<_> = text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
    groups.join(separator)
}

fn rows(puzzle: &str) -> String {
    join(puzzle, 9, "\n") + "\n"
}

fn sheet(puzzle: &str) -> String {
    rows(puzzle).lines().map(|row| join(row, 1, ",").replace('.', "") + "\n").collect()
}

const BLANKS: [&str; 7] = [".", "0", "-", "_", "*", "x", "X"];

/// Lists with `@` for the puzzle and `$` for its solution.
const LISTS: [&str; 15] = [
    "@",
    "  @  ",
    "@,$",
    "$,@",
    "7,@,$,25,2.2",
    "@ 7",
    "7\t@\t7",
    "\"@\";\"$\";",
    "@:1:$",
    "Puzzle #1: @ # seen 2024-03-09",
    "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08 @ ED=10.1/1.2/1.2",
    r#"{"id":1700000000123,"puzzle":"@","solution":"$"},"#,
    r#"<game created="2024-03-09T10:30:00" data="@"/>"#,
    "https://example.org/play?@&level=3",
    "| 1 | `@` | easy |",
];

#[test]
fn every_list_with_every_blank_and_line_end() {
    for (list, blank) in LISTS.iter().flat_map(|list| BLANKS.map(|blank| (list, blank))) {
        for end in ["\n", "\r\n", "\r"] {
            let line = |puzzle: &str| list.replace('@', &puzzle.replace('.', blank)).replace('$', SOLVED);
            let lines = ["Set 1", "-----", "2", "id,data", &line(A), "", &line(B)];
            assert_reads(&lines.join(end), &[A, B]);
        }
    }
}

#[test]
fn a_damaged_puzzle_in_any_list_is_one_malformed() {
    for (list, blank) in LISTS.iter().flat_map(|list| BLANKS.map(|blank| (list, blank))) {
        let line = |puzzle: &str| list.replace('@', &puzzle.replace('.', blank)).replace('$', SOLVED) + "\n";
        let cuts = [12, 17, 27, 40, 79, 80].map(|length| B[..length].to_owned());
        let typos =
            ["O", " ", "~", "é", "\x07", "11", ""].map(|typo| format!("{}{typo}{}", &B[..40], &B[41..]));
        for damaged in cuts.iter().chain(&typos).chain([&B.repeat(2), &"4.3E+78".replace('.', ",")]) {
            assert_reads(
                &[line(A), line(damaged), line(damaged), line(B)].concat(),
                &[A, MALFORMED, MALFORMED, B],
            );
        }
    }
}

#[test]
fn a_solution_is_never_taken_for_its_lost_puzzle() {
    for lost in ["", "N/A", "53007", "5", "53..7"] {
        assert_reads(&format!("1,{A},{SOLVED}\n2,{lost},{SOLVED}\n3,{B},\n"), &[A, MALFORMED, B]);
    }
    for lost in ["", "\"\"", "53..7", "0600100000", &A[1..]] {
        assert_reads(&format!("{lost},{SOLVED}"), &[MALFORMED]);
    }
    assert_reads(&format!("{{\"puzzle\":null,\"solution\":\"{SOLVED}\"}}"), &[MALFORMED]);
    assert_reads(&format!("1,{A},easy\n2,,easy\n"), &[A, MALFORMED]);
    assert_reads(&format!("{{\n \"puzzle\": \"{A}\",\n \"solution\": \"{SOLVED}\"\n}}\n"), &[A]);
}

#[test]
fn a_line_that_ends_before_its_puzzle_keeps_its_place() {
    let url = "https://example.org/play?s=";
    for length in 1..=url.len() {
        assert_reads(&format!("{url}{A}\n{}\n{url}{B}\n", &url[..length]), &[A, MALFORMED, B]);
    }
}

#[test]
fn an_empty_heading_never_makes_up_for_a_lost_row() {
    let table = |cells: &str| {
        let row = |row: &str| format!("| {} |\n", join(row, 1, " | ").replace('.', " "));
        row(".........") + &"|---".repeat(9) + "|\n" + &rows(cells).lines().map(row).collect::<String>()
    };
    assert_reads(&table(HOLLOW), &[HOLLOW]);
    assert_reads(&table(&HOLLOW[..72]), &[MALFORMED]);
}

#[test]
fn a_complete_grid_is_a_puzzle() {
    for list in LISTS {
        assert_reads(&list.replace(['@', '$'], SOLVED), &[SOLVED]);
    }
}

#[test]
fn cells_with_separators() {
    for (width, separator) in
        [(1, " "), (1, ","), (1, ", "), (1, "\t"), (1, "|"), (3, " "), (9, "/"), (9, "\",\"")]
    {
        for list in ["@", "[@]", "7: @", "id 12 = @ (easy)"] {
            let line = |puzzle: &str| list.replace('@', &join(puzzle, width, separator)) + "\n";
            assert_reads(&[line(A), line(&A[..80]), line(B)].concat(), &[A, MALFORMED, B]);
        }
    }
    assert_reads(&join(A, 1, ",").replace('.', ""), &[A]);
    assert_reads(&format!("7,{},3", join(A, 1, " ")), &[A]);
}

#[test]
fn a_sheet_with_a_column_for_each_cell() {
    let row = |puzzle: &str| join(&puzzle.replace('.', "0"), 1, ",") + "\n";
    let (empty, dashes) = (",".repeat(80) + "\n", row(&"-".repeat(81)));
    let mut names: Vec<_> = (0..81).map(|cell| (format!("c{cell}"), &A[cell..=cell])).collect();
    let header =
        |names: &[(String, &str)]| names.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(",") + "\n";
    for header in [String::new(), header(&names)] {
        let wide = row(B).replace('6', "６");
        assert_reads(&["Report", &empty, &empty, &header, &dashes, &row(A), &empty, &wide].concat(), &[A, B]);
    }
    names.sort();
    assert_reads(&(header(&names) + &row(&names.iter().map(|(_, cell)| *cell).collect::<String>())), &[A]);

    // An empty row is the empty grid if it stands alone, or where blanks are written so.
    let blank = ".".repeat(81);
    assert_reads(&empty, &[&blank]);
    assert_reads(&(row(A).replace('0', "") + &empty), &[A, &blank]);
}

#[test]
fn another_field_never_makes_up_for_missing_cells() {
    let spaced = join(&A[..80], 1, " ");
    for line in [
        format!("{} 7", &A[..80]),
        format!("{},2.2", &A[..78]),
        format!("{spaced}\t7"),
        format!("7,{spaced}"),
    ] {
        assert_reads(&line, &[MALFORMED]);
    }
}

#[test]
fn nested_arrays() {
    let array = |rows: &str| {
        format!("[[{}]]", rows.lines().map(|row| join(row, 1, ",")).collect::<Vec<_>>().join("],["))
    };
    for blank in ["0", "\".\"", "\"\"", "null"] {
        assert_reads(&array(&rows(A)).replace('.', blank), &[A]);
        assert_reads(&array(&rows(A)).replace('.', blank).replace("],", "],\n"), &[A]);
        assert_reads(&array(&rows(A).replacen("\n6", "6\n", 1)).replace('.', blank), &[MALFORMED]);
    }
    assert_reads(&format!("board = {}", array(&rows(A)).replace("],", "]\n,")), &[A]);
    assert_reads(
        &format!(
            r#"{{"id":1,"grid":{},"answer":{}}}"#,
            array(&rows(A)).replace('.', "0"),
            array(&rows(SOLVED))
        ),
        &[A],
    );
    assert_reads(&format!("[{},{}]", array(&rows(A)), array(&rows(B))), &[A, B]);
}

#[test]
fn a_grid_with_one_cell_a_line_is_one_record() {
    for blank in BLANKS.into_iter().chain(["", "null", "None"]) {
        for puzzle in [A, HOLLOW] {
            let column = |cell: &str, row: &str| {
                let write_cell = |mark: char| cell.replace('@', &mark.to_string().replace('.', blank));
                let write_row =
                    |text: &str| row.replace('@', &text.chars().map(write_cell).collect::<String>());
                rows(puzzle).lines().map(write_row).collect::<String>()
            };
            let cases = [
                (column("@\n", "@"), MALFORMED),
                (column("<cell>@</cell>\n", "@"), MALFORMED),
                (column("<td>@</td>", "<tr>@</tr>\n"), MALFORMED),
                (column("  '@',\n", "[\n@],\n"), puzzle),
                (format!("[\n{}]\n", column("  \"@\",\n", " [\n@ ],\n")), puzzle),
            ];
            for (column, expected) in cases.into_iter().take(if puzzle == A { 5 } else { 1 }) {
                assert_reads(&format!("{B}\n{column}{B}\n"), &[B, expected, B]);
                assert_reads(&[rows(B), column, rows(B)].concat(), &[B, expected, B]);
            }
        }
    }
}

#[test]
fn every_puzzle_on_a_line_is_a_record() {
    assert_reads(&format!("{A} {SOLVED} {B}"), &[A, B]);
    assert_reads(&format!("[\"{A}\", \"{SOLVED}\", \"{B}\"]"), &[A, SOLVED, B]);
    assert_reads(&format!("{A} {}", &B[..40]), &[A, MALFORMED]);
    assert_reads(&format!("{A}\u{feff}{B}"), &[A, B]);
}

/// How a row is written, and what goes above the grid, between bands, between rows and below.
type GridStyle = (fn(&str) -> String, [&'static str; 4]);

const GRIDS: [GridStyle; 11] = [
    (str::to_owned, ["", "", "", "\n"]),
    (str::to_owned, ["Grid 01\n", "", "", ""]),
    (str::to_owned, ["# one more\n", "", "", ""]),
    (|row| join(row, 3, " "), ["", "\n", "", "\n"]),
    (|row| join(row, 1, " "), ["2024-03-09\n", "", "\n", "\n\n"]),
    (|row| join(row, 3, "|"), ["--- 7 ---\n", "---+---+---\n", "", "\n"]),
    (|row| format!("║ {} ║", join(row, 1, " │ ")), ["╔═══╗\n", "╠═══╣\n", "╟───╢\n", "╚═══╝\n"]),
    (
        |row| format!(": {} :", join(&join(row, 1, " "), 6, ": ")),
        [".-----.-----.\n", ":----- -----:\n", "", "'-----'\n"],
    ),
    (|row| format!("  [{}],", join(row, 1, ", ")), ["[\n", "", "", "]\n"]),
    (|row| format!("\"{}\"", join(row, 1, "\";\"")), ["Puzzle 1;;;;;;;;\n", "", "", ""]),
    (|row| format!("A | {} # note 1", join(row, 1, " ")), ["", "", "", "\n"]),
];

fn draw(rows: &str, blank: &str, (write, [above, bands, between, below]): GridStyle) -> String {
    let mut text = above.to_owned();
    for (index, row) in rows.lines().enumerate() {
        if index > 0 {
            text += if index % 3 == 0 && !bands.is_empty() { bands } else { between };
        }
        // A lost row leaves the rules where they were.
        if !row.is_empty() {
            text += &(write(&row.replace('.', blank)) + "\n");
        }
    }
    text + below
}

#[test]
fn every_grid_with_every_blank() {
    for (style, blank) in GRIDS.into_iter().flat_map(|style| BLANKS.map(|blank| (style, blank))) {
        let puzzles = [A, HOLLOW, SOLVED, B];
        assert_reads(&puzzles.map(|puzzle| draw(&rows(puzzle), blank, style)).concat(), &puzzles);
    }
}

#[test]
fn a_damaged_row_in_any_grid_is_one_malformed() {
    for (style, blank) in GRIDS.into_iter().flat_map(|style| [".", "0", "-"].map(|blank| (style, blank))) {
        for (index, row) in rows(B).lines().enumerate() {
            for damaged in [&row[..8], &format!("{row}."), &format!("{}O{}", &row[..4], &row[5..]), ""] {
                // Without its row, a grid of single rows or of one block has to be tested apart.
                if damaged.is_empty() && (style.1[1].is_empty() || !style.1[2].is_empty()) {
                    continue;
                }
                let mut lines: Vec<_> = rows(B).lines().map(str::to_owned).collect();
                lines[index] = damaged.to_owned();
                let text = [rows(A), lines.join("\n") + "\n", rows(A)].map(|rows| draw(&rows, blank, style));
                assert_reads(&text.concat(), &[A, MALFORMED, A]);
            }
        }
    }
}

#[test]
fn a_grid_that_is_cut_short_is_not_joined_to_the_next() {
    // Where bands and grids are parted alike, a grid cut between bands cannot be told.
    for style in GRIDS.into_iter().filter(|style| style.1 != ["", "\n", "", "\n"]) {
        for kept in 1..9 {
            let text = [rows(A), rows(&B[..9 * kept]), rows(A)].map(|rows| draw(&rows, ".", style));
            assert_reads(&text.concat(), &[A, MALFORMED, A]);
        }
    }
}

#[test]
fn in_a_file_a_row_too_many_or_too_few_shifts_no_grid() {
    let read = |parts: &[&str]| read(&rows(&parts.concat()));
    assert_eq!(read(&[&A[..45], &A[36..]]), [MALFORMED]);
    assert_eq!(read(&[&A[..72], B]), [MALFORMED, B]);
    assert_eq!(read(&[SOLVED, &B[..72]]), [SOLVED, MALFORMED]);
    assert_eq!(read(&[B, &SOLVED[9..], A, SOLVED]), [B, MALFORMED, A, SOLVED]);
}

#[test]
fn headings_underlines_and_empty_rows_around_grids() {
    let empty = ",,,,,,,,\n";
    assert_reads(&sheet(HOLLOW), &[HOLLOW]);
    assert_reads(&empty.repeat(9), &[&".".repeat(81)]);
    assert_reads(&[empty, &sheet(A), empty, &sheet(B), empty, empty].concat(), &[A, B]);
    assert_reads(&format!("0,1,2,3,4,5,6,7,8\n{}", sheet(A)), &[A]);
    assert_reads(&format!("A,B,C,D,E,F,G,H,I\n{}", sheet(A).replace("5", "5.0")), &[A]);
    for five in ["5E+00", "5.000000000000000000e+00"] {
        assert_reads(&sheet(A).replace("5", five), &[A]);
    }
    assert_reads(&format!("1 2 3 4 5 6 7 8 9\n-----------------\n{}", rows(A)), &[A]);
    for blank in [".", "-"] {
        assert_reads(&format!("Puzzle 01\n---------\n{}", rows(A).replace('.', blank)), &[A]);
    }
    for puzzle in [A, SOLVED] {
        assert_reads(
            &draw(&rows(puzzle), ".", (str::to_owned, ["---------\n", "---------\n", "", "---------\n"])),
            &[puzzle],
        );
    }
    assert_reads(&rows(A).replacen('\n', "\n# a note\n", 5), &[A]);
    assert_reads(&format!("1\n{}2.\n{}", rows(A), rows(B)), &[A, B]);
}

#[test]
fn a_word_in_a_sheet_is_one_malformed_that_quotes_it() {
    for word in ["NaN", "five", "VALUE"] {
        let text = [sheet(B), sheet(A).replacen("9,8", &format!("9,{word}"), 1), sheet(B)].concat();
        assert_reads(&text, &[B, MALFORMED, B]);
        assert!(faults(&text)[0].contains(word), "{word}");
    }
}

#[test]
fn a_grid_of_another_size_is_one_malformed() {
    let sixteen = "1 . 3 . | . 6 . 8 | . . 11 . | 13 . . 16\n".repeat(4);
    let small = ["1..4\n.41.\n2..3\n.32.\n", "1004\n0410\n2003\n0320\n", "1,,,4\n,4,1,\n2,,,3\n,3,2,\n"];
    for other in small.into_iter().chain([&*[&*sixteen; 4].join("\n"), &"1.3A.G..".repeat(32)]) {
        let text = format!("{}\n{other}\n\n{}", rows(A), rows(B));
        assert_reads(&text, &[A, MALFORMED, B]);
        assert!(faults(&text)[0].contains("9x9"), "{other}");
    }
}

/// Pieces of real layouts and of rubbish, spliced and mutated.
fn jumble(rng: &mut Rng) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..rng.usize(..8) {
        let piece = match rng.u8(..6) {
            4 => format!("[[{}]]\n", join(&join(A, 1, ","), 18, "],[").replace(",]", "]")),
            0 => LISTS[rng.usize(..LISTS.len())].replace('@', A).replace('$', SOLVED) + "\n",
            1 => draw(&rows(HOLLOW), BLANKS[rng.usize(..7)], GRIDS[rng.usize(..GRIDS.len())]),
            2 => sheet(HOLLOW),
            3 => rows(A),
            _ => format!("{A}\n{B}\n"),
        };
        let piece = piece.replace('\n', ["\n", "\r\n", "\r"][rng.usize(..3)]);
        let length = if rng.bool() { piece.len() } else { rng.usize(..piece.len()) };
        bytes.extend(&piece.as_bytes()[..length]);
    }
    for _ in 0..rng.usize(..6) {
        let likely = rng.choice(b"\n\r,#[]{}\" .1-\x1b?").copied();
        bytes.insert(rng.usize(..=bytes.len()), likely.filter(|_| rng.bool()).unwrap_or_else(|| rng.u8(..)));
    }
    bytes
}

#[test]
fn results_do_not_depend_on_where_reads_and_batches_are_cut() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let mut bytes = jumble(&mut rng);
        match rng.u8(..8) {
            0 => bytes.iter_mut().for_each(|byte| *byte = rng.u8(1..)),
            1 => {
                bytes = format!("\u{feff}{}", String::from_utf8_lossy(&bytes))
                    .encode_utf16()
                    .flat_map(u16::to_be_bytes)
                    .collect()
            }
            _ => {}
        }
        let needs = Needs {
            originals: rng.bool(),
            companion: if rng.bool() { Companion::Graded } else { Companion::None },
            ..Needs::default()
        };
        let whole = parse(&bytes, Writer::File, needs.clone(), usize::MAX, 1000);
        let cut = parse(&bytes, PIPE, needs, [7, 30, 100][rng.usize(..3)], rng.usize(1..4));
        let [whole, cut] = [whole, cut].map(|records| format!("{records:?}"));
        assert_eq!(whole, cut, "{:?}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_pipe_that_falls_silent_after_every_line_reads_as_a_file_does() {
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/inputs");
    let files = [data.to_owned(), format!("{data}/wild")].map(|folder| std::fs::read_dir(folder).unwrap());
    for path in files.into_iter().flatten().map(|file| file.unwrap().path()).filter(|path| path.is_file()) {
        let bytes = std::fs::read(&path).unwrap();
        let [file, pipe] = [Writer::File, Writer::Pipe(std::time::Duration::ZERO)].map(|writer| {
            let records = parse(&bytes, writer, Needs::default(), 1, 100).into_iter();
            Vec::from_iter(records.filter(|(record, _)| record.is_answered()).map(|(_, puzzle)| puzzle))
        });
        assert_eq!(pipe, file, "{}", path.display());
    }
}

/// A reader that keeps the text of lines takes no shortcut.
#[test]
fn shortcuts_change_no_result() {
    let mut rng = Rng::with_seed(3);
    let (dashes, spaced) = ("-".repeat(81), join(B, 1, " "));
    let pieces =
        [A, A, B, SOLVED, &dashes, &spaced, &A[..26], &A[..27], &B[..80], "123456789", "7", "id", "é"];
    for _ in 0..3000 {
        let mut text = format!("1,{A},{SOLVED}\n");
        for _ in 0..rng.usize(1..12) {
            text += pieces[rng.usize(..pieces.len())];
            text += [",", ",", " ", " # ", "\n", "\n", "\n#", "\x1b[1m", "?", ""][rng.usize(..10)];
        }
        let bytes = [text.into_bytes(), jumble(&mut rng)].concat();
        let [quick, thorough] = [false, true].map(|originals| {
            let mut records =
                parse(&bytes, Writer::File, Needs { originals, ..Needs::default() }, usize::MAX, 1000);
            records.retain_mut(|(record, _)| {
                record.original = None;
                !matches!(record.content, Content::Header)
            });
            format!("{records:?}")
        });
        assert_eq!(quick, thorough, "{:?}", String::from_utf8_lossy(&bytes));
    }
}
