//! Takes the text of a JSON value apart, with `serde_json` and without copies.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// No more parts of a value are held than this, so that they take little memory beside its text.
pub const MOST_PARTS: usize = 100_000;

/// A key and a value, as they are written. An element of a list has an empty key.
pub type Member<'a> = (&'a str, &'a str);

/// The text of a string. Any other value stays as it is.
#[inline]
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

/// The members of an object, or the elements of a list. Any other text has none.
pub fn members(value: &str) -> Option<Vec<Member<'_>>> {
    let mut parser = Deserializer::from_str(value);
    let members = parser.deserialize_any(MemberVisitor).ok()?;
    parser.end().ok().map(|()| members)
}

pub fn elements(list: &str) -> impl Iterator<Item = &str> {
    members(list).into_iter().flatten().map(|(_, element)| element)
}

/// The value of a key that needs no escapes.
pub fn get<'a>(members: &[Member<'a>], name: &str) -> Option<&'a str> {
    let is_named = |key: &str| key.len() == name.len() + 2 && key[1..].starts_with(name);
    Some(members.iter().find(|(key, _)| is_named(key))?.1)
}

struct MemberVisitor;

impl<'a> Visitor<'a> for MemberVisitor {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut object: M) -> Result<Self::Value, M::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            if members.len() < MOST_PARTS {
                members.push((key.get(), value.get()));
            }
        }
        Ok(members)
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut list: S) -> Result<Self::Value, S::Error> {
        let mut members = Vec::new();
        while let Some(element) = list.next_element::<&RawValue>()? {
            if members.len() < MOST_PARTS {
                members.push(("", element.get()));
            }
        }
        Ok(members)
    }
}
