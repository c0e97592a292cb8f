//! The messages of a chat: the user poses the puzzle, and the assistant attempts it.

use super::member::{Member, members};
use crate::input::field::Field;
use crate::input::roles::Role;

pub struct Message<'a> {
    pub speaker: &'a str,
    /// That of any grid in it.
    pub role: Role,
    pub content: &'a str,
}

impl<'a> Message<'a> {
    pub fn of(object: &[Member<'a>]) -> Option<Self> {
        let value = |names: &[&str]| Some(object.iter().find(|member| names.contains(&member.name()))?.value);
        let speaker = value(&["role", "from"])?.trim_matches('"');
        let role = match speaker {
            "user" | "human" => Role::QUESTION,
            "assistant" | "gpt" | "model" => Role::Attempt,
            "system" | "developer" | "tool" => Role::Appended,
            _ => return None,
        };
        Some(Self { speaker, role, content: value(&["content", "value", "parts", "text"])? })
    }
}

pub fn is_message(value: &str) -> bool {
    value.starts_with('{') && Message::of(&members(value)).is_some()
}

/// Of all that is said, the last puzzle and the last reply count.
pub fn last_words<'a>(said: &[Field<'a>]) -> Vec<Field<'a>> {
    let by = |role| said.iter().filter(move |field| field.role == role);
    let puzzle = by(Role::QUESTION).max_by_key(|field| (field.is_open(), field.reading.is_ok()));
    // If the user gives no grid, the system may have.
    let puzzle = puzzle.filter(|field| field.reading.is_ok() || by(Role::Appended).next().is_none());
    let others = said.iter().filter(|field| !matches!(field.role, Role::QUESTION | Role::Attempt));
    others.chain(puzzle).chain(by(Role::Attempt).next_back()).cloned().collect()
}
