//! The members of a JSON value, and the rows of a table that is stored by columns or without keys.

use std::collections::HashMap;
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// A key and its value as they are written. An element of an array has the empty key.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Member<'a> {
    pub fn name(&self) -> &'a str {
        without_quotes(self.key)
    }
}

#[inline]
pub fn without_quotes(value: &str) -> &str {
    if let [b'"', .., b'"'] = value.as_bytes() { &value[1..value.len() - 1] } else { value }
}

/// Parses one level of a value, and checks the rest. A string or a number has no members.
pub fn members(value: &str) -> serde_json::Result<Vec<Member<'_>>> {
    if !value.trim_start().starts_with(['[', '{']) {
        return serde_json::from_str::<&RawValue>(value).map(|_| Vec::new());
    }
    let mut parser = serde_json::Deserializer::from_str(value);
    let members = parser.deserialize_any(Members)?;
    parser.end().map(|()| members)
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let element = |value: &'a RawValue| Member { key: "", value: value.get() };
        std::iter::from_fn(|| array.next_element().transpose()).map(|value| value.map(element)).collect()
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            members.push(Member { key: key.get(), value: value.get() });
        }
        Ok(members)
    }
}

/// A row written as an object, and one of its values in the table.
pub type Row<'a> = (String, &'a str);

/// The rows of `{"columns": [...], "data": [[...], ...]}`.
pub fn by_rows<'a>(object: &[Member<'a>]) -> Option<Vec<Row<'a>>> {
    let list = |name| {
        members(object.iter().find(|member| member.name() == name && member.value.starts_with('['))?.value)
            .ok()
    };
    let (names, rows) = (list("columns")?, list("data")?);
    let key = |name: &Member| format!("\"{}\"", name.value.trim_matches(['"', '[', ']']).replace('"', "'"));
    let keys: Vec<_> = names
        .iter()
        .map(|name| if name.value.starts_with('"') { name.value.to_owned() } else { key(name) })
        .collect();
    let row = |row: &Member<'a>| {
        let values = members(row.value).ok().filter(|_| row.value.starts_with('['))?;
        Some((write(keys.iter().zip(values).map(|(key, value)| Member { key, ..value })), row.value))
    };
    rows.iter().map(row).collect()
}

/// The rows of an object whose lists or maps are as long as one that `holds_grids`.
pub fn by_columns<'a>(
    object: &[Member<'a>],
    holds_grids: impl Fn(&[Member<'a>]) -> bool,
) -> Option<Vec<Row<'a>>> {
    let mut columns: Vec<_> =
        object.iter().map(|column| (column.key, members(column.value).unwrap_or_default())).collect();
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
