//! The grids in a JSON value, however deep they lie, each with the role of its key.

use super::arrays;
use super::chat::{self, Message};
use super::member::{Member, members, unquote};
use crate::input::characters::{count, is_cell, is_given, whole_cell};
use crate::input::fault::Fault;
use crate::input::field::Field;
use crate::input::record::Needs;
use crate::input::roles::Role;
use crate::input::text::{FEWEST_GIVENS, words};

/// Reads the parts of one text, which is valid JSON.
pub struct Reader<'a> {
    pub text: &'a str,
    pub needs: &'a Needs,
    first_line: u64,
    /// The places of the text's line breaks.
    breaks: Vec<usize>,
}

/// What a value holds.
#[derive(Default)]
pub struct Found<'a> {
    pub fields: Vec<Field<'a>>,
    /// Some member is an object or a list, and so may be or hold a record itself.
    pub is_nested: bool,
    /// The givens that have a key each.
    keyed_givens: usize,
}

impl Found<'_> {
    pub fn is_scattered(&self) -> bool {
        self.keyed_givens >= FEWEST_GIVENS
    }

    fn drop_from(&mut self, start: usize, unwanted: impl Fn(&Field) -> bool) {
        self.fields.extract_if(start.., |field| unwanted(field)).for_each(drop);
    }
}

pub fn of<'a>(value: &'a str, needs: &'a Needs) -> Vec<Field<'a>> {
    let mut found = Found::default();
    Reader::new(value, 0, needs).value(value, &Field::missing(0, "", Role::Unnamed), &mut found);
    found.fields
}

/// Whether a value is a whole grid, and no list or object.
pub fn is_grid(value: &str, needs: &Needs) -> bool {
    !value.starts_with('{')
        && (!value.starts_with('[') || arrays::is_one_grid(&members(value)))
        && of(value, needs).iter().any(|field| field.reading.is_ok())
}

/// Whether an element with no grid has lost one: it is empty or a run of cells, and no id or word.
pub fn is_lost(value: &str) -> bool {
    let text = unquote(value);
    let is_cells = 2 * count(text.as_bytes(), is_cell) > text.len() && !words::is_number(text.as_bytes(), 8);
    matches!(&*text, "" | "null") || value.starts_with('[') || is_cells && !value.starts_with('{')
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, first_line: u64, needs: &'a Needs) -> Self {
        Self { text, needs, first_line, breaks: memchr::memchr_iter(b'\n', text.as_bytes()).collect() }
    }

    pub fn is_one_line(&self) -> bool {
        self.breaks.is_empty()
    }

    /// The line on which this slice of the text starts.
    pub fn line_of(&self, part: &str) -> u64 {
        let place = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.first_line + self.breaks.partition_point(|&at| at < place) as u64
    }

    /// Adds the grids in a value, as fields `like` that one unless they have names of their own.
    pub fn value(&self, value: &'a str, like: &Field<'a>, found: &mut Found<'a>) {
        let like = &Field { line: self.line_of(value), ..like.clone() };
        if !value.starts_with(['[', '{']) {
            let is_digit = value.len() <= "5.0".len() && whole_cell(value.as_bytes()).is_some_and(is_given);
            found.keyed_givens += usize::from(is_digit);
            return like.read(unquote(value).as_bytes(), self.needs, &mut found.fields);
        } else if let Some(grid) = arrays::nine_by_nine(value) {
            return found.fields.push(like.with(Ok(grid.into())));
        }
        let members = members(value);
        if value.starts_with('[') && arrays::is_one_grid(&members) {
            self.array_of_cells(&members, like, found)
        } else {
            self.nested(&members, value.starts_with('{'), like, found)
        }
    }

    fn array_of_cells(&self, elements: &[Member<'a>], like: &Field<'a>, found: &mut Found<'a>) {
        let start = found.fields.len();
        like.read(arrays::as_text(elements).as_bytes(), self.needs, &mut found.fields);
        if let Some(field @ Field { reading: Err(_), .. }) = found.fields.get_mut(start)
            && let Some(row) = arrays::odd_row(elements)
        {
            field.line = self.line_of(row);
        }
    }

    /// An object or a list hands its own role down to the grids in it that have none.
    fn nested(&self, members: &[Member<'a>], is_object: bool, like: &Field<'a>, found: &mut Found<'a>) {
        let (start, is_answer) = (found.fields.len(), like.role.is_answer());
        // Any member of an answer may be the answer, but not every member of a puzzle is a lost one.
        let inner = Field { role: if is_answer { like.role } else { Role::Unnamed }, ..like.clone() };
        if is_object {
            self.object(members, &inner, found)
        } else {
            self.list(members, &inner, found)
        }
        found.is_nested = true;
        if is_object && !is_answer && !like.name.is_empty() {
            found.drop_from(start, |field| field.reading == Err(Fault::Text));
        }
        for field in &mut found.fields[start..] {
            if matches!(field.role, Role::Unnamed | Role::Grid) && like.role != Role::Unnamed {
                field.role = like.role;
            }
        }
        if found.fields.len() == start && like.role.promises_grid() && like.role != Role::State {
            let fault = if found.is_scattered() { Fault::Scattered } else { Fault::Text };
            found.fields.push(like.with(Err(fault)));
        }
    }

    pub fn object(&self, members: &[Member<'a>], like: &Field<'a>, found: &mut Found<'a>) {
        if let Some(Message { speaker, role, content }) = Message::of(members) {
            let is_inherited = like.role.is_answer() && role == Role::Attempt;
            let own = Field::missing(like.line, speaker, role);
            return self.value(content, if is_inherited { like } else { &own }, found);
        }
        let roles = Vec::from_iter(members.iter().map(|member| member.role(self.needs)));
        let is_settled = !self.needs.has_attempts() && roles.iter().any(|role| role.is_surely_puzzle());
        for (member, role) in members.iter().zip(roles) {
            if !is_settled || role.is_puzzle() {
                let is_inherited = like.role.is_answer() && role < like.role && !role.is_surely_puzzle();
                let own = Field::missing(like.line, member.name(), role);
                self.value(member.value, if is_inherited { like } else { &own }, found);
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
            self.value(value, like, found);
            // `{"value": 5}` is a cell.
            found.drop_from(before, |field| {
                field.role == Role::VALUE
                    && matches!(field.reading, Err(Fault::MissingField | Fault::Cells(1)))
            });
            lost.extend((found.fields.len() == before && is_lost(value)).then_some((before, value)));
        }
        if elements.iter().any(|element| chat::is_message(element.value)) {
            let said = found.fields.split_off(start);
            found.fields.extend(chat::last_words(&said));
        } else if found.fields[start..].iter().any(|field| field.reading.is_ok()) {
            // Beside an id or a word, an empty element is more likely a missing solution than a lost puzzle.
            let has_others = lost.len() + found.fields.len() - start < elements.len();
            let role = if has_others { like.role.min(Role::Remains) } else { like.role };
            for (index, value) in lost.into_iter().rev() {
                found.fields.insert(index, Field::missing(self.line_of(value), like.name, role));
            }
        }
    }
}
