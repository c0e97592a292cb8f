//! Finds the cells of a grid in a user's own text, so that a disguised copy can take their places.

use std::ops::Range;

use crate::grid::disguise::Disguise;
use crate::grid::{CELLS, Cell, Grid, PencilMarks};
use crate::input::{Original, Reading, is_blank};

/// A stretch of text that may be a cell, and its digits as a set.
type Slot = (Range<usize>, u16);

/// Where the grids of a record stand in its text, in order.
pub struct Spelling(Vec<Occurrence>);

enum Occurrence {
    /// The start of 81 characters, their grid and their blank.
    Solid(usize, Grid, u8),
    /// The place of each cell.
    Spread(Vec<Slot>),
}

impl Occurrence {
    fn place(&self) -> Range<usize> {
        match self {
            Self::Solid(start, ..) => *start..start + CELLS,
            Self::Spread(slots) => slots[0].0.start..slots[CELLS - 1].0.end,
        }
    }
}

impl Spelling {
    /// Fails unless each grid is found as often as the record holds it.
    pub fn of(original: &Original) -> Result<Self, String> {
        let mut all = Vec::with_capacity(original.grids.len());
        for (index, parsed) in original.grids.iter().enumerate() {
            let reading = parsed.as_ref().map_err(|fault| format!("in another of its grids, {fault}"))?;
            if original.grids[..index].contains(parsed) {
                continue;
            }
            let count = original.grids.iter().filter(|other| *other == parsed).count();
            let mut found = solid_occurrences(&original.text, reading);
            if found.len() < count {
                found.extend(spread_occurrences(&original.text, reading));
                without_overlaps(&mut found);
            }
            if found.len() < count {
                return Err(
                    "a grid cannot be rewritten as it is spelled; write it as one line of cells".into()
                );
            }
            all.append(&mut found);
        }
        without_overlaps(&mut all);
        Ok(Self(all))
    }

    pub fn write(&self, text: &[u8], disguise: &Disguise, out: &mut Vec<u8>) {
        let mut done = 0;
        for occurrence in &self.0 {
            out.extend_from_slice(&text[done..occurrence.place().start]);
            match occurrence {
                Occurrence::Solid(_, grid, blank) => out.extend(spelled(&disguise.grid(grid), *blank)),
                Occurrence::Spread(slots) => write_spread(slots, text, disguise, out),
            }
            done = occurrence.place().end;
        }
        out.extend_from_slice(&text[done..]);
    }
}

fn without_overlaps(occurrences: &mut Vec<Occurrence>) {
    occurrences.sort_by_key(|occurrence| occurrence.place().start);
    occurrences.dedup_by(|later, earlier| later.place().start < earlier.place().end);
}

fn spelled(grid: &Grid, blank: u8) -> [u8; CELLS] {
    grid.0.map(|digit| if digit == 0 { blank } else { b'0' + digit })
}

/// Words of 81 characters are tried in turn, since most grids are written so.
fn solid_occurrences(text: &[u8], reading: &Reading) -> Vec<Occurrence> {
    let mut found = Vec::new();
    let is_in_word = |byte: &u8| byte.is_ascii_digit() | (*byte == b'.');
    let first_blank = reading.grid.0.iter().position(|&digit| digit == 0).unwrap_or(0);
    let mut start = 0;
    while let Some(cells) = text.get(start..start + CELLS).filter(|_| reading.marks.is_none()) {
        if !cells.iter().fold(true, |all, byte| all & is_in_word(byte)) {
            start += cells.iter().rposition(|byte| !is_in_word(byte)).unwrap_or(0) + 1;
            continue;
        }
        let blank = if cells[first_blank] == b'0' { b'0' } else { b'.' };
        if cells == spelled(&reading.grid, blank) {
            found.push(Occurrence::Solid(start, reading.grid, blank));
        }
        start += CELLS;
    }
    found
}

fn spread_occurrences(text: &[u8], reading: &Reading) -> Vec<Occurrence> {
    // An escaped line break parts cells as a real one does.
    let mut unescaped = text.to_vec();
    for at in memchr::memmem::find_iter(text, b"\\n") {
        unescaped[at..at + 2].copy_from_slice(b" \n");
    }
    ways_to_cut(&unescaped).flat_map(|slots| occurrences(&slots, reading)).map(Occurrence::Spread).collect()
}

/// Each cell moves with its spelling, and has its digits renamed.
fn write_spread(slots: &[Slot], text: &[u8], disguise: &Disguise, out: &mut Vec<u8>) {
    let mut done = slots[0].0.start;
    for ((place, _), cell) in slots.iter().zip(Cell::all()) {
        let (source, digits) = &slots[disguise.source(cell).0];
        out.extend_from_slice(&text[done..place.start]);
        done = place.end;
        let is_given = |byte: &u8| *digits != 0 && matches!(byte, b'1'..=b'9');
        let rename = |byte: &u8| if is_given(byte) { b'0' + disguise.digit(byte - b'0') } else { *byte };
        let start = out.len();
        out.extend(text[source.clone()].iter().map(rename));
        // Pencil marks stay in order, and in a line of 729 each stays in its own place.
        let cell = &mut out[start..];
        match cell.iter().find(|byte| !is_given(byte)) {
            Some(&blank) if cell.len() == 9 => {
                let digits = b"123456789".map(|digit| if cell.contains(&digit) { digit } else { blank });
                cell.copy_from_slice(&digits);
            }
            Some(_) => {}
            None => cell.sort_unstable(),
        }
    }
}

/// A cell may be a character, with one kind of blank; or a word; or a field.
fn ways_to_cut(text: &[u8]) -> impl Iterator<Item = Vec<Slot>> {
    let breaks: [&[u8]; 4] = [b" \t\n,;:&|[]{}()", b" \t\n,;:&|[]{}()\"", b"|\n", b",;\t\n"];
    let blanks = b".0-_*xX?".iter().filter(|&blank| *blank == b'.' || text.contains(blank));
    let characters = blanks.map(|&blank| characters(text, blank));
    let ways = characters.chain(breaks.into_iter().map(|breaks| pieces(text, breaks)));
    let slot = move |cell: Range<usize>| (cell.clone(), digits(&text[cell]));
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
        // A cell never takes a key or the end of its field with it.
        let is_whole =
            !cell.contains(&b':') && cell.starts_with(b"\"") == cell[cell.len().min(1)..].contains(&b'"');
        let is_cell = is_whole && (digits(cell) != 0 || is_blank(&String::from_utf8_lossy(cell)));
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
