//! A file of CSV. Each row under its header is a record, with or without a puzzle.

mod header;
mod splitter;

use super::cells::{has_words, solid_grid};
use super::fault::{Fault, Notice};
use super::fields::Field;
use super::names::Name;
use super::reader::Reader;
use super::record::InputFormat;
use super::skipped::belongs_to;
use super::stream::{LineSpan, Stream};
use super::text::lines::{Line, classify};
use header::Header;
use splitter::Splitter;

/// A header may stand above so many rows without a grid.
const LOOK_AHEAD: usize = 1000;

pub struct TableReader {
    header: Header,
    splitter: Splitter,
}

/// The table that starts on the next line, whose header is then taken. A table may do without a header if
/// the user has said that it is one.
pub fn starts(Reader { stream, records }: &mut Reader) -> Option<TableReader> {
    let options = records.options;
    let line = stream.line_at(0)?;
    let bytes = &stream.unread()[..line.end];
    let delimiters: Vec<u8> = b"\t;,".iter().copied().filter(|delimiter| bytes.contains(delimiter)).collect();
    let mut candidates = Vec::new();
    for &delimiter in &delimiters {
        let mut splitter = Splitter::new(delimiter);
        if let Ok(last) = splitter.parse(stream, line, line.next + 200)
            && let Some(header) = Header::of(&splitter.values(), &stream.text(0..line.end), options)
        {
            candidates.push((TableReader { header, splitter }, last));
        }
    }
    candidates.sort_by_key(|(table, _)| !table.header.names_role());
    for (mut table, last) in candidates {
        let original = table.splitter.original(&stream.unread()[..last.next], table.header.width());
        if table.has_rows_from(last.next, stream) {
            if options.keeps_text {
                records.batches.borrow_mut().header(stream.line, original);
            }
            records.count_skipped_line();
            stream.take(last.next);
            return Some(table);
        }
    }
    let is_forced = options.format == InputFormat::Csv || options.columns.has_number();
    let delimiter = *delimiters.first().filter(|_| is_forced)?;
    let mut table = TableReader { header: Header::numbered(options), splitter: Splitter::new(delimiter) };
    table.splitter.split(stream, line);
    table.header.fields(&table.splitter.values()).iter().any(|field| field.cells().is_some()).then_some(table)
}

impl TableReader {
    /// Whether the lines from `start` on are rows under the header, and not a grid under a title.
    fn has_rows_from(&mut self, mut start: usize, stream: &mut Stream) -> bool {
        let header = &self.header;
        for _ in 0..LOOK_AHEAD {
            start = stream.pass(start, b"\r\n");
            let Some(line) = stream.line_at(start) else { return false };
            start = self.splitter.split(stream, line).next;
            let values = self.splitter.values();
            let is_even = values.len() == header.width();
            let is_grid = |field: &Field| field.is_long() && field.grid().is_some();
            let is_whole = |field: &Field| {
                header.names_role() || !has_words(&field.text()) || field.text().contains('\n')
            };
            if header.has_cell_columns() {
                return values.len() > 1;
            } else if header.all_fields(&values).iter().any(|field| is_grid(field) && is_whole(field)) {
                return is_even || header.names_role() && (values.len() > 1 || header.starts_with_puzzle());
            } else if !header.names_role() && values.iter().any(|value| Name::new(&**value).promises_grid()) {
                // This line is the header, and the one above was a title.
                return false;
            }
            match classify(&stream.text(line.start..line.end)) {
                Line::Row(row) if row.tokens.len() >= 9 && (values.len() >= 9 || values.len() == 1) => {
                    return false;
                }
                _ if is_even && header.promises_grid() => return true,
                Line::Grids(_) => return is_even,
                _ if values.len() == 1 && !header.promises_grid() => return false,
                _ => {}
            }
        }
        header.names_role()
    }

    /// Reads the rest of the file.
    pub fn read(mut self, reader: &mut Reader) -> Result<(), Notice> {
        while reader.start_line()?
            && let Some(line) = reader.stream.line_at(0)
        {
            self.read_row(line, reader)?;
        }
        Ok(())
    }

    #[inline]
    fn read_row(&mut self, line: LineSpan, Reader { stream, records }: &mut Reader) -> Result<(), Notice> {
        let last = self.splitter.split(stream, line);
        let row = &stream.unread()[..last.next];
        let values = self.splitter.values();
        let is_numbered = row.get(1).is_some_and(u8::is_ascii_digit);
        let is_comment = (row.starts_with(b"#") && !is_numbered || row.starts_with(b"```"))
            && values.len() < self.header.width()
            && matches!(classify(&stream.text(0..line.end)), Line::Gap);
        if is_comment || self.header.is_repeated_by(&values) {
            records.count_skipped_line();
        } else if values.iter().any(|value| !value.trim_ascii_start().is_empty()) {
            let original =
                records.options.keeps_text.then(|| self.splitter.original(row, self.header.width()));
            let fault = if matches!(row, [b'[' | b'{', b'"', ..]) {
                Some(Fault::OtherFormat("JSON, unlike the lines above"))
            } else if last.next != line.next && self.has_swallowed_row(&stream.text(0..last.end)) {
                Some(Fault::Swallowed)
            } else {
                self.header.fault_of(&values)
            };
            let fields = self.header.fields(&values);
            match fault {
                Some(fault) => records.reject(stream.line, fault, original),
                None if memchr::memchr(0, row).is_some() && !fields.iter().any(Field::is_open) => {
                    return Err(Notice::Binary);
                }
                None => records.add(stream.line, &fields, original)?,
            }
        }
        if last.next == line.next {
            stream.take_lines(last.next, 1);
        } else {
            stream.take(last.next);
        }
        Ok(())
    }

    /// Whether a row of several lines has different puzzles in the same column of its first line and another.
    fn has_swallowed_row(&self, row: &str) -> bool {
        let puzzle_of = |(column, value): (usize, &str)| {
            let grid = solid_grid(value.trim_matches(['"', ' ']))?.grid;
            (!grid.is_complete()).then_some((column, grid))
        };
        let delimiter = char::from(self.splitter.delimiter);
        let mut puzzles = row.lines().map(|line| line.split(delimiter).enumerate().find_map(puzzle_of));
        let Some((first_column, first)) = puzzles.next().flatten() else { return false };
        puzzles.flatten().any(|(column, puzzle)| column == first_column && !belongs_to(&first, &puzzle))
    }
}
