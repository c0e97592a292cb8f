//! Where a table starts and ends among the lines of a file.

use memchr::{memchr_iter, memchr2};

use super::Reader;
use crate::input::cells::is_cell;
use crate::input::lines::{Line, classify};
use crate::input::record::Format;
use crate::input::stream::LineSpan;
use crate::input::tables::{DELIMITERS, Header, Splitter};

pub struct OpenTable {
    header: Header,
    /// The index of its splitter.
    splitter: usize,
    /// A line without the delimiter has come. Only a grid among as many fields as the header's resumes it.
    is_interrupted: bool,
}

impl Reader<'_, '_> {
    pub(super) fn is_in_table(&self) -> bool {
        self.table.as_ref().is_some_and(|table| !table.is_interrupted)
    }

    /// Starts a table, if the line is a header. With `--from csv` a table may do without one.
    pub(super) fn read_header(&mut self, line: LineSpan) -> bool {
        let bytes = &self.stream.unread()[..line.end];
        let is_cells = |nine: &[u8]| nine.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.');
        if self.table.is_some() && bytes.windows(9).any(is_cells) {
            return false;
        }
        let is_forced = self.options.format == Format::Csv && self.table.is_none();
        let has_letters = bytes.iter().fold(false, |any, byte| any | byte.is_ascii_alphabetic());
        if !has_letters && !is_forced {
            return false;
        }
        let is_used = |delimiter: &u8| bytes.contains(delimiter);
        for delimiter in DELIMITERS.into_iter().filter(is_used).collect::<Vec<_>>() {
            let known = self.splitters.iter().position(|splitter| splitter.delimiter == delimiter);
            let splitter = known.unwrap_or(self.splitters.len());
            if known.is_none() {
                self.splitters.push(Splitter::new(delimiter));
            }
            if has_letters && self.read_header_with(splitter, line) {
                return true;
            } else if is_forced && self.table.is_none() {
                self.table =
                    Some(OpenTable { header: Header::new(&[], None), splitter, is_interrupted: false });
            }
        }
        false
    }

    fn read_header_with(&mut self, splitter: usize, line: LineSpan) -> bool {
        let Ok(last) = self.splitters[splitter].parse(&mut self.stream, line, line.next + 200) else {
            return false;
        };
        let names = self.splitters[splitter].values();
        if !Header::may_be(&names)
            || self.is_in_table() && names.iter().any(|name| name.parse::<f64>().is_ok())
        {
            return false;
        }
        let header = Header::new(&names, self.options.column.as_deref());
        // The row of a grid is answered without a look at the next line.
        let is_row =
            || matches!(classify(&self.stream.text(0..line.end)), Line::Row(row) if row.tokens.len() == 9);
        let has_cut_puzzle = || names.iter().any(|name| name.len() >= 8 && name.chars().all(is_cell));
        if !header.names_role() && (self.is_in_table() || has_cut_puzzle() || is_row()) {
            return false;
        }
        let original = self.splitters[splitter].original(&self.stream.unread()[..last.next], names.len());
        self.answer_if_awaited(last.next);
        let start = self.stream.pass(last.next, b"\r\n");
        let Some(below) = self.stream.line_at(start) else { return false };
        self.splitters[splitter].split(&mut self.stream, below);
        if !header.stands_above(&self.stream.text(start..below.end), &self.splitters[splitter].values()) {
            return false;
        }
        self.end_text();
        self.sequence.add_header(self.stream.line, original);
        self.text.skipped_lines += 1;
        self.text.has_content = true;
        self.stream.take(last.next);
        self.table = Some(OpenTable { header, splitter, is_interrupted: false });
        true
    }

    /// Reads a row, if the line is in a table.
    pub(super) fn read_row(&mut self, line: LineSpan) -> bool {
        let Some(table) = &mut self.table else { return false };
        let bytes = &self.stream.unread()[..line.end];
        let names = &table.header.names;
        let delimiter = self.splitters[table.splitter].delimiter;
        let has_grid = || matches!(classify(&self.stream.text(0..line.end)), Line::Grids(_));
        let is_row = if table.is_interrupted {
            memchr_iter(delimiter, bytes).count() + 1 >= names.len().max(2) && has_grid()
        } else {
            // A row that is only its puzzle has no delimiter.
            let starts_with_puzzle = names.first().is_some_and(|name| name.is_puzzle());
            memchr2(delimiter, b'"', bytes).is_some() || starts_with_puzzle && has_grid()
        };
        if !is_row {
            table.is_interrupted |= !bytes.trim_ascii().is_empty();
            return false;
        }
        table.is_interrupted = false;
        self.end_text();
        let Some(OpenTable { header, splitter, .. }) = &self.table else { return false };
        let splitter = &mut self.splitters[*splitter];
        let last = splitter.split(&mut self.stream, line);
        let values = splitter.values();
        if values.iter().any(|value| !value.trim_ascii_start().is_empty()) {
            let row = &self.stream.unread()[..last.next];
            let original = self.options.keeps_text.then(|| splitter.original(row, header.names.len()));
            let mut fields = header.fields(&values, splitter, self.options.wants_fields());
            self.sequence.add_fields(self.stream.line, &mut fields, original);
        }
        if last.next == line.next {
            self.stream.take_lines(last.next, 1);
        } else {
            self.stream.take(last.next);
        }
        true
    }
}
