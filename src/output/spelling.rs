//! Finds the cells of a grid in a user's own text, so that a disguised copy can take their places.

use std::ops::Range;

use crate::grid::{CELLS, Cell, PencilMarks};
use crate::input::{Original, Reading, is_blank};
use crate::tools::disguise::Disguise;

/// A stretch of text that may be a cell, and its digits as a set.
type Slot = (Range<usize>, u16);

/// The 81 places of each grid in a record.
pub struct Spelling(Vec<Vec<Slot>>);

impl Spelling {
    pub fn of(original: &Original) -> Result<Self, String> {
        // An escaped line break parts cells as a real one does.
        let mut text = original.text.clone();
        for at in memchr::memmem::find_iter(&original.text, b"\\n") {
            text[at..at + 2].copy_from_slice(b" \n");
        }
        let mut all = Vec::new();
        for (place, grid) in &original.grids {
            let grid = grid.as_ref().map_err(|fault| format!("in the solution or the attempt, {fault}"))?;
            let mut place = place.start..place.end.min(text.len());
            if let [b'"', .., b'"'] = text[place.clone()] {
                place = place.start + 1..place.end - 1;
            }
            let found = ways_to_cut(&text, place)
                .map(|slots| occurrences(&slots, grid))
                .find(|found| !found.is_empty());
            all.extend(
                found.ok_or("a grid cannot be rewritten as it is spelled; write it as one line of cells")?,
            );
        }
        all.sort_by_key(|slots| slots[0].0.start);
        all.dedup_by(|later, earlier| later[0].0.start < earlier[CELLS - 1].0.end);
        Ok(Self(all))
    }

    /// Each cell moves with its spelling, and has its digits renamed.
    pub fn write(&self, text: &[u8], disguise: &Disguise, out: &mut Vec<u8>) {
        let mut done = 0;
        for slots in &self.0 {
            for ((place, _), (source, digits)) in
                slots.iter().zip(Cell::all().map(|cell| &slots[disguise.source(cell).0]))
            {
                out.extend_from_slice(&text[done..place.start]);
                done = place.end;
                let is_given = |byte: &u8| *digits != 0 && matches!(byte, b'1'..=b'9');
                let rename =
                    |byte: &u8| if is_given(byte) { b'0' + disguise.digit(byte - b'0') } else { *byte };
                let mut cell: Vec<u8> = text[source.clone()].iter().map(rename).collect();
                // Pencil marks stay in order, and in a line of 729 each stays in its own place.
                match cell.iter().find(|byte| !is_given(byte)) {
                    Some(&blank) if cell.len() == 9 => {
                        cell = (b'1'..=b'9')
                            .map(|digit| if cell.contains(&digit) { digit } else { blank })
                            .collect();
                    }
                    Some(_) => {}
                    None => cell.sort_unstable(),
                }
                out.extend(cell);
            }
        }
        out.extend_from_slice(&text[done..]);
    }
}

/// A cell may be a character, with one kind of blank; or a word; or a field.
fn ways_to_cut(text: &[u8], place: Range<usize>) -> impl Iterator<Item = Vec<Slot>> {
    let start = place.start;
    let text = &text[place];
    let breaks: [&[u8]; 3] = [b" \t\n,;:&|[]{}()", b"|\n", b",;\t\n"];
    let characters = b".0-_*xX?".iter().map(|&blank| characters(text, blank));
    let ways = characters.chain(breaks.into_iter().map(|breaks| pieces(text, breaks)));
    let slot = move |cell: Range<usize>| (start + cell.start..start + cell.end, digits(&text[cell]));
    ways.map(move |cells| cells.into_iter().map(slot).collect())
}

/// The plus of a placed digit moves with it.
fn characters(text: &[u8], blank: u8) -> Vec<Range<usize>> {
    let places = (0..text.len()).filter(|&at| text[at] == blank || matches!(text[at], b'1'..=b'9'));
    places.map(|at| at - usize::from(text[..at].ends_with(b"+"))..at + 1).collect()
}

/// A piece of 729 characters is pencil marks, with nine for each cell. Bars have no empty cell between them.
fn pieces(text: &[u8], breaks: &[u8]) -> Vec<Range<usize>> {
    let mut cells = Vec::new();
    let mut at = 0;
    for piece in text.split(|byte| breaks.contains(byte)) {
        let cell = piece.strip_suffix(b"\r").unwrap_or(piece);
        let is_cell = digits(cell) != 0 || is_blank(&String::from_utf8_lossy(cell));
        if cell.len() == 9 * CELLS {
            cells.extend((0..CELLS).map(|index| at + 9 * index..at + 9 * index + 9));
        } else if is_cell && (!cell.is_empty() || !breaks.contains(&b'|')) {
            cells.push(at..at + cell.len());
        }
        at += piece.len() + 1;
    }
    cells
}

fn digits(cell: &[u8]) -> u16 {
    let digits = cell.iter().filter(|byte| matches!(byte, b'1'..=b'9') && !cell.starts_with(b"-1"));
    digits.fold(0, |set, byte| set | 1 << (byte - b'1'))
}

/// The slots of every spelling of a grid: nine rows of nine, with at most a row's number between two.
fn occurrences(slots: &[Slot], grid: &Reading) -> Vec<Vec<Slot>> {
    let wanted = grid.marks.as_deref().copied().unwrap_or_else(|| PencilMarks::of(&grid.grid));
    let fits = |((_, digits), &wanted): (&Slot, &u16)| {
        *digits == wanted || *digits == 0 && wanted == PencilMarks::ALL_DIGITS
    };
    let starting = |mut at: usize| {
        let mut found = Vec::new();
        for row in wanted.0.chunks(9) {
            let row_at = |at: usize| slots.get(at..at + 9).filter(|nine| nine.iter().zip(row).all(fits));
            at += usize::from(!found.is_empty() && row_at(at).is_none() && slots.get(at)?.1 != 0);
            found.extend_from_slice(row_at(at)?);
            at += 9;
        }
        Some(found)
    };
    (0..slots.len()).filter_map(starting).collect()
}
