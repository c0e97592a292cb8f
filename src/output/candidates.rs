//! Pencil marks as the forums post them: nine rows of nine groups of digits, in a frame.

use super::prose::COLUMNS;
use crate::grid::{Cell, PencilMarks};

/// The spaces between two cells, and those between a cell and the frame. The first that fits is used.
const SPACINGS: [(&str, &str); 3] = [("  ", " "), (" ", " "), (" ", "")];

/// A cell's candidates run together, or `.` if it has none.
pub fn group(marks: &PencilMarks, cell: Cell) -> String {
    let digits: String =
        (1..=9).filter(|&digit| marks.allows(cell, digit)).map(|digit| char::from(b'0' + digit)).collect();
    if digits.is_empty() { ".".to_owned() } else { digits }
}

/// Thirteen lines, the last with no line end. A column is as wide as its widest cell.
pub fn framed(marks: &PencilMarks) -> String {
    let groups: Vec<String> = Cell::all().map(|cell| group(marks, cell)).collect();
    let widths: [usize; 9] =
        std::array::from_fn(|column| groups[column..].iter().step_by(9).map(String::len).fold(1, usize::max));
    let digits: usize = widths.iter().sum();
    let fits = |(gap, pad): &(&str, &str)| digits + 6 * gap.len() + 6 * pad.len() + 4 <= COLUMNS;
    let (gap, pad) = SPACINGS.into_iter().find(fits).unwrap_or(SPACINGS[1]);
    let line = |row: usize| {
        let field = |column: usize| format!("{:1$}", groups[9 * row + column], widths[column]);
        let stacks = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(field).join(gap));
        format!("|{pad}{}{pad}|\n", stacks.join(&format!("{pad}|{pad}")))
    };
    let rule = line(0).replace(|symbol| !"|\n".contains(symbol), "-").replace('|', "+");
    let bands = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(line).concat());
    format!("{rule}{}{}", bands.join(&rule), rule.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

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
