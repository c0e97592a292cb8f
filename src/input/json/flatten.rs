//! The fields of a JSON value: all that it holds at any depth, each under its nearest telling name.

use std::borrow::Cow;

use super::scan::is_shallow;
use super::values::{MOST_PARTS, Member, get, members, string};
use crate::input::arrays::array_grid;
use crate::input::fields::Field;
use crate::input::names::{Columns, Name, Role};

/// The keys under which a message of a chat has its text.
const CONTENT_KEYS: [&str; 4] = ["content", "value", "parts", "text"];

/// `name` is that of the value itself. There are never over [`MOST_PARTS`] fields.
pub fn fields_of<'a>(value: &'a str, name: Name<'a>, columns: &Columns) -> Vec<Field<'a>> {
    let mut flattener = Flattener { columns, fields: Vec::with_capacity(4), path: String::new() };
    flattener.add(value, name, Nesting::default());
    flattener.fields
}

/// The fields of a line that is one object, and not nested too deep.
pub fn fields_of_line<'a>(line: &'a str, columns: &Columns) -> Option<Vec<Field<'a>>> {
    let members =
        members(line).filter(|_| line.trim_start().starts_with('{') && is_shallow(line.as_bytes()))?;
    let mut flattener = Flattener { columns, fields: Vec::with_capacity(4), path: String::new() };
    flattener.add_members(&members, false, &Name::default(), Nesting::default());
    Some(flattener.fields)
}

/// Whether an element of a list is a message of a chat, or a part of one.
pub fn is_chat_element(value: &str) -> bool {
    let members = Some(value).filter(|value| value.starts_with('{')).and_then(members).unwrap_or_default();
    let is_text = get(&members, "type").is_some_and(|kind| kind.ends_with("text\""));
    is_text || is_reasoning(&members) || speaker(&members).is_some()
}

/// Where a value stands.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    is_in_list: bool,
    /// See [`Field::is_listed`].
    is_listed: bool,
}

struct Flattener<'a, 'b> {
    columns: &'b Columns,
    fields: Vec<Field<'a>>,
    /// The path of the value at hand.
    path: String,
}

impl<'a> Flattener<'a, '_> {
    fn add(&mut self, value: &'a str, name: Name<'a>, nesting: Nesting) {
        let is_list = value.starts_with('[');
        let grid = if is_list { array_grid(value) } else { None };
        let is_plain_list = is_list && (grid.is_some() || !value[1..].contains(['"', '[', '{']));
        if !is_plain_list
            && (is_list || value.starts_with('{'))
            && let Some(members) = members(value).filter(|members| !members.is_empty())
        {
            return self.add_members(&members, is_list, &name, nesting);
        }
        let mut field = Field::of_json(name, value);
        // A list may have any number of short values, such as a model's tokens.
        if self.fields.len() == MOST_PARTS
            || nesting.is_in_list && !field.is_long() && !field.name.promises_grid()
        {
            return;
        }
        field.is_listed = nesting.is_listed;
        if nesting.depth > 1 {
            field.path = Some(self.path.clone());
        }
        if field.name.role == Role::Unnamed && nesting.depth > 1 && field.name.text != "system" {
            field.name.text = self.path.clone().into();
        }
        self.fields.push(if let Some(grid) = grid { field.with_grid(grid) } else { field });
    }

    fn add_members(&mut self, members: &[Member<'a>], is_list: bool, outer: &Name<'a>, nesting: Nesting) {
        let is_chat = is_list && members.iter().take(3).any(|(_, element)| is_chat_element(element));
        let are_alike = if is_list { members.len() > 1 && !is_chat } else { is_map(members) };
        let nesting = Nesting {
            depth: nesting.depth + 1,
            is_in_list: nesting.is_in_list || is_list,
            is_listed: nesting.is_listed || are_alike,
        };
        let speaker = speaker(members);
        let is_context = outer.role == Role::Context || is_reasoning(members);
        let outer_length = self.path.len();
        let mut last_reply = self.fields.len()..self.fields.len();
        for (index, &(key, value)) in members.iter().enumerate() {
            let key = if is_list { index.to_string().into() } else { string(key) };
            if nesting.depth > 1 {
                self.path.push('.');
            }
            self.path.push_str(&key);
            let speaker = speaker.filter(|_| CONTENT_KEYS.contains(&&*key));
            let name = self.name(speaker.map_or(key, Into::into), outer, speaker.is_some(), is_context);
            let start = self.fields.len();
            self.add(value, name, nesting);
            self.path.truncate(outer_length);
            // Of a chat, only the last reply counts.
            if is_chat && is_reply(value) {
                let is_unchosen = |field: &&mut Field| field.name.role != Role::ChosenAttempt(0);
                for field in self.fields[last_reply].iter_mut().filter(is_unchosen) {
                    field.name.role = Role::Context;
                }
                last_reply = start..self.fields.len();
            }
        }
    }

    /// The name of the member at the present path: its own, or that of the field that it is a part of.
    fn name(&self, key: Cow<'a, str>, outer: &Name<'a>, is_speaker: bool, is_context: bool) -> Name<'a> {
        let own = Name::new(key);
        let is_thought = ["think", "thought", "reason"].iter().any(|word| own.text.starts_with(word));
        match self.columns.role(&self.path, &own.text) {
            Some(role @ (Role::ChosenAttempt(0) | Role::ChosenPuzzle(0))) => {
                Name::new(self.path.clone()).or_chosen(Some(role))
            }
            Some(role) if !outer.is_chosen() => own.or_chosen(Some(role)),
            _ if is_context || is_thought => Name { role: Role::Context, ..own },
            // A chosen chat holds the attempt in its replies, and the puzzle in its other turns.
            _ if is_speaker && outer.is_chosen() && own.is_attempt() != outer.is_attempt() => own,
            _ if outer.is_chosen() => outer.clone(),
            // The `answer` within a `response` is the response.
            _ if outer.is_attempt() && !outer.is_common && !own.is_puzzle() => outer.clone(),
            _ if !own.has_role() && !is_speaker && (outer.is_answer() || outer.is_puzzle()) => outer.clone(),
            _ => own,
        }
    }
}

/// Who speaks, if the members are those of a message in a chat.
fn speaker(members: &[Member]) -> Option<&'static str> {
    match get(members, "role").or_else(|| get(members, "from"))? {
        "\"user\"" | "\"human\"" => Some("user"),
        "\"assistant\"" | "\"gpt\"" | "\"model\"" => Some("assistant"),
        "\"system\"" | "\"developer\"" | "\"tool\"" => Some("system"),
        _ => None,
    }
}

fn is_reply(message: &str) -> bool {
    members(message).is_some_and(|members| speaker(&members) == Some("assistant"))
}

fn is_reasoning(members: &[Member]) -> bool {
    let is_typed_so = matches!(get(members, "type"), Some("\"reasoning\"" | "\"thinking\""));
    is_typed_so || get(members, "thought") == Some("true")
}

/// Whether an object is a list with keys: its first two members are objects with the same keys.
fn is_map(object: &[Member]) -> bool {
    let keys = |value| members(value).into_iter().flatten().map(|(key, _)| key);
    let [(_, first), (_, second), ..] = object else { return false };
    first.starts_with('{') && second.starts_with('{') && keys(first).eq(keys(second))
}
