//! The symmetries of Sudoku, which change how a puzzle looks but not how many solutions it has.

use fastrand::Rng;

/// Shuffles the bands, stacks, rows, columns and digits of 81 cells, and may transpose them.
pub fn disguised(puzzle: &str, rng: &mut Rng) -> String {
    let mut digits = *b"123456789";
    rng.shuffle(&mut digits);
    let (rows, columns) = (line_order(rng), line_order(rng));
    let (down, across) = if rng.bool() { (9, 1) } else { (1, 9) };
    let cell = |index: usize| match puzzle.as_bytes()[down * rows[index / 9] + across * columns[index % 9]] {
        given @ b'1'..=b'9' => char::from(digits[usize::from(given - b'1')]),
        _ => '.',
    };
    (0..81).map(cell).collect()
}

fn line_order(rng: &mut Rng) -> Vec<usize> {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    rng.shuffle(&mut bands);
    bands.iter_mut().for_each(|band| rng.shuffle(band));
    bands.concat()
}
