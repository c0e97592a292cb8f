//! The rows of a table that is stored by columns or without keys, each written as an object.

use std::collections::HashMap;

use super::fields::{self, Reader};
use super::member::{Member, members};
use crate::input::block::Source;
use crate::input::pose::puzzles;
use crate::input::roles::Role;

/// A row, and one of its values in the table, which tells its line.
type Row<'a> = (String, &'a str);

/// The rows of an object, if it is a table.
pub fn rows<'a>(object: &[Member<'a>], reader: &Reader<'a>) -> Option<Vec<Source>> {
    let needs = reader.needs;
    if object.iter().any(|member| member.key.is_empty() || fields::is_grid(member.value, needs)) {
        return None;
    }
    let holds_grids = |column: &[Member]| {
        column.iter().all(|member| member.role(needs) == Role::Unnamed)
            && column.iter().any(|member| fields::is_grid(member.value, needs))
    };
    let rows = by_rows(object).or_else(|| by_columns(object, holds_grids))?;
    // Equally long lists of puzzles are no table.
    let has_one_puzzle = |(row, _): &Row| puzzles(&fields::of(row, needs), needs).len() <= 1;
    let source = |(row, value): Row| Source { line: reader.line_of(value), text: row.into(), ending: "\n" };
    rows.iter().take(100).any(has_one_puzzle).then(|| rows.into_iter().map(source).collect())
}

/// The rows of `{"columns": [...], "data": [[...], ...]}`.
fn by_rows<'a>(object: &[Member<'a>]) -> Option<Vec<Row<'a>>> {
    let list = |name| object.iter().find(|member| member.name() == name && member.value.starts_with('['));
    let key = |name: &Member| match name.value.starts_with('"') {
        true => name.value.to_owned(),
        false => serde_json::Value::from(name.value).to_string(),
    };
    let keys = Vec::from_iter(members(list("columns")?.value).iter().map(key));
    let row = |&Member { value, .. }: &Member<'a>| {
        let fields = keys.iter().zip(members(value)).map(|(key, field)| Member { key, ..field });
        value.starts_with('[').then(|| (write(fields), value))
    };
    members(list("data")?.value).iter().map(row).collect()
}

/// The rows of an object whose lists or maps are as long as one that `holds_grids`.
fn by_columns<'a>(object: &[Member<'a>], holds_grids: impl Fn(&[Member]) -> bool) -> Option<Vec<Row<'a>>> {
    let mut columns = Vec::from_iter(object.iter().map(|column| (column.key, members(column.value))));
    let first = columns.iter().find(|(_, column)| column.len() > 1 && holds_grids(column))?.1.clone();
    let order: HashMap<_, _> = first.iter().enumerate().map(|(index, member)| (member.key, index)).collect();
    let is_alike = |column: &[Member]| {
        column.len() == first.len() && column.iter().all(|member| order.contains_key(member.key))
    };
    if columns.iter().any(|(_, column)| !is_alike(column) && holds_grids(column)) {
        return None;
    }
    columns.retain(|(_, column)| is_alike(column));
    columns.iter_mut().for_each(|(_, column)| column.sort_by_cached_key(|member| order[member.key]));
    let row = |index: usize| write(columns.iter().map(|(key, column)| Member { key, ..column[index] }));
    Some(first.iter().enumerate().map(|(index, member)| (row(index), member.value)).collect())
}

fn write<'a>(members: impl Iterator<Item = Member<'a>>) -> String {
    let members: Vec<_> = members.map(|Member { key, value }| [key, ":", value].concat()).collect();
    format!("{{{}}}", members.join(","))
}
