//! The text of each fault and notice, with an input that causes it.

use super::*;

#[track_caller]
fn assert_says(text: &str, expected: &str) {
    assert_eq!(faults(text), [expected], "{text}");
}

#[test]
fn faults_of_a_line() {
    assert_says(&A[..80], "1: 80 cells, expected 81");
    assert_says(&format!("{A}\n5\n{B}"), "2: 1 cell, expected 81");
    assert_says(&"1...".repeat(64), "1: 256 cells, expected 81; only 9x9 grids are supported");
    assert_says(&A.replace('.', "o"), "1: 'o' in cell 3 is neither a digit nor a blank");
    assert_says(
        &format!("{} {}", &A[..40], &A[40..]),
        "1: the cells are in uneven groups, so some may belong to another field",
    );
    assert_says(
        &"1.3.5.9.7".repeat(81),
        "1: 729 cells are pencil marks, but the 9 of r1c1 stands in the place of another digit",
    );
    assert_says(
        "5.3007E+80",
        "1: a spreadsheet turned the puzzle into a number and lost its digits; store the column as text",
    );
    assert_says(&format!("{A}\nunsolvable"), "2: the status 'unsolvable' stands where a puzzle should be");
    assert_says(&format!("# {A}\u{fffd}{B}"), "1: the line has a character that cannot be decoded");
    assert_says(
        "53..\x1b[D7....",
        "1: the line has the escape code of a key, such as an arrow; correct with Backspace",
    );
}

#[test]
fn faults_of_a_grid() {
    assert_says(&rows(A).replacen("195.", "195", 1), "2: 8 cells in a row, expected 9");
    assert_says(&rows(&A[..72]), "1: the grid has 8 rows, expected 9");
    assert_says("1..4\n.41.\n2..3\n.32.\n", "1: rows of 4 cells; only 9x9 grids are supported");
    assert_says(&join(A, 1, "\n"), "9: a column of numbers, not the rows of a 9x9 grid");
    assert_says(&sheet(A).replacen('6', "six", 1), "2: \"six\" is neither a digit nor a blank");
    assert_says(&sheet(A).replacen('6', "#DIV/0!", 1), "2: \"#DIV/0\" is neither a digit nor a blank");
    let tagged: String = A.chars().map(|cell| format!("<td>{cell}</td>")).collect();
    assert_says(
        &join(&tagged, 90, "\n"),
        "5: each cell has a tag or a key of its own; give the grid as rows or as one line",
    );
    let unclear = faults(&(rows(&A[..45]) + "\n" + &rows(&A[..36])));
    assert_eq!(unclear, ["1: these rows may belong to two grids"]);
}

#[test]
fn faults_of_a_named_field() {
    assert_says("{\"puzzle\":null}", "1: the puzzle field is missing or damaged");
    assert_says("id,puzzle\n1,to come", "2: text stands where a grid should be");
    assert_says("{\"id\":1,\"puz", "1: invalid JSON at column 12: EOF while parsing a string");
}

#[test]
fn notices_of_a_file() {
    assert_says("", "0: warning: no puzzles: the input is empty");
    assert_says(
        "Dear reader,",
        "0: no puzzle found; expected a 9x9 grid, as one line of 81 cells or as nine rows",
    );
    assert_says("PK\x03\x04\0\0", "1: binary data, not text; the rest of the file is skipped");
    assert_says(
        &[A, SOLVED, A, SOLVED].join("\n"),
        "2: warning: this full grid completes the puzzle before it, and is answered too; \
         put such a grid on the puzzle's line or under 'Solution:'",
    );
}
