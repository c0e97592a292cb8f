//! Text that stays text in HTML and SVG.

use std::fmt::{self, Display, Write};

/// Fit for the content of an element, or for an attribute in quotes. It stays on one line.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&apos;"),
            // XML forbids most control characters, even as references.
            _ if character.is_control() => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_can_end_an_element_an_attribute_or_a_line() {
        assert_eq!(
            Escaped("<a b='c'>\"&amp;\n\0é").to_string(),
            "&lt;a b=&apos;c&apos;&gt;&quot;&amp;amp;  é"
        );
    }
}
