//! Pencil marks as the forums post them: nine rows of nine groups of digits, in a frame.

use std::array;
use std::sync::LazyLock;

use super::prose::COLUMNS;
use crate::grid::{Cell, PencilMarks};
use crate::lanes::ones;

/// The spaces between two cells, and those between a cell and the frame. The first that fits is used.
const SPACINGS: [(usize, usize); 3] = [(2, 1), (1, 1), (1, 0)];

/// For each set of candidates, its digits or else `.`, and spaces after them.
static GROUPS: LazyLock<[[u8; 9]; 512]> = LazyLock::new(|| {
    array::from_fn(|set| {
        let mut group = *b".        ";
        group.iter_mut().zip(ones(set as u64)).for_each(|(place, digit)| *place = b'1' + digit as u8);
        group
    })
});

/// A cell's candidates run together, or `.` if it has none.
pub fn group(marks: &PencilMarks, cell: Cell) -> String {
    GROUPS[usize::from(marks.0[cell.0])].trim_ascii_end().escape_ascii().to_string()
}

/// Thirteen lines, the last with no line end. A column is as wide as its widest cell.
pub fn framed(marks: &PencilMarks) -> String {
    let (rows, _) = marks.0.as_chunks::<9>();
    let widths: [usize; 9] =
        array::from_fn(|column| rows.iter().map(|row| row[column].count_ones()).fold(1, u32::max) as usize);
    let digits: usize = widths.iter().sum();
    let fits = |(gap, pad): &(usize, usize)| digits + 6 * gap + 6 * pad + 4 <= COLUMNS;
    let (gap, pad) = SPACINGS.into_iter().find(fits).unwrap_or(SPACINGS[1]);
    // Where each column starts in a line, and where the four bars stand.
    let mut starts = [0; 9];
    let mut bars = [0; 4];
    for column in 0..9 {
        let is_first = column % 3 == 0;
        starts[column] =
            if is_first { bars[column / 3] + 1 + pad } else { starts[column - 1] + widths[column - 1] + gap };
        bars[column / 3 + 1] = starts[column] + widths[column] + pad;
    }
    let length = bars[3] + "|\n".len();
    // A group is copied with its spaces, which may reach past the line's end until they are overwritten.
    let mut text = vec![0; 13 * length];
    for line in 0..13 {
        let is_rule = line % 4 == 0;
        let text = &mut text[line * length..];
        text[..length].fill(if is_rule { b'-' } else { b' ' });
        if !is_rule {
            for (start, set) in starts.into_iter().zip(rows[line - line / 4 - 1]) {
                text[start..start + 9].copy_from_slice(&GROUPS[usize::from(set)]);
            }
        }
        bars.iter().for_each(|&bar| text[bar] = if is_rule { b'+' } else { b'|' });
        text[length - 1] = b'\n';
    }
    text.pop();
    String::from_utf8(text).expect("it is ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    #[test]
    fn each_blank_gets_the_digits_that_its_units_lack() {
        for line in include_str!("../../puzzles/sample.txt").lines().skip(1).take(50) {
            let grid = Grid::from_text(line.as_bytes().first_chunk().unwrap());
            assert_eq!(grid.candidates(), crate::logic::Position::new(&grid).pencil_marks());
        }
    }

    #[test]
    fn the_spaces_shrink_to_keep_the_grid_within_a_terminal() {
        let first_row = |candidates: u32| {
            let mut marks = PencilMarks([(1 << candidates) - 1; 81]);
            marks.0[1] = 0;
            (3..81).step_by(9).for_each(|cell| marks.0[cell] = 1);
            framed(&marks).lines().nth(1).unwrap().to_owned()
        };
        assert_eq!(first_row(2), "| 12  .   12 | 1  12  12 | 12  12  12 |");
        assert_eq!([7, 8].map(|candidates| first_row(candidates).len()), [79, 75]);
    }
}
