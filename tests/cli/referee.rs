//! A grid checker and a plain backtracker that share nothing with the program.

/// Whether `grid` is complete, obeys the rules, and keeps the givens of `puzzle`.
pub fn solves(grid: &str, puzzle: &str) -> bool {
    let has_all_digits = |place: &dyn Fn(usize) -> usize| {
        let mut digits: Vec<u8> = (0..9).map(|i| grid.as_bytes()[place(i)]).collect();
        digits.sort_unstable();
        digits == b"123456789"
    };
    grid.len() == 81
        && puzzle.chars().zip(grid.chars()).all(|(given, digit)| given == '.' || given == digit)
        && (0..9).all(|n| {
            has_all_digits(&|i| 9 * n + i)
                && has_all_digits(&|i| 9 * i + n)
                && has_all_digits(&|i| n / 3 * 27 + n % 3 * 3 + i / 3 * 9 + i % 3)
        })
}

/// The status word, and the smallest `limit` solutions in ascending order.
pub fn judge(puzzle: &str, limit: usize) -> (&'static str, Vec<String>) {
    let mut cells = puzzle.as_bytes().to_vec();
    if (0..81).any(|cell| cells[cell] != b'.' && !fits(&cells, cell)) {
        return ("conflict", Vec::new());
    }
    let mut solutions = Vec::new();
    fill(&mut cells, limit, &mut solutions);
    (["unsolvable", "unique", "multiple"][solutions.len().min(2)], solutions)
}

fn fits(cells: &[u8], cell: usize) -> bool {
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    let peers = (0..9).flat_map(|i| [cell / 9 * 9 + i, 9 * i + cell % 9, corner + i / 3 * 9 + i % 3]);
    peers.filter(|&peer| peer != cell).all(|peer| cells[peer] != cells[cell])
}

fn fill(cells: &mut [u8], limit: usize, solutions: &mut Vec<String>) {
    let Some(cell) = cells.iter().position(|&cell| cell == b'.') else {
        return solutions.push(String::from_utf8_lossy(cells).into_owned());
    };
    for digit in b'1'..=b'9' {
        cells[cell] = digit;
        if solutions.len() < limit && fits(cells, cell) {
            fill(cells, limit, solutions);
        }
    }
    cells[cell] = b'.';
}
