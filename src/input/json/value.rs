//! The records in one JSON value.

use std::borrow::Cow;

use memchr::memmem;

use super::table::{self, Member, members, without_quotes};
use super::{Place, is_object, is_roomy};
use crate::grid::{CELLS, Grid};
use crate::input::block::Source;
use crate::input::characters::{count, has, is_cell, is_given, whole_cell};
use crate::input::fault::Fault;
use crate::input::field::Field;
use crate::input::pose::{Poser, follows, puzzles};
use crate::input::record::{Format, Needs, Original, Shape};
use crate::input::roles::Role;
use crate::input::stream::Line;
use crate::input::text::{self, FEWEST_GIVENS, words};

pub fn pose(source: &Source, place: Place, poser: &mut Poser) {
    let text = str::from_utf8(&source.text).map_or_else(|_| String::from_utf8_lossy(&source.text), Cow::from);
    let condensed = (!poser.needs.originals).then(|| condense(&text)).flatten();
    let mut pose = |text: &str| Parser::new(text, source.line, poser.needs).pose(text, place, source, poser);
    if condensed.is_some_and(|text| pose(&text).is_ok()) {
        return;
    }
    // Python writes `NaN` for a missing number.
    if let Err(error) = pose(&text).or_else(|error| pose(&text.replace("NaN", "0  ")).map_err(|_| error)) {
        pose_broken(source, place, &error, poser);
    }
}

/// A syntax error is one `malformed`. The puzzles of a list are read as text, and so is all of an array
/// that is only source code.
fn pose_broken(source: &Source, place: Place, error: &serde_json::Error, poser: &mut Poser) {
    let (text, line) = (&source.text[..], source.line + error.line().saturating_sub(1) as u64);
    let has_keys = super::keys(text).next().is_some() || is_object(text);
    let mut fields = text::read(text, poser.needs);
    fields.iter_mut().for_each(|field| field.line += source.line - 1);
    if has_keys {
        fields.retain(|field| field.is_open() && !field.role.is_answer());
        fields
            .dedup_by(|later, earlier| later.grid().zip(earlier.grid()).is_some_and(|(a, b)| follows(a, b)));
        // The only puzzle of an object is the damaged record itself.
        if fields.len() == 1 && text.trim_ascii_start().starts_with(b"{") {
            fields.clear();
        }
    }
    let is_told = fields.iter().any(|field| field.reading.is_err());
    if !is_told && (has_keys || fields.is_empty() || error.is_eof() || poser.needs.format == Format::Json) {
        let cause =
            error.to_string().rsplit_once(" at line ").map(|(cause, _)| cause.into()).unwrap_or_default();
        let column = error.column() + if line == source.line { place.column } else { 0 };
        let fault = Field::missing(line, "", Role::Unnamed).with(Err(Fault::Json { column, cause }));
        fields.insert(fields.partition_point(|field| field.line <= line), fault);
    }
    let mut original = (poser.needs.originals && fields.len() == 1 && !text.contains(&b'\n'))
        .then(|| source.original(Shape::of_line(text)));
    for field in fields {
        poser.pose(&[Field { role: field.role.max(place.label), ..field }], original.take());
    }
}

/// Whether a member is a record by itself, and no message of a chat. Unless `is_lax`, it needs a puzzle.
pub fn is_record(member: &[u8], needs: &Needs, is_lax: bool) -> bool {
    let text = String::from_utf8_lossy(member).replace("NaN", "0  ");
    let fields = Parser::new(&text, 0, needs).fields(&text);
    let is_puzzle =
        |field: &Field| field.role.is_surely_puzzle() || field.is_open() && !field.role.is_answer();
    speaker(&members(&text).unwrap_or_default()).is_none()
        && fields.iter().any(|field| is_puzzle(field) || is_lax && field.reading.is_ok())
}

/// The rows of a value that is a table.
pub fn rows(value: Line, needs: &Needs) -> Option<Vec<Source>> {
    let text = String::from_utf8_lossy(value.text);
    let text = if text.contains("NaN") && members(&text).is_err() {
        text.replace("NaN", "0  ").into()
    } else {
        text
    };
    Parser::new(&text, value.number, needs).rows(&members(&text).ok()?)
}

struct Parser<'a> {
    text: &'a str,
    first_line: u64,
    /// The places of the text's line breaks.
    breaks: Vec<usize>,
    needs: &'a Needs,
}

/// What a value holds.
#[derive(Default)]
struct Found<'a> {
    fields: Vec<Field<'a>>,
    /// Some member is an object or a list, and so may be or hold a record itself.
    is_nested: bool,
    /// The givens that have a key each.
    keyed_givens: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, first_line: u64, needs: &'a Needs) -> Self {
        Self { text, first_line, breaks: memchr::memchr_iter(b'\n', text.as_bytes()).collect(), needs }
    }

    fn line_of(&self, part: &str) -> u64 {
        let place = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.first_line + self.breaks.partition_point(|&at| at < place) as u64
    }

    fn pose(
        &self,
        text: &'a str,
        place: Place,
        source: &Source,
        poser: &mut Poser,
    ) -> serde_json::Result<()> {
        let (value, mut found) = (text.trim(), Found::default());
        let is_object = value.starts_with('{');
        let label = if is_object || !place.label.is_answer() { Role::Unnamed } else { place.label };
        let like = Field::missing(self.line_of(value), "", label);
        let members = if nine_arrays(value).is_some() { Vec::new() } else { members(text)? };
        if is_object {
            self.object(&members, &like, &mut found)
        } else {
            self.gather(value, &like, &mut found)
        }
        let Found { mut fields, is_nested, keyed_givens } = found;

        // In a list of lists, one with a single puzzle is a row: its other elements are ids and notes.
        let is_tuple = place.is_element && !is_object && fields.iter().filter(|it| it.is_open()).count() == 1;
        if is_tuple {
            fields.iter_mut().filter(|it| it.reading.is_err()).for_each(|it| it.role = Role::Remains);
        } else if let Some(rows) = is_nested.then(|| self.rows(&members)).flatten() {
            rows.iter().for_each(|row| pose(row, Place::ROW, poser));
            return Ok(());
        } else if is_nested && self.is_list(&members, &fields) {
            return members.iter().try_for_each(|member| {
                let label = Role::named(member.key.as_bytes(), self.needs).max(place.label);
                self.pose(
                    member.value,
                    Place { label, is_element: !is_object, is_row: false, ..place },
                    source,
                    poser,
                )
            });
        }
        // The metadata of a document may have a word under `task`, or `puzzle`.
        let is_whole = text.len() == self.text.len();
        fields.retain(|field| {
            place.is_element || is_whole && place.column == 0 || field.reading != Err(Fault::Text)
        });
        if fields.is_empty() && keyed_givens >= FEWEST_GIVENS {
            fields.push(like.with(Err(Fault::Scattered)));
        } else if fields.is_empty() && (place.is_element && is_lost(value) || place.is_row) {
            fields.push(like.with(Err(Field::unreadable(unquote(value).as_bytes(), self.needs))));
        }
        poser.skipped += u64::from(fields.is_empty() && is_whole && is_object);
        let has_line = is_whole && place.column == 0 && self.breaks.is_empty() && !place.is_element;
        let original = (self.needs.originals && (is_object || has_line)).then(|| {
            // An object of several lines comes out as one.
            let written = &source.text[..];
            let text = if is_whole { written } else { text.as_bytes() };
            let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
            let text =
                if self.breaks.is_empty() { text.to_vec() } else { lines.collect::<Vec<_>>().concat() };
            Box::new(Original {
                text,
                shape: if is_object { Shape::Object } else { Shape::TAB },
                ending: source.ending,
            })
        });
        poser.pose(&fields, original);
        Ok(())
    }

    /// Whether the members are records of their own, rather than the fields of one.
    fn is_list(&self, members: &[Member<'a>], fields: &[Field]) -> bool {
        let (count, is_array) = (puzzles(fields, self.needs).len(), members[0].key.is_empty());
        let is_of_objects = members.iter().any(|member| member.value.starts_with('{'));
        match is_array {
            true if is_of_objects => {
                count > 1
                    || !members
                        .iter()
                        .any(|member| speaker(&table::members(member.value).unwrap_or_default()).is_some())
                        && count > 0
            }
            true => count != 1 || fields.len() > 3 || fields.iter().any(|field| field.line != fields[0].line),
            false => {
                (count > 1 || members.iter().any(|member| member.value.starts_with("[{")) && count == 0)
                    && !members.iter().any(|member| self.is_grid(member.value))
            }
        }
    }

    fn rows(&self, object: &[Member<'a>]) -> Option<Vec<Source>> {
        if object.iter().any(|member| member.key.is_empty() || self.is_grid(member.value)) {
            return None;
        }
        let holds_grids = |column: &[Member<'a>]| {
            let has_roles =
                column.iter().any(|member| Role::named(member.key.as_bytes(), self.needs) != Role::Unnamed);
            !has_roles && column.iter().any(|member| self.is_grid(member.value))
        };
        let rows = table::by_rows(object).or_else(|| table::by_columns(object, holds_grids))?;
        // Equally long lists of puzzles are no table.
        let has_one_puzzle = |(row, _): &table::Row| {
            puzzles(&Parser::new(row, 0, self.needs).fields(row), self.needs).len() <= 1
        };
        let source =
            |(row, value): table::Row| Source { line: self.line_of(value), text: row.into(), ending: "\n" };
        rows.iter().take(100).any(has_one_puzzle).then(|| rows.into_iter().map(source).collect())
    }

    fn fields(&self, value: &'a str) -> Vec<Field<'a>> {
        let mut found = Found::default();
        self.gather(value, &Field::missing(0, "", Role::Unnamed), &mut found);
        found.fields
    }

    /// Whether a value is a whole grid, and no list or object.
    fn is_grid(&self, value: &'a str) -> bool {
        let is_plain = || !value.starts_with('[') || !is_list(&members(value).unwrap_or_default());
        !value.starts_with('{') && is_plain() && self.fields(value).iter().any(|field| field.reading.is_ok())
    }

    /// Adds the grids in a value, as fields `like` that one unless they have names of their own.
    fn gather(&self, value: &'a str, like: &Field<'a>, found: &mut Found<'a>) {
        let like = &Field { line: self.line_of(value), ..like.clone() };
        if !value.starts_with(['[', '{']) {
            found.keyed_givens +=
                usize::from(value.len() < 4 && whole_cell(value.as_bytes()).is_some_and(is_given));
            return like.read(unquote(value).as_bytes(), self.needs, &mut found.fields);
        } else if let Some(grid) = nine_arrays(value) {
            return found.fields.push(like.with(Ok(grid.into())));
        }
        let (members, before) = (members(value).unwrap_or_default(), found.fields.len());
        if value.starts_with('[') && !is_list(&members) {
            return self.array_of_cells(&members, like, &mut found.fields);
        }
        // Any member of an answer may be the answer, but not every member of a puzzle is a lost one.
        let inner = if like.role.is_answer() {
            like.clone()
        } else {
            Field::missing(like.line, like.name, Role::Unnamed)
        };
        if value.starts_with('[') {
            self.list(&members, &inner, found)
        } else {
            self.object(&members, &inner, found)
        }
        found.is_nested = true;
        if value.starts_with('{') && !like.name.is_empty() && !like.role.is_answer() {
            found.fields.extract_if(before.., |field| field.reading == Err(Fault::Text)).for_each(drop);
        }
        for field in
            found.fields[before..].iter_mut().filter(|field| matches!(field.role, Role::Unnamed | Role::Grid))
        {
            field.role = if like.role == Role::Unnamed { field.role } else { like.role };
        }
        if found.fields.len() == before && like.role.promises_grid() && like.role != Role::State {
            found.fields.push(like.with(Err(if found.keyed_givens >= FEWEST_GIVENS {
                Fault::Scattered
            } else {
                Fault::Text
            })));
        }
    }

    fn object(&self, members: &[Member<'a>], like: &Field<'a>, found: &mut Found<'a>) {
        if let Some((name, role, content)) = speaker(members) {
            let like = if like.role.is_answer() && role == Role::Attempt {
                like.clone()
            } else {
                Field::missing(like.line, name, role)
            };
            return self.gather(content, &like, found);
        }
        let role = |member: &Member| Role::named(unquote(member.key).as_bytes(), self.needs);
        let roles = Vec::from_iter(members.iter().map(role));
        let is_settled = !self.needs.has_attempts() && roles.iter().any(|role| role.is_surely_puzzle());
        for (member, role) in members.iter().zip(roles) {
            if !is_settled || role.is_puzzle() {
                let own = Field::missing(like.line, member.name(), role);
                let is_inherited =
                    like.role.is_answer() && own.role < like.role && !own.role.is_surely_puzzle();
                self.gather(member.value, if is_inherited { like } else { &own }, found);
            } else if role == Role::Solution {
                // It need not be read, but it shows that the records come in pairs.
                found.fields.push(Field::missing(like.line, "", role));
            }
        }
    }

    fn list(&self, elements: &[Member<'a>], like: &Field<'a>, found: &mut Found<'a>) {
        let (start, mut lost) = (found.fields.len(), Vec::new());
        for &Member { value, .. } in elements {
            let before = found.fields.len();
            self.gather(value, like, found);
            // `{"value": 5}` is a cell.
            let is_cell = |field: &mut Field| {
                field.role == Role::VALUE
                    && matches!(field.reading, Err(Fault::MissingField | Fault::Cells(1)))
            };
            found.fields.extract_if(before.., is_cell).for_each(drop);
            lost.extend((found.fields.len() == before && is_lost(value)).then_some((before, value)));
        }
        if elements.iter().any(|element| {
            element.value.starts_with('{') && speaker(&members(element.value).unwrap_or_default()).is_some()
        }) {
            // Of a chat, the last puzzle and the last reply count.
            let said = found.fields.split_off(start);
            let last = |role| said.iter().filter(move |field| field.role == role);
            let puzzle = last(Role::QUESTION).max_by_key(|field| (field.is_open(), field.reading.is_ok()));
            let others = said.iter().filter(|field| !matches!(field.role, Role::QUESTION | Role::Attempt));
            return found.fields.extend(
                others
                    .chain(puzzle.filter(|field| field.reading.is_ok() || last(Role::Appended).count() == 0))
                    .chain(last(Role::Attempt).next_back())
                    .cloned(),
            );
        }
        // Beside an id or a word, an empty element is more likely a missing solution than a lost puzzle.
        let is_tuple = lost.len() + found.fields.len() - start < elements.len();
        let has_grids = found.fields[start..].iter().any(|field| field.reading.is_ok());
        for (index, value) in lost.into_iter().rev().filter(|_| has_grids) {
            let role = if is_tuple { like.role.min(Role::Remains) } else { like.role };
            found.fields.insert(index, Field::missing(self.line_of(value), like.name, role));
        }
    }

    /// An array of 81 cells or nine rows, which are read as the lines of a text.
    fn array_of_cells(&self, elements: &[Member<'a>], like: &Field<'a>, fields: &mut Vec<Field<'a>>) {
        let is_flat =
            elements.iter().all(|element| !element.value.starts_with('[') && element.value.len() < 9 + 2);
        let line = |element: &Member| match members(element.value).unwrap_or_default() {
            cells if element.value.starts_with('[') => {
                cells.iter().map(|cell| cell_text(cell.value)).collect::<Vec<_>>().join(",")
            }
            _ => format!("\"{}\"", unquote(element.value)),
        };
        let (lines, before) = (Vec::from_iter(elements.iter().map(line)), fields.len());
        like.read(lines.join(if is_flat { "," } else { "\n" }).as_bytes(), self.needs, fields);
        let odd =
            elements.iter().zip(&lines).find(|(_, line)| line.contains(',') && line.split(',').count() != 9);
        if let Some((field, (row, _))) =
            fields.get_mut(before).filter(|field| field.reading.is_err()).zip(odd)
        {
            field.line = self.line_of(row.value);
        }
    }
}

/// Whether an array holds objects or grids, rather than cells or rows.
fn is_list(elements: &[Member]) -> bool {
    elements.iter().any(|element| element.value.starts_with('{') || is_roomy(element.value.as_bytes()))
}

/// Whether an element with no grid has lost one: it is empty or a run of cells, and no id or word.
fn is_lost(value: &str) -> bool {
    let text = unquote(value);
    let is_cells = 2 * count(text.as_bytes(), is_cell) > text.len() && !words::is_number(text.as_bytes(), 8);
    matches!(&*text, "" | "null") || value.starts_with('[') || is_cells && !value.starts_with('{')
}

/// The speaker of a chat's message, the role of what is said, and that.
fn speaker<'a>(object: &[Member<'a>]) -> Option<(&'a str, Role, &'a str)> {
    let value = |names: &[&str]| Some(object.iter().find(|member| names.contains(&member.name()))?.value);
    let name = value(&["role", "from"])?.trim_matches('"');
    let role = match name {
        "user" | "human" => Role::QUESTION,
        "assistant" | "gpt" | "model" => Role::Attempt,
        "system" | "developer" | "tool" => Role::Appended,
        _ => return None,
    };
    Some((name, role, value(&["content", "value", "parts", "text"])?))
}

/// The text of a string, or any other value as it is written.
#[inline]
fn unquote(value: &str) -> Cow<'_, str> {
    let text = without_quotes(value);
    let unescaped =
        has(text.as_bytes(), |byte| byte == b'\\').then(|| serde_json::from_str::<String>(value).ok());
    unescaped.flatten().map_or(text.into(), Cow::from)
}

/// An element of a row, with any blank as a dot.
fn cell_text(value: &str) -> Cow<'_, str> {
    if whole_cell(value.as_bytes()).is_some_and(|cell| !is_given(cell)) { ".".into() } else { unquote(value) }
}

/// A line in which each nine arrays of nine digits are one string, which parses ten times as fast.
/// If they stood within a string, the result is no JSON.
fn condense(line: &str) -> Option<String> {
    let (mut condensed, mut rest) = (String::new(), line);
    while let Some(start) = memmem::find(rest.as_bytes(), b"[[") {
        let (arrays, after) = rest[start..].split_at(memmem::find(&rest.as_bytes()[start..], b"]]")? + 2);
        let is_bare = !has(arrays.as_bytes(), |byte| {
            !(byte.is_ascii_digit() | matches!(byte, b'[' | b']' | b',' | b' '))
        });
        let cells = nine_arrays(arrays).filter(|_| is_bare)?.text();
        condensed.extend([&rest[..start], "\"", str::from_utf8(&cells).ok()?, "\""]);
        rest = after;
    }
    (!condensed.is_empty()).then(|| condensed + rest)
}

/// The short way for nine arrays of nine digits, quoted or not.
fn nine_arrays(value: &str) -> Option<Grid> {
    const ROW: usize = "[0,0,0,0,0,0,0,0,0],".len();
    let is_token = |byte: u8| (byte > b' ') & (byte != b'"');
    let rows = value.as_bytes().strip_prefix(b"[").filter(|rows| count(rows, is_token) == 9 * ROW)?;
    let (mut tokens, mut length) = ([0; 256], 0_u8);
    for &byte in rows {
        tokens[usize::from(length)] = byte;
        length += u8::from(is_token(byte));
    }
    let cells: [u8; CELLS] = std::array::from_fn(|cell| tokens[cell / 9 * ROW + cell % 9 * 2 + 1]);
    let is_row = |row: &[u8; ROW]| std::array::from_fn(|place| row[2 * place]) == *b"[,,,,,,,,]";
    let is_grid = tokens[..9 * ROW].as_chunks().0.iter().all(is_row);
    is_grid.then(|| crate::input::characters::solid_grid(&cells)).flatten()
}
