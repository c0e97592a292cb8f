//! Reads a picture of a grid as a person would: by where each digit stands.

use crate::EMPTY;

/// Grids as lines of 81 cells.
#[derive(Debug, PartialEq)]
pub struct Seen {
    pub bold: String,
    /// The large digits, bold or not.
    pub digits: String,
    /// Each small digit after its cell, counted from 0.
    pub candidates: Vec<(usize, char)>,
}

impl Seen {
    pub fn of(bold: &str, digits: &str) -> Self {
        Self { bold: bold.to_owned(), digits: digits.to_owned(), candidates: Vec::new() }
    }

    pub fn in_picture(svg: &str) -> Self {
        let mut seen = Self::of(EMPTY, EMPTY);
        for group in svg.split("<g ").skip(1) {
            for text in group.split("<text ").skip(1) {
                let [x, y] = ["x", "y"].map(|name| number(text, name));
                let (cell, digit) = (y / 60 * 9 + x / 60, between(text, ">", "<"));
                if number(group, "font-size") < 30 {
                    seen.candidates.push((cell, digit.parse().unwrap()));
                    continue;
                }
                assert_eq!(&seen.digits[cell..=cell], ".", "two digits in one cell");
                seen.digits.replace_range(cell..=cell, digit);
                if between(group, "font-weight=\"", "\"") == "bold" {
                    seen.bold.replace_range(cell..=cell, digit);
                }
            }
        }
        seen
    }
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).expect(start).0
}

fn number(element: &str, attribute: &str) -> usize {
    between(element, &format!("{attribute}=\""), "\"").parse().unwrap()
}
