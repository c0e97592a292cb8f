//! Prints a record as it came, with or without its result as one more field.

use crate::input::{Joint, Original};

/// Whether a command prints its input lines, and which.
#[derive(Default)]
pub struct Echo {
    pub filter: Option<Filter>,
    /// The name of the field to append.
    pub column: Option<&'static str>,
    pub keeps_header: bool,
    /// The filter picks results, and not input lines.
    pub filters_results: bool,
}

/// Like grep, a filter prints the lines that match, and fails only if there is none.
#[derive(Clone, Copy)]
pub struct Filter {
    pub keeps_malformed: bool,
}

impl Filter {
    /// The filter of an `--only` list, if there is one.
    pub fn of<T: PartialEq>(only: &[T], malformed: &T) -> Option<Self> {
        (!only.is_empty()).then(|| Self { keeps_malformed: only.contains(malformed) })
    }
}

impl Echo {
    pub fn is_on(&self) -> bool {
        self.filter.is_some() && !self.filters_results || self.column.is_some()
    }

    pub fn header(&self, header: &Original, out: &mut Vec<u8>) {
        if self.keeps_header || self.column.is_some() {
            let names = || header.text.split(|byte| b",;\t|\"\r".contains(byte)).map(<[u8]>::trim_ascii);
            let is_taken = |name: &str| names().any(|taken| taken.eq_ignore_ascii_case(name.as_bytes()));
            self.record(header, free_name(self.column.unwrap_or_default(), is_taken).as_bytes(), out);
        }
    }

    /// A result is a word, a number or a grid, so it never needs quoting or escaping.
    pub fn record(&self, Original { text, joint }: &Original, result: &[u8], out: &mut Vec<u8>) {
        let (line, cr) = text.split_at(text.len() - usize::from(text.ends_with(b"\r")));
        let mut write = |parts: &[&[u8]]| parts.iter().for_each(|part| out.extend_from_slice(part));
        match (self.column, joint) {
            (None, _) => write(&[line]),
            (Some(_), Joint::Delimiter(b'|')) if line.ends_with(b"|") => write(&[line, b" ", result, b" |"]),
            (Some(_), &Joint::Delimiter(delimiter)) => write(&[line, &[delimiter], result]),
            (Some(column), Joint::Object(range)) => {
                // The objects of an array come out one a line, without its commas and brackets.
                let spaces =
                    |text: &'_ [u8]| if text.trim_ascii().is_empty() { text.to_vec() } else { Vec::new() };
                let keys = line[range.start..range.end - 1].trim_ascii_end();
                let is_taken = |name: &str| has_key(keys, name);
                let is_spaced = keys.windows(3).any(|gap| gap == b"\": ");
                let [comma, colon] = if is_spaced { [", ", ": "] } else { [",", ":"] };
                let key = format!(
                    "{}\"{}\"{colon}\"",
                    &comma[usize::from(keys.ends_with(b","))..],
                    free_name(column, is_taken)
                );
                write(&[
                    &spaces(&line[..range.start]),
                    keys,
                    key.as_bytes(),
                    result,
                    b"\"",
                    &line[range.start + keys.len()..range.end],
                    &spaces(&line[range.end..]),
                ]);
            }
        }
        write(&[cr, b"\n"]);
    }
}

fn has_key(object: &[u8], name: &str) -> bool {
    let parts = || object.split(|&byte| byte == b'"');
    parts()
        .zip(parts().skip(1))
        .any(|(key, after)| key == name.as_bytes() && after.trim_ascii_start().starts_with(b":"))
}

/// `name`, or else `name_2`, `name_3` and so on.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut free, mut suffix) = (name.to_owned(), 1);
    while is_taken(&free) {
        suffix += 1;
        free = format!("{name}_{suffix}");
    }
    free
}
