//! A file of JSON. A record is each of its lines, or in a document each element of a list of puzzles.

mod contents;
mod flatten;
mod scan;
mod tables;
pub mod values;

use memchr::memchr_iter;

use super::arrays::array_grid;
use super::cells::is_blank;
use super::fault::{Fault, Notice};
use super::fields::Field;
use super::names::Name;
use super::reader::Reader;
use super::record::{Original, RecordKind};
use super::skipped;
use super::stream::Stream;
use super::text::lines::{Line, classify};
use contents::{Contents, SHORT_VALUE, can_stream, contents, has_own_grid};
use flatten::fields_of;
pub use flatten::fields_of_line;
pub use scan::readable;
use scan::{Broken, Cursor, LONGEST_VALUE, broken_end, value_end};
use tables::TableRows;
use values::{MOST_PARTS, string};

/// Whether JSON starts on the next line. Source code has brackets too, and is text.
pub fn starts(reader: &mut Reader, is_under_title: bool) -> bool {
    let stream = &mut reader.stream;
    let start = stream.pass(0, b" \t");
    if !matches!(stream.byte(start), Some(b'{' | b'[')) {
        return false;
    }
    let end = match value_end(stream, start, SHORT_VALUE) {
        Ok(end) => end,
        Err(broken) => {
            return broken.fault == Fault::TooLong || is_meant_as_json(&stream.unread()[start..=broken.at]);
        }
    };
    let rest = stream.pass(end, b" ,");
    let ends_line = matches!(stream.byte(rest), None | Some(b'\r' | b'\n' | b'['));
    let value = readable(&stream.unread()[start..end]);
    if value.starts_with('{') {
        true
    } else if array_grid(&value).is_some() {
        // Text reads an array with a row a line, and one that has a label or a comment.
        let line_ends = memchr_iter(b'\n', value.as_bytes()).count();
        line_ends > 11 || line_ends == 0 && ends_line && !is_under_title
    } else if value.bytes().all(|byte| b"[], ".contains(&byte)) {
        // An empty list is the first of some lines of arrays, if such a line follows.
        let next = stream.pass(rest, b"\r\n");
        next > rest && !is_under_title && stream.byte(next) == Some(b'[')
    } else {
        let fields = fields_of(&value, Name::default(), &reader.records.options.columns);
        ends_line && fields.iter().any(|field| field.grid().is_some())
    }
}

/// Whether a text that breaks at its last byte is JSON all the same. Code breaks at a single quote, a
/// comment, `True`, `False`, or a closer after a spare comma. A list of objects may end in such a comma.
fn is_meant_as_json(text: &[u8]) -> bool {
    let is_code = match text {
        [.., b'\'' | b'#' | b'/' | b'(' | b'T' | b'F'] => true,
        [before @ .., b']'] if before.trim_ascii_end().ends_with(b"},") => false,
        [before @ .., b']' | b'}'] => before.trim_ascii_end().ends_with(b","),
        _ => false,
    };
    match (text[0], text[1..].trim_ascii_start()) {
        (b'{', [b'"', ..]) | (b'[', [b'{', ..]) => !is_code,
        (b'[', [b'"', rest @ ..]) => !is_code && rest.get(81) == Some(&b'"'),
        _ => false,
    }
}

/// Reads the rest of the file.
pub fn read(reader: &mut Reader) -> Result<(), Notice> {
    let mut json = JsonReader { reader, has_lines: false, has_puzzles: false };
    while json.reader.start_line()? {
        if !(json.has_lines && read_usual_line(json.reader)?) {
            json.read_line()?;
        }
    }
    Ok(())
}

/// Reads a line that has arrived and is one record, with no search for its end. Returns whether it was so.
fn read_usual_line(Reader { stream, records }: &mut Reader) -> Result<bool, Notice> {
    let Some(line) = stream.arrived_line().filter(|line| line.starts_with(b"{")) else { return Ok(false) };
    let value = readable(line);
    let columns = &records.options.columns;
    let is_usual = |fields: &Vec<Field>| fields.len() < MOST_PARTS && has_own_grid(fields, columns);
    let Some(fields) = fields_of_line(&value, columns).filter(is_usual) else { return Ok(false) };
    records.add(stream.line, &fields, records.options.keeps_text.then(|| Original::object(line.to_vec())))?;
    drop(fields);
    stream.take_lines(line.len(), 1);
    Ok(true)
}

/// Whether the object at the start of a line has a member of this name.
pub fn has_key(line: &[u8], name: &str) -> bool {
    let object = &line[..memchr::memrchr(b'}', line).map_or(0, |brace| brace + 1)];
    memchr::memmem::find(object, name.as_bytes()).is_some()
        && values::members(&readable(object)).is_some_and(|members| values::get(&members, name).is_some())
}

struct JsonReader<'a, 'b> {
    reader: &'a mut Reader<'b>,
    /// A value at the top has been a record, so a broken one is a broken record.
    has_lines: bool,
    /// A grid has come that is no answer, so an answer in a list of its own is stray.
    has_puzzles: bool,
}

/// What a value stands in.
#[derive(PartialEq)]
enum Parent {
    /// The value has its lines to itself.
    File,
    List,
    /// With the value's key as that is written, unless the key only counts the members.
    Object(Option<String>),
}

/// Why a value is not read to its end.
enum Interruption {
    Broken(Broken),
    Stop(Notice),
}

impl From<Broken> for Interruption {
    fn from(broken: Broken) -> Self {
        Self::Broken(broken)
    }
}

impl From<Notice> for Interruption {
    fn from(notice: Notice) -> Self {
        Self::Stop(notice)
    }
}

impl JsonReader<'_, '_> {
    /// Reads the value that starts on this line. Only a comment or punctuation is no record.
    fn read_line(&mut self) -> Result<(), Notice> {
        let stream = &mut self.reader.stream;
        let start = stream.pass(0, b" \t,]}");
        if !matches!(stream.byte(start), Some(b'{' | b'[' | b'"')) {
            let Some(line) = stream.line_at(0) else { return Ok(()) };
            let text = stream.text(start..line.end);
            if text.starts_with("# ") || matches!(classify(&text), Line::Gap) {
                stream.take_lines(line.next, 1);
                return Ok(());
            }
            return self.reader.reject(line.next, Fault::OtherFormat("not JSON"));
        }
        match self.read_value(start, &Name::default(), &Parent::File) {
            Ok(_) => Ok(()),
            Err(Interruption::Stop(notice)) => Err(notice),
            Err(Interruption::Broken(broken)) => self.reject(broken),
        }
    }

    /// One malformed record takes the line of a broken value. If the value goes on, it takes its indented
    /// lines too.
    fn reject(&mut self, broken: Broken) -> Result<(), Notice> {
        let stream = &mut self.reader.stream;
        let start = stream.pass(0, b" \t");
        let (first, indent) = stream.place(start);
        let goes_on = stream.place(broken.at).0 > first;
        let mut end = 0;
        while let Some(line) = stream.line_at(end) {
            end = line.next;
            let depth = if goes_on { stream.pass(end, b" \t") - end } else { break };
            if depth < indent || depth == indent && !matches!(stream.byte(end + depth), Some(b'}' | b']')) {
                break;
            }
        }
        self.reader.reject(end, broken.fault)
    }

    /// Reads and takes the value at `start`, and returns what it held.
    fn read_value(&mut self, start: usize, name: &Name, parent: &Parent) -> Result<Contents, Interruption> {
        let Reader { stream, records } = &mut *self.reader;
        let options = records.options;
        let end = match value_end(stream, start, SHORT_VALUE) {
            Ok(end) => end,
            Err(broken) if broken.fault == Fault::TooDeep => return Err(broken.into()),
            Err(broken) if self.has_lines && broken.fault != Fault::TooLong => return Err(broken.into()),
            Err(_) if can_stream(stream, start, options, 0) => return self.read_members(start, name),
            Err(_) => value_end(stream, start, LONGEST_VALUE)?,
        };
        let next = if *parent == Parent::File { end_of_line(stream, end) } else { end };
        let value = readable(&stream.unread()[start..end]);
        let fields = fields_of(&value, name.borrowed(), &options.columns);
        let contents = contents(&value, &fields, options);
        if matches!(contents, Contents::Records | Contents::Table) {
            drop(fields);
            drop(value);
            return match (contents == Contents::Table).then(|| TableRows::of(stream, start)).flatten() {
                Some(rows) => self.read_rows(rows, end),
                None => self.read_members(start, name),
            };
        }
        let line = stream.line;
        let original = options.keeps_text.then(|| original(&stream.unread()[..next], parent));
        let lacks_puzzle =
            |field: &Field| field.name.is_puzzle() && (field.counts() || is_blank(&field.text()));
        // A string or an array that is one grid has no field to choose.
        let is_bare = !value.starts_with('{') && fields.len() == 1 && fields[0].path.is_none();
        if contents == Contents::NoGrid
            && matches!(parent, Parent::Object(_))
            && (is_bare || !fields.iter().any(lacks_puzzle))
        {
            // The member only stands beside the records, as an author or a version does.
            if let Some(fault) = skipped::fault_in(&value) {
                records.reject(line, fault, original);
            } else if options.keeps_all && !is_schema(name, &value) {
                return Err(Notice::OtherMember(name.describe()).into());
            }
        } else if fields.len() == MOST_PARTS {
            records.reject(line, Fault::TooLong, original);
        } else if !is_bare {
            records.add(line, &fields, original)?;
        } else if name.is_answer() && self.has_puzzles {
            records.reject(line, Fault::StrayAnswer, original);
        } else if name.text.is_empty() || name.is_chosen() || options.columns.puzzle.is_none() {
            records.add_alone(line, &fields, original)?;
        }
        self.has_puzzles |= contents == Contents::OneRecord && !name.is_answer();
        self.has_lines |= contents == Contents::OneRecord && *parent == Parent::File;
        drop(fields);
        drop(value);
        stream.take(next);
        Ok(contents)
    }

    /// Reads the elements or members of the value at `start` one by one, and holds only one at a time.
    fn read_members(&mut self, start: usize, name: &Name) -> Result<Contents, Interruption> {
        let options = self.reader.records.options;
        let mut cursor = Cursor::new(&self.reader.stream, start);
        let mut has_list = false;
        for index in 0.. {
            let stream = &mut self.reader.stream;
            let key = cursor.next_key(stream)?.map(|key| stream.text(key).into_owned());
            stream.take(std::mem::take(&mut cursor.at));
            self.reader.records.advance(stream.position);
            let Some(key) = key else { break };
            if !cursor.is_in_object {
                self.read_element(name)?;
                continue;
            }
            let text = string(&key);
            let name = Name::new(&*text).or_chosen(options.columns.role(&text, &text));
            if has_list && options.keeps_all {
                return Err(Notice::OtherMember(name.describe()).into());
            }
            has_list = self.read_value(0, &name, &Parent::Object(id(&key, index)))? == Contents::Records;
        }
        Ok(Contents::Records)
    }

    /// A broken element costs the others nothing, if its brackets or a comma tell where it ends.
    fn read_element(&mut self, name: &Name) -> Result<(), Interruption> {
        let outcome = self.read_value(0, name, &Parent::List);
        let Err(Interruption::Broken(broken)) = outcome else { return outcome.map(drop) };
        match broken_end(&mut self.reader.stream) {
            Some(end) => Ok(self.reader.reject(end, broken.fault)?),
            None => Err(broken.into()),
        }
    }

    /// Reads a table that ends at `end`.
    fn read_rows(&mut self, mut rows: TableRows, end: usize) -> Result<Contents, Interruption> {
        let Reader { stream, records } = &mut *self.reader;
        for index in 0.. {
            let Some((key, row)) = rows.next(stream) else { break };
            let parent = Parent::Object(id(&stream.text(key), index));
            let original = records.options.keeps_text.then(|| original(&row, &parent));
            let row = readable(&row);
            let fields = fields_of(&row, Name::default(), &records.options.columns);
            records.add(stream.line, &fields, original)?;
        }
        stream.take(end);
        Ok(Contents::Records)
    }
}

/// Whether a member only describes the columns of a table, as pandas writes it.
fn is_schema(name: &Name, value: &str) -> bool {
    name.text == "schema" && has_key(value.as_bytes(), "fields")
}

/// The key of a record in its document, if that is more than its position.
fn id(key: &str, index: usize) -> Option<String> {
    (!key.is_empty() && key.trim_matches('"').parse() != Ok(index)).then(|| key.to_owned())
}

/// The end of the line on which a value ends, unless more than punctuation follows the value.
fn end_of_line(stream: &mut Stream, end: usize) -> usize {
    let rest = stream.pass(end, b" \t,");
    match stream.byte(rest) {
        Some(b'\r' | b'\n') => stream.line_at(rest).map_or(rest, |line| line.next),
        _ => rest,
    }
}

/// A record as it is printed. In a document, a string of cells becomes a line, and a key becomes a member.
fn original(bytes: &[u8], parent: &Parent) -> Original {
    let text = match (parent, bytes) {
        (Parent::File, _) => bytes.to_vec(),
        (Parent::Object(Some(id)), [b'{', rest @ ..]) => [b"{\"index\":", id.as_bytes(), b",", rest].concat(),
        (_, [b'"', cells @ .., b'"']) if !cells.is_empty() && !cells.contains(&b'\\') => cells.to_vec(),
        (_, [b'"', ..]) => [b"{\"puzzle\":", bytes, b"}"].concat(),
        _ => bytes.to_vec(),
    };
    let is_part = *parent != Parent::File;
    let written = text.trim_ascii_end();
    let original = if written.trim_ascii_start().starts_with(b"{") {
        Original::object(text)
    } else {
        let kind = if written.contains(&b'\n') && !is_part { RecordKind::Lines } else { RecordKind::TAB };
        Original::new(written.len(), text, kind)
    };
    Original { is_part, ..original }
}
