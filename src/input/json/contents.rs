//! Whether a JSON value is one record, or holds several.

use super::flatten::{fields_of, is_chat_element};
use super::scan::{Cursor, LONGEST_VALUE, readable, value_end};
use super::values::{elements, get, members, string};
use crate::input::cells::{is_blank, is_cell};
use crate::input::fields::Field;
use crate::input::names::{Columns, Name, Role};
use crate::input::record::{ReadOptions, SecondGrid};
use crate::input::stream::Stream;

/// A value up to this long is held whole, without a look for a list in it.
pub const SHORT_VALUE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    NoGrid,
    OneRecord,
    Records,
    /// Records as pandas writes them, if its columns are as long as each other.
    Table,
}

/// What a value holds, given its fields.
pub fn contents(value: &str, fields: &[Field], options: &ReadOptions) -> Contents {
    let is_object = value.starts_with('{');
    if is_object && has_own_grid(fields, &options.columns) {
        return Contents::OneRecord;
    }
    let grids: Vec<&Field> = fields.iter().filter(|field| field.grid().is_some()).collect();
    let is_one = match &grids[..] {
        [] => return Contents::NoGrid,
        _ if is_object && is_table(value, fields) => return Contents::Table,
        _ if is_object => is_one_record(fields, &grids, options),
        [field] if field.name.text.is_empty() => true,
        [field] if !value.contains(['"', '{']) && field.text() == value => true,
        _ if value.starts_with('[') => {
            elements(value).take(3).any(is_chat_element) || is_tuple(value, &grids)
        }
        _ => true,
    };
    if is_one { Contents::OneRecord } else { Contents::Records }
}

/// Whether an object whose `grids` all lie deeper, or have no telling name, is one record all the same.
fn is_one_record(fields: &[Field], grids: &[&Field], options: &ReadOptions) -> bool {
    if grids.iter().any(|field| matches!(field.name.role, Role::ChosenPuzzle(_)) && field.is_listed) {
        return false;
    }
    // A line of a log gets one verdict, whatever else it holds.
    let is_log = options.second_grid == SecondGrid::Graded && grids.iter().any(|field| !field.is_listed);
    let is_own = |field: &Field| !field.is_listed && (field.grid().is_some() || field.name.is_answer());
    is_log || are_one_puzzle(grids) && fields.iter().any(is_own)
}

/// Whether an object has `columns` and `data`, or only columns, of which one is named for its grids.
fn is_table(object: &str, fields: &[Field]) -> bool {
    let is_in_column = |field: &Field| {
        let row = field.full_name().strip_prefix(&*field.name.text).and_then(|rest| rest.strip_prefix('.'));
        row.is_some_and(|row| !row.contains('.')) && field.name.has_role() && field.grid().is_some()
    };
    let has_rows = || members(object).is_some_and(|members| get(&members, "columns").is_some());
    let is_list = |field: &Field| field.path.is_some() || field.text().starts_with('[');
    fields.iter().all(is_list) && fields.iter().any(is_in_column)
        || fields.iter().any(|field| field.full_name().starts_with("data.")) && has_rows()
}

/// Whether an object has a puzzle or an answer that is named by one of its own keys, or by the user.
pub fn has_own_grid(fields: &[Field], columns: &Columns) -> bool {
    fields.iter().any(|field| {
        let is_own = match field.name.role {
            Role::ChosenPuzzle(0) => !field.is_listed || *field.name.text == *field.full_name(),
            Role::ChosenPuzzle(_) => !field.is_listed,
            _ if columns.puzzle.is_some() => false,
            _ if field.is_listed => false,
            _ => field.path.is_none() || ["user", "assistant"].contains(&&*field.name.text),
        };
        is_own && field.name.has_role() && field.grid().is_some()
    })
}

/// Whether the grids are one puzzle and its answers, however often each is repeated.
fn are_one_puzzle(grids: &[&Field]) -> bool {
    let posed = grids.iter().filter(|field| !field.name.is_answer() && field.name.role < Role::Appended);
    let mut unsolved = posed.clone().filter(|field| !field.is_full());
    match unsolved.next() {
        Some(first) => unsolved.all(|other| other.grid() == first.grid() || other.is_attempt_at(first)),
        None => posed.count() <= 2,
    }
}

/// Whether a list is a row of a table: a puzzle with its solution, or with an id and any attempts.
fn is_tuple(list: &str, grids: &[&Field]) -> bool {
    let is_id = |element: &str| {
        let text = string(element);
        text.len() < 40 && !is_blank(&text) && !(text.len() > 8 && text.chars().all(is_cell))
            || element == "0"
    };
    let has_id = elements(list).any(|element| !element.starts_with(['[', '{']) && is_id(element));
    let [puzzle, others @ ..] = grids else { return false };
    let is_answer = |other: &&Field| {
        let (is_full, is_attempt) = (other.is_full(), other.is_attempt_at(puzzle));
        is_full && is_attempt || has_id && (is_full || is_attempt)
    };
    let is_flat = grids.iter().all(|field| field.path.is_none());
    is_flat && (has_id && !puzzle.is_full() || !others.is_empty()) && others.iter().all(is_answer)
}

/// Whether the value at `start`, which is long or broken, holds a list of records that can be read one by
/// one. It takes no bytes.
pub fn can_stream(stream: &mut Stream, start: usize, options: &ReadOptions, depth: usize) -> bool {
    if depth == 128 || !matches!(stream.byte(start), Some(b'{' | b'[')) {
        return false;
    }
    let mut cursor = Cursor::new(stream, start);
    while let Ok(Some(key)) = cursor.next_key(stream) {
        let name = Name::new(string(&stream.text(key)).into_owned());
        // A column of a table, or a field of a record, has a name and no objects.
        let first = stream.pass(cursor.at, b"[ \t\r\n");
        let is_field = name.text == "columns" || name.has_role() && stream.byte(first) != Some(b'{');
        match value_end(stream, cursor.at, SHORT_VALUE) {
            Ok(end) => {
                let value = readable(&stream.unread()[cursor.at..end]);
                match contents(&value, &fields_of(&value, name.borrowed(), &options.columns), options) {
                    Contents::NoGrid if name.text != "columns" => cursor.at = end,
                    _ if !cursor.is_in_object => return !is_chat_element(&value),
                    _ if is_field => return false,
                    Contents::Records | Contents::Table => return true,
                    _ => cursor.at = end,
                }
            }
            Err(_) if is_field => return false,
            Err(_) if can_stream(stream, cursor.at, options, depth + 1) => return true,
            // A list goes on after a broken object.
            Err(_) => match value_end(stream, cursor.at, LONGEST_VALUE) {
                Ok(end) if cursor.is_in_object => cursor.at = end,
                _ => return !cursor.is_in_object && stream.byte(cursor.at) == Some(b'{'),
            },
        }
        if !cursor.is_in_object && cursor.at > start + SHORT_VALUE {
            break;
        }
    }
    false
}
