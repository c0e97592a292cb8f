//! JSON values to records. A value is the text of valid JSON, and `serde_json` takes it apart as needed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::mem;

use memchr::{memchr_iter, memchr3, memrchr};
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::cells::{Parsed, Token, grid_of};
use super::fault::Fault;
use super::prose::{grid_in_field, grids_in};
use super::roles::{Field, Name};

/// A key and a value, as they are written.
pub type Member<'a> = (&'a str, &'a str);

/// The fields of one record.
pub struct Entry<'a> {
    pub fields: Vec<Field<'a>>,
    /// The record's own value. A row of a table by columns has none.
    pub value: Option<&'a str>,
    pub members: Vec<Member<'a>>,
    /// The key of the record in its document, if that is more than its position.
    pub id: Option<&'a str>,
}

impl<'a> Entry<'a> {
    fn of(value: &'a str, fields: Vec<Field<'a>>) -> Self {
        Self { fields, value: Some(value), members: Vec::new(), id: None }
    }

    pub fn missing(value: &'a str) -> Self {
        Self::of(value, vec![Field::damaged(Fault::Missing)])
    }

    /// Adds the members that hold no grid, as fields.
    pub fn add_other_members(&mut self) {
        for &(key, value) in &self.members {
            if !self.fields.iter().any(|field| value.as_bytes().as_ptr_range().contains(&field.text.as_ptr()))
            {
                self.fields.push(Field::new(Name { text: string(key), ..Name::default() }, value, None));
            }
        }
    }
}

/// Collects the records of a value.
pub struct Document<'a> {
    pub column: Option<&'a str>,
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Document<'a> {
    /// A record is the largest object in which no name has two grids, or an element of a list of grids.
    pub fn add(&mut self, value: &'a str, name: &Name<'a>) {
        if value.starts_with('{') {
            return self.add_object(Some(value), members(value));
        }
        if value.starts_with('[') {
            return match array_grid(value) {
                Some(grid) => {
                    self.entries.push(Entry::of(value, vec![Field::new(name.clone(), value, Some(grid))]))
                }
                None => self.add_list(value, name),
            };
        }
        let mut fields = self.fields(value, name);
        if fields.is_empty() && value.len() >= 40 && !value.contains(' ') {
            fields = grids_in(&string(value));
        }
        if !fields.is_empty() {
            self.entries.push(Entry::of(value, fields));
        }
    }

    fn add_list(&mut self, list: &'a str, name: &Name<'a>) {
        let elements = elements(list);
        if !elements.is_empty() && elements.iter().all(|element| speech(&members(element)).is_some()) {
            let chat = self.fields(list, &Name::default());
            return self.entries.push(Entry::of(list, chat));
        }
        // Among numbers and short words, a `null` is just another field.
        let is_mixed =
            elements.iter().any(|element| element.len() < 40 && !promises_puzzle(element.as_bytes()));
        let start = self.entries.len();
        for element in elements {
            let before = self.entries.len();
            self.add(element, name);
            if self.entries.len() == before
                && before > start
                && !is_mixed
                && promises_puzzle(element.as_bytes())
            {
                self.entries.push(Entry::missing(element));
            }
        }
        // A puzzle and its solution in a list of their own are one record.
        if let [puzzle, solutions @ ..] = &self.entries[start..]
            && let [puzzle] = &puzzle.fields[..]
            && !solutions.is_empty()
            && !list.contains('{')
            && !puzzle.is_full()
            && solutions
                .iter()
                .all(|other| other.fields[0].is_full() && other.fields[0].follows(puzzle.cells()))
        {
            let fields = self.entries.drain(start..).flat_map(|entry| entry.fields).collect();
            self.entries.push(Entry::of(list, fields));
        }
    }

    fn add_object(&mut self, value: Option<&'a str>, members: Vec<Member<'a>>) {
        if let Some(rows) = self.as_rows(&members) {
            for (position, (id, row)) in rows.into_iter().enumerate() {
                self.add_with_id(id, position, |document| document.add_object(None, row));
            }
            return;
        }
        let mut fields = Vec::new();
        self.collect_members(&members, &Name::default(), &mut fields);
        let is_own_puzzle = |field: &Field| {
            let is_alone =
                || fields.iter().filter(|other| other.name.text == field.name.text).nth(1).is_none();
            field.name.is_puzzle() && is_alone() && get(&members, &field.name.text).is_some()
        };
        let mut names = BTreeSet::new();
        if fields.iter().any(is_own_puzzle) || fields.iter().all(|field| names.insert(&field.name.text)) {
            if fields.iter().any(Field::counts) {
                self.entries.push(Entry { fields, value, members, id: None });
            }
            return;
        }
        for (position, (key, member)) in members.into_iter().enumerate() {
            let id = member.starts_with('{').then_some(key);
            self.add_with_id(id, position, |document| document.add(member, &document.name(key)));
        }
    }

    fn add_with_id(&mut self, id: Option<&'a str>, position: usize, add: impl FnOnce(&mut Self)) {
        let start = self.entries.len();
        add(self);
        if let [entry] = &mut self.entries[start..] {
            entry.id = id.filter(|id| id.trim_matches('"').parse() != Ok(position));
        }
    }

    /// The ids and rows of a table by columns, or of one with `columns` and `data`.
    fn as_rows(&self, table: &[Member<'a>]) -> Option<Vec<(Option<&'a str>, Vec<Member<'a>>)>> {
        let list = |key| get(table, key).filter(|list| list.starts_with('[') && array_grid(list).is_none());
        if let Some((names, data)) = list("columns").zip(list("data")) {
            let names = elements(names);
            let mut ids = elements(get(table, "index").unwrap_or_default()).into_iter();
            let row = |row| (ids.next(), names.iter().copied().zip(elements(row)).collect());
            return Some(elements(data).into_iter().map(row).collect());
        }
        if !table.iter().all(|(_, column)| column.starts_with(['[', '{'])) {
            return None;
        }
        let cells =
            |column| elements(column).into_iter().map(|cell| ("", cell)).chain(members(column)).collect();
        let columns: Vec<Vec<Member>> = table.iter().map(|&(_, column)| cells(column)).collect();
        let is_grid = |cell: &str| cell.starts_with('"') && cell.len() > 80 || array_grid(cell).is_some();
        let has_grids = |(&(key, _), cells): (&Member<'a>, &Vec<Member>)| {
            self.name(key).has_role() && cells.iter().any(|(_, cell)| is_grid(cell))
        };
        let is_even = columns.iter().all(|cells| cells.len() == columns[0].len());
        let has_inner_names = || columns.iter().flatten().any(|(key, _)| self.name(key).has_role());
        if !is_even || !table.iter().zip(&columns).any(has_grids) || has_inner_names() {
            return None;
        }
        let row = |index: usize| {
            table.iter().zip(&columns).map(|((key, _), cells)| (*key, cells[index].1)).collect()
        };
        Some(
            columns[0]
                .iter()
                .enumerate()
                .map(|(index, (id, _))| (Some(*id).filter(|id| !id.is_empty()), row(index)))
                .collect(),
        )
    }

    fn name(&self, key: &'a str) -> Name<'a> {
        Name::new(string(key), self.column)
    }

    fn fields(&self, value: &'a str, name: &Name<'a>) -> Vec<Field<'a>> {
        let mut fields = Vec::new();
        self.collect(value, name, &mut fields);
        fields
    }

    /// Adds every grid in a value under its nearest name, and every field whose name promises one.
    fn collect(&self, value: &'a str, name: &Name<'a>, fields: &mut Vec<Field<'a>>) {
        let start = fields.len();
        let grid = match value.as_bytes()[0] {
            b'"' => grid_in_field(name, &string(value)),
            _ => array_grid(value),
        };
        if grid.is_none() && value.starts_with(['[', '{']) {
            let mut inner = Vec::new();
            self.collect_members(&members(value), name, &mut inner);
            for element in elements(value) {
                self.collect(element, name, &mut inner);
            }
            // Of a chat, only the last puzzle and the last reply count.
            if inner.iter().any(|field| field.name.text == "user") && value.starts_with('[') {
                let puzzle =
                    inner.iter().rposition(|field| field.name.text == "user" && field.grid.is_some());
                let reply = inner.iter().rposition(|field| field.name.text == "assistant");
                let mut indices = (0..).map(Some);
                inner.retain(|_| indices.next().is_some_and(|index| index == puzzle || index == reply));
            }
            fields.extend(
                inner.into_iter().filter(|field| field.grid.is_some() || field.name.text != name.text),
            );
        }
        if grid.is_some() || fields.len() == start && (name.is_answer() || name.is_puzzle()) {
            fields.push(Field::new(name.clone(), value, grid));
        }
    }

    fn collect_members(&self, members: &[Member<'a>], outer: &Name<'a>, fields: &mut Vec<Field<'a>>) {
        let speech = speech(members).map(|speech| [speech]);
        for &(key, value) in speech.as_ref().map_or(members, |speech| speech) {
            let name = self.name(key);
            // The `answer` within a `response` is the response, and its reasoning is not.
            if outer.is_attempt()
                && ["think", "thought", "reason"].iter().any(|word| name.text.starts_with(word))
            {
                continue;
            }
            let inherits = outer.is_attempt() && !outer.is_common && !name.is_puzzle()
                || (outer.is_answer() || outer.is_puzzle()) && !name.has_role();
            self.collect(value, if inherits { outer } else { &name }, fields);
        }
    }
}

/// Whether an element of a list of puzzles stands in the place of one.
pub fn promises_puzzle(element: &[u8]) -> bool {
    matches!(element, [b'{', ..] | b"null" | b"\"\"")
}

/// The speaker and the content, if the members are those of a message in a chat.
pub fn speech<'a>(members: &[Member<'a>]) -> Option<Member<'a>> {
    Some((get(members, "role").filter(|role| role.starts_with('"'))?, get(members, "content")?))
}

fn get<'a>(members: &[Member<'a>], name: &str) -> Option<&'a str> {
    members
        .iter()
        .find(|(key, _)| key.len() == name.len() + 2 && key[1..].starts_with(name))
        .map(|&(_, value)| value)
}

/// An array of 81 cells, of nine rows or of nine strings, or a fault if it is nearly that.
fn array_grid(value: &str) -> Option<Parsed> {
    let inner = value.strip_prefix('[')?.strip_suffix(']').filter(|inner| inner.len() < 1 << 14)?.trim();
    if inner.contains('{') {
        let items = elements(value)
            .into_iter()
            .flat_map(|row| if row.starts_with('[') { elements(row) } else { vec![row] });
        let is_cell =
            |item: &str| item.starts_with('{') && item.split_whitespace().map(str::len).sum::<usize>() < 81;
        return items.map(is_cell).eq([true; 81]).then_some(Err(Fault::Scattered));
    }
    let mut tokens = Vec::with_capacity(81);
    let mut widths = Vec::with_capacity(9);
    if inner.starts_with('[') {
        // Where the cell starts, while a row is open.
        let mut start = None;
        let mut above = 0;
        for (at, byte) in inner.bytes().enumerate() {
            match (byte, start) {
                (b'[', Some(_)) => return None,
                (b'[', None) => start = Some(at + 1),
                (b',' | b']', Some(cell)) => {
                    tokens.push(match inner.as_bytes()[cell..at] {
                        [digit @ b'0'..=b'9'] | [b' ', digit @ b'0'..=b'9'] => Token::of_digit(digit),
                        _ => Token::of_word(&inner[cell..at]),
                    });
                    start = (byte == b',').then_some(at + 1);
                    if byte == b']' {
                        widths.push(tokens.len() - mem::replace(&mut above, tokens.len()));
                    }
                }
                _ => {}
            }
        }
    } else {
        for element in elements(value).into_iter().map(string) {
            if (8..20).contains(&element.len()) && inner.starts_with('"') {
                let row =
                    element.replace(' ', if element.len() == 9 { "." } else { "" }).replace([',', '|'], "");
                tokens.extend(row.chars().map(Token::of_character));
                widths.push(row.chars().count());
            } else {
                tokens.push(Token::of_word(&element));
            }
        }
    }
    let is_square = widths.len() >= 4 && tokens.len() == widths.len().pow(2);
    let words =
        tokens.iter().filter_map(Token::word).filter(|word| word.len() > 2 || word[0].is_ascii_alphabetic());
    if !is_square && !(72..=90).contains(&tokens.len()) || words.count() > tokens.len() / 9 {
        return None;
    }
    Some(match widths.iter().find(|&&width| width != 9) {
        Some(&width) if is_square && widths.len() != 9 => Err(Fault::Size(width)),
        Some(&width) => Err(Fault::RowCells(width)),
        None if !widths.is_empty() && widths.len() != 9 => Err(Fault::Rows(widths.len())),
        None => grid_of(&tokens),
    })
}

/// The text of a string. Any other value stays as it is.
pub fn string(value: &str) -> Cow<'_, str> {
    match value.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(text) if text.bytes().fold(false, |any, byte| any | (byte == b'\\')) => {
            // Half of a surrogate pair is refused, and is no cell.
            serde_json::from_str(value)
                .or_else(|_| serde_json::from_str(&value.replace("\\u", "u")))
                .unwrap_or_default()
        }
        text => text.unwrap_or(value).into(),
    }
}

/// The values between the brackets of a list or an object, keys among them. Any other value has none.
fn parts(value: &str, opener: char) -> impl Iterator<Item = &str> {
    let mut rest = value.strip_prefix(opener).unwrap_or_default();
    std::iter::from_fn(move || {
        let start = rest.bytes().position(|byte| !b", :\t\r\n".contains(&byte))?;
        rest = Some(&rest[start..]).filter(|rest| rest.len() > 1)?;
        let length = numbers_length(rest).filter(|_| opener == '{').or_else(|| {
            let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            values.next()?.ok().map(|_| values.byte_offset())
        });
        let (part, after) = rest.split_at(length?);
        rest = after;
        Some(part)
    })
}

/// A member that is a list of numbers has been parsed once, and reaches to the next key or closing brace.
fn numbers_length(rest: &str) -> Option<usize> {
    let bytes = Some(rest.as_bytes()).filter(|bytes| bytes.starts_with(b"["))?;
    let list = &bytes[..memchr3(b'"', b'{', b'}', bytes)?];
    let is_closed = memchr_iter(b'[', list).count() == memchr_iter(b']', list).count();
    Some(memrchr(b']', list).filter(|_| is_closed)? + 1)
}

fn elements(list: &str) -> Vec<&str> {
    parts(list, '[').collect()
}

pub fn members(object: &str) -> Vec<Member<'_>> {
    let mut parts = parts(object, '{');
    std::iter::from_fn(|| Some((parts.next()?, parts.next()?))).collect()
}
