//! Words that agree with a number.

use std::fmt::Display;

/// As in `1 step` and `2 steps`.
pub fn counted<N: Copy + Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", agreeing(count, "", "s"))
}

/// The words for one thing, or those for any other number: `agreeing(count, "is", "are")`.
pub fn agreeing<'a, N: PartialEq + From<u8>>(count: N, one: &'a str, other: &'a str) -> &'a str {
    if count == N::from(1) { one } else { other }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_is_singular() {
        assert_eq!(
            [0, 1, 2, 21].map(|count| counted(count, "step")),
            ["0 steps", "1 step", "2 steps", "21 steps"]
        );
    }
}
