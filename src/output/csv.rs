//! Rows of CSV.

use super::value::Value;

/// The first line. The names are our own, and need no quotes.
pub fn header(names: &[&str]) -> String {
    names.join(",") + "\n"
}

/// Appends a row, with no line end.
#[inline]
pub fn write_row<'a>(values: impl IntoIterator<Item = Value<'a>>, out: &mut Vec<u8>) {
    let row_start = out.len();
    for (place, value) in values.into_iter().enumerate() {
        if place > 0 {
            out.push(b',');
        }
        let start = out.len();
        value.write_text(out);
        if matches!(value, Value::Text(_)) {
            quote(start, b',', out);
        }
    }
    // Readers of CSV skip an empty line, which would shift every later row.
    if out.len() == row_start {
        out.extend(b"\"\"");
    }
}

/// Puts the field at the end of `out` in quotes, if it needs them.
pub fn quote(start: usize, delimiter: u8, out: &mut Vec<u8>) {
    let field = &out[start..];
    if memchr::memchr3(delimiter, b'"', b'\n', field).is_some() || field.contains(&b'\r') {
        let text = String::from_utf8_lossy(&out.split_off(start)).replace('"', "\"\"");
        out.extend(format!("\"{text}\"").bytes());
    }
}
