//! The three forms of pencil marks.

use super::characters::{is_blank, is_given, solid_grid};
use super::fault::{Fault, printable};
use super::field::Position;
use crate::grid::pencil::PencilMarks;
use crate::grid::{CELLS, Cell};

/// The groups of digits in a row of a forum's grid, each as a set, if the line has nothing else.
/// Letters, brackets and a few signs beside a group are its author's notes.
pub fn groups(line: &[u8]) -> Option<Vec<u16>> {
    let is_note = |byte: u8| byte.is_ascii_alphabetic() || b"()[]{}<>*#^'\"".contains(&byte);
    let add = |set: u16, &byte: &u8| match byte {
        _ if is_note(byte) => Some(set),
        b'1'..=b'9' if set >> (byte - b'1') & 1 == 0 => Some(set | 1 << (byte - b'1')),
        _ => None,
    };
    let words = || line.split(|byte| b" \t|:!,;".contains(byte));
    let sets = words().map(|word| word.iter().try_fold(0, add)).filter(|&set| set != Some(0));
    let sets: Vec<u16> = sets.take(12).collect::<Option<_>>()?;
    // A solved grid on one line has all the digits in each group too, but in another order.
    let is_solved = sets.iter().all(|&set| set == PencilMarks::ALL_DIGITS) && !words().all(<[u8]>::is_sorted);
    let is_prose =
        words().filter(|word| word.len() > 3 && word.iter().all(u8::is_ascii_alphabetic)).count() > 2;
    (!is_solved && !is_prose).then_some(sets)
}

/// 729 characters, nine for each cell: its digits in their places, and blanks for the others.
pub fn from_line(text: &[u8]) -> Result<Position, Fault> {
    let mut marks = PencilMarks([0; CELLS]);
    for (index, &byte) in text.iter().enumerate().filter(|&(_, &byte)| !is_blank(byte)) {
        if usize::from(byte) != usize::from(b'1') + index % 9 {
            return Err(Fault::MisplacedMark { digit: byte.into(), cell: Cell(index / 9) });
        }
        marks.0[index / 9] |= 1 << (index % 9);
    }
    Ok(marks.into())
}

/// A line of HoDoKu's library with struck candidates: `:0000:x:GRID:715 747::` lacks the 7 in r1c5 and r4c7.
pub fn from_library_line(line: &[u8]) -> Option<Result<Position, Fault>> {
    let mut parts = line.trim_ascii().strip_prefix(b":")?.split(|&byte| byte == b':').skip(2);
    let grid = parts.next().filter(|cells| cells.len() == CELLS).and_then(solid_grid)?;
    let struck = parts.next().map(<[u8]>::trim_ascii).filter(|struck| !struck.is_empty())?;
    let mut marks = PencilMarks::of(&grid);
    for cell in Cell::all().filter(|cell| grid.0[cell.0] == 0) {
        let taken = (1..=9).filter(|&digit| grid.unit_with(digit, cell).is_some());
        marks.0[cell.0] &= !taken.fold(0, |set, digit| set | 1 << (digit - 1));
    }
    for word in struck.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        let Some([digit, row, column]) =
            <[u8; 3]>::try_from(word).ok().filter(|word| word.iter().all(|&byte| is_given(byte)))
        else {
            return Some(Err(Fault::NotStruck(printable(word, 20))));
        };
        marks.0[usize::from(9 * (row - b'1') + (column - b'1'))] &= !(1 << (digit - b'1'));
    }
    Some(Ok(Position { grid, marks: Some(marks.into()) }))
}
