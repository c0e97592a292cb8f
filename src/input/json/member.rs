//! One level of a JSON value, parsed by `serde_json`. Its members stay as they are written.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::characters::has;
use crate::input::record::Needs;
use crate::input::roles::Role;

/// A key and its value. An element of an array has the empty key.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Member<'a> {
    pub fn name(&self) -> &'a str {
        without_quotes(self.key)
    }

    pub fn role(&self, needs: &Needs) -> Role {
        Role::named(unquote(self.key).as_bytes(), needs)
    }
}

/// Parses one level of a value, and checks the rest. A string or a number has no members.
pub fn parse(value: &str) -> serde_json::Result<Vec<Member<'_>>> {
    if !value.trim_start().starts_with(['[', '{']) {
        return serde_json::from_str::<&RawValue>(value).map(|_| Vec::new());
    }
    let mut parser = serde_json::Deserializer::from_str(value);
    let members = parser.deserialize_any(Members)?;
    parser.end().map(|()| members)
}

/// The members of a value that has been checked.
pub fn members(value: &str) -> Vec<Member<'_>> {
    parse(value).unwrap_or_default()
}

/// The text of a string, or any other value as it is written.
#[inline]
pub fn unquote(value: &str) -> Cow<'_, str> {
    let is_escaped = has(value.as_bytes(), |byte| byte == b'\\');
    let unescaped = is_escaped.then(|| serde_json::from_str::<String>(value).ok()).flatten();
    unescaped.map_or(without_quotes(value).into(), Cow::from)
}

#[inline]
fn without_quotes(value: &str) -> &str {
    if let [b'"', .., b'"'] = value.as_bytes() { &value[1..value.len() - 1] } else { value }
}

/// Python writes `NaN` for a missing number.
pub fn without_nan(text: &str) -> String {
    text.replace("NaN", "null")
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
