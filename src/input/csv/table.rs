//! The columns of a table, and the fields of its rows.

use std::collections::HashSet;

use super::DELIMITERS;
use crate::grid::{CELLS, Grid};
use crate::input::block::{Block, Source};
use crate::input::characters::{bare, count, has, is_cell, is_separator, is_void};
use crate::input::fault::Fault;
use crate::input::field::Field;
use crate::input::pose::{Poser, puzzles};
use crate::input::record::{Needs, Original, Shape};
use crate::input::roles::Role;
use crate::input::stream::Line;
use crate::input::text::sheet;

/// Cuts rows into fields.
#[derive(Default)]
pub struct Splitter {
    /// A parser takes long to build, so it is kept, with its delimiter.
    parser: Option<(u8, csv_core::Reader)>,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    fn split<'a>(&'a mut self, row: &'a [u8], delimiter: u8) -> Vec<&'a [u8]> {
        let mut start = 0;
        // With no quotes there is nothing to parse, and a search is several times as fast.
        if !has(row, |byte| byte == b'"') {
            let mut fields = Vec::with_capacity(8);
            for end in memchr::memchr_iter(delimiter, row) {
                fields.push(&row[std::mem::replace(&mut start, end + 1)..end]);
            }
            fields.push(&row[start..]);
            return fields;
        }
        self.parser.take_if(|(known, _)| *known != delimiter);
        let (_, parser) = self
            .parser
            .get_or_insert_with(|| (delimiter, csv_core::ReaderBuilder::new().delimiter(delimiter).build()));
        self.unquoted.resize(row.len() + 1, 0);
        self.ends.resize(count(row, |byte| byte == delimiter) + 2, 0);
        parser.reset();
        let (_, _, bytes, fields) = parser.read_record(row, &mut self.unquoted, &mut self.ends);
        let (_, _, _, last) = parser.read_record(&[], &mut self.unquoted[bytes..], &mut self.ends[fields..]);
        self.ends[..fields + last]
            .iter()
            .map(|&end| &self.unquoted[std::mem::replace(&mut start, end)..end])
            .collect()
    }
}

struct Column {
    name: String,
    role: Role,
    /// The index of its field, or those of its 81 fields in reading order.
    places: Vec<usize>,
    /// The first row had a grid here.
    is_expected: bool,
}

pub struct Table {
    pub delimiter: u8,
    pub width: usize,
    columns: Vec<Column>,
    header: Option<Source>,
    /// Its first line has a field that is named for a role, or a name for each cell.
    pub is_surely_header: bool,
}

impl Table {
    pub fn nameless(delimiter: u8, width: usize) -> Self {
        let column = |place| Column {
            name: String::new(),
            role: Role::Unnamed,
            places: vec![place],
            is_expected: false,
        };
        Self {
            delimiter,
            width,
            columns: (0..width).map(column).collect(),
            header: None,
            is_surely_header: false,
        }
    }

    /// The table that a line would head, unless it has a grid or is mostly empty.
    pub fn under(line: &[u8], needs: &Needs) -> Option<Self> {
        let has_names = has(line, |byte| byte.is_ascii_alphabetic()) || line.len() > 2 * CELLS + 9;
        let width = |delimiter: &u8| Splitter::default().split(line, *delimiter).len();
        let delimiters =
            DELIMITERS.into_iter().rev().filter(|delimiter| has_names && line.contains(delimiter));
        let delimiter = delimiters.max_by_key(width).or(has_names.then_some(b','))?;
        let mut splitter = Splitter::default();
        let names: Vec<&[u8]> = splitter.split(line, delimiter).into_iter().map(bare).collect();
        let is_padded = 2 * names.iter().filter(|name| name.is_empty()).count() > names.len();
        if is_padded || names.iter().any(|name| count(name, is_cell) >= CELLS / 3) {
            return None;
        }
        // 81 names that differ only in their numbers, such as `c0` to `c80`, are one column.
        let names_cells = names.len() >= CELLS && names.iter().collect::<HashSet<_>>().len() >= CELLS;
        let stem = |name: &[u8]| name.iter().copied().filter(u8::is_ascii_alphabetic).collect::<Vec<_>>();
        let number = |&place: &usize| {
            str::from_utf8(names[place])
                .ok()?
                .trim_matches(|mark: char| !mark.is_ascii_digit())
                .parse::<u32>()
                .ok()
        };
        let is_alike =
            |&a: &usize, &b: &usize| names_cells && !names[a].is_empty() && stem(names[a]) == stem(names[b]);
        let mut columns = Vec::new();
        for alike in Vec::from_iter(0..names.len()).chunk_by(is_alike) {
            for places in alike.chunks(if alike.len().is_multiple_of(CELLS) { CELLS } else { 1 }) {
                let name = if let [place] = places { names[*place].to_vec() } else { stem(names[places[0]]) };
                let (role, mut places) = (Role::named(&name, needs), places.to_vec());
                places.sort_by_key(number);
                columns.push(Column {
                    name: String::from_utf8_lossy(&name).into(),
                    role,
                    is_expected: places.len() > 1,
                    places,
                });
            }
        }
        let is_role =
            |column: &Column| column.role.is_puzzle() || column.role.is_answer() && needs.has_attempts();
        let is_surely_header = names_cells || names.len() > 1 && columns.iter().any(is_role);
        Some(Self { delimiter, width: names.len(), columns, header: None, is_surely_header })
    }

    pub fn at(self, header: Line) -> Self {
        Self { header: Some(header.into()), ..self }
    }

    pub fn has_header(&self, line: &[u8]) -> bool {
        self.header.as_ref().is_some_and(|header| header.text == line)
    }

    /// Whether its header says where the grids are.
    pub fn names_grids(&self) -> bool {
        self.is_surely_header
            && self.columns.iter().any(|column| column.role != Role::Unnamed || column.places.len() > 1)
    }

    pub fn expects_grids(&self) -> bool {
        self.names_grids() || self.columns.iter().any(|column| column.is_expected)
    }

    pub fn starts_with_grid(&self) -> bool {
        self.columns[0].is_expected || self.columns[0].role.promises_grid()
    }

    /// Whether a field of this row is a puzzle and nothing else.
    pub fn has_bare_puzzle(&self, row: &[u8], needs: &Needs) -> bool {
        let is_bare = |text: &&[u8]| {
            matches!(count(text, is_cell), CELLS | 729)
                && !has(text, |byte| !is_cell(byte) && !is_separator(byte))
        };
        let mut fields = Vec::new();
        for text in Splitter::default().split(row, self.delimiter).into_iter().filter(is_bare) {
            Field::missing(0, "", Role::Unnamed).read(text, needs, &mut fields);
        }
        fields.iter().any(Field::is_open)
    }

    /// Whether this row has a whole grid where the puzzle belongs.
    pub fn has_puzzle(&self, row: &[u8], needs: &Needs) -> bool {
        let mut splitter = Splitter::default();
        let texts = splitter.split(row, self.delimiter);
        let fields = self.fields(&texts, 0, needs);
        let is_whole = |field: &Field| field.is_open() || field.reading.is_ok() && texts.len() >= self.width;
        puzzles(&fields, needs).first().map_or(fields.iter().any(is_whole), |&index| is_whole(&fields[index]))
    }

    /// Where no name says so, the first row shows which columns hold grids. Returns whether the line
    /// above is a header, and not a row that has lost its puzzle.
    pub fn learn(&mut self, row: &[u8], needs: &Needs) -> bool {
        if self.columns.iter().any(|column| column.role.is_surely_puzzle() || column.places.len() > 1) {
            return true;
        }
        let mut splitter = Splitter::default();
        let texts = splitter.split(row, self.delimiter);
        for (column, text) in self.columns.iter_mut().zip(&texts) {
            let mut fields = Vec::new();
            Field::missing(0, "", Role::Unnamed).read(text, needs, &mut fields);
            column.is_expected = fields.iter().any(|field| field.reading.is_ok());
        }
        // The place after a puzzle is that of its solution.
        if let [.., last, _] = self.columns.as_slice()
            && last.is_expected
            && row.split_last().is_some_and(|(&end, rest)| {
                end == self.delimiter && rest.last().is_some_and(|&cell| is_cell(cell))
            })
        {
            self.columns[self.width - 1].is_expected = true;
        }
        self.columns.iter().find(|column| column.is_expected).is_none_or(|column| !column.name.is_empty())
    }

    pub fn header_block(&self, is_header: bool, needs: &Needs) -> Option<Block> {
        let header = self.header.as_ref()?;
        match is_header {
            true => needs.originals.then(|| Block::header(header.line, self.original(header, self.width))),
            false => Some(Block::Row(header.as_line().into())),
        }
    }

    pub fn original(&self, row: &Source, fields: usize) -> Box<Original> {
        row.original(Shape::Fields { delimiter: self.delimiter, missing: self.width.saturating_sub(fields) })
    }

    fn fields<'a>(&'a self, texts: &[&[u8]], line: u64, needs: &Needs) -> Vec<Field<'a>> {
        let mut fields = Vec::with_capacity(3);
        let is_settled =
            !needs.has_attempts() && self.columns.iter().any(|column| column.role.is_surely_puzzle());
        for column in self.columns.iter().filter(|column| !is_settled || column.role.is_puzzle()) {
            let (field, before) = (Field::missing(line, &column.name, column.role), fields.len());
            let text = |&place: &usize| texts.get(place).copied().unwrap_or_default();
            if let [place] = &column.places[..] {
                field.read(text(place), needs, &mut fields);
                if column.is_expected && fields.len() == before && column.role == Role::Unnamed {
                    Field { role: Role::Remains, ..field }.read(text(place), needs, &mut fields);
                }
            } else {
                let (cells, fault) = sheet::cells(column.places.iter().map(text));
                let is_there = column.places.iter().all(|&place| place < texts.len()) && !is_void(&cells);
                let grid = cells.first_chunk().map(Grid::from_text).filter(|_| is_there);
                fields.push(field.with(fault.map_or(grid.map(Into::into).ok_or(Fault::MissingField), Err)));
            }
        }
        fields
    }

    /// Every row makes a record.
    pub fn pose(&self, row: &Source, splitter: &mut Splitter, poser: &mut Poser) {
        let texts = splitter.split(&row.text, self.delimiter);
        let mut fields = self.fields(&texts, row.line, poser.needs);
        if fields.iter().all(|field| field.reading.is_err() && field.role.is_answer())
            && (fields.is_empty() || !poser.needs.has_attempts())
        {
            fields = vec![Field::missing(row.line, "", Role::Unnamed)];
        }
        poser.pose(&fields, poser.needs.originals.then(|| self.original(row, texts.len())));
    }
}
