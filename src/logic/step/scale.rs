//! The scale of Sudoku Explainer 1.2.1: ratings, their levels, and sets of them.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::logic::position::bits::set_operators;

/// How hard a step is, in tenths: `Rating(26)` is shown as `2.6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub u8);

impl Rating {
    /// The rating of the hardest puzzles known.
    pub const TOP: Self = Self(119);
    /// In a [`Difficulty`], this stands for all higher ratings too.
    const LAST: Self = Self(127);
    pub const ENDLESS: Self = Self(u8::MAX);

    pub fn level(self) -> Level {
        match self.0 {
            ..15 => Level::Easy,
            15..25 => Level::Medium,
            25..50 => Level::Hard,
            50.. => Level::Diabolical,
        }
    }

    pub fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl FromStr for Rating {
    type Err = BadDifficulty;

    fn from_str(text: &str) -> Result<Self, BadDifficulty> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let is_digits = |part: &str, most| {
            (1..=most).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
        };
        if !is_digits(whole, 2) || !is_digits(tenth, 1) {
            return Err(BadDifficulty::Unknown(text.to_owned()));
        }
        Ok(Self(format!("{whole}{tenth}").parse().unwrap_or(u8::MAX)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Diabolical,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    pub fn word(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
        }
    }
}

/// A set of ratings. It is read from a comma list of levels (`hard`), ratings (`2.6`), ranges
/// (`3.0-4.4`, `easy-hard`) and ranges with no end (`7.0+`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty(u128);

impl Difficulty {
    pub const ANY: Self = Self(u128::MAX);
    pub const NONE: Self = Self(0);

    pub const fn between(least: Rating, most: Rating) -> Self {
        Self(u128::MAX << least.0 & u128::MAX >> (127 - most.0))
    }

    pub fn contains(self, rating: Rating) -> bool {
        self.0 >> rating.min(Rating::LAST).0 & 1 == 1
    }

    /// The lowest of the ratings, of which there must be some.
    pub const fn least(self) -> Rating {
        Rating(self.0.trailing_zeros() as u8)
    }

    /// The highest of the ratings, or 0.0 if there are none.
    pub fn most(self) -> Rating {
        let most = Rating(self.0.checked_ilog2().unwrap_or(0) as u8);
        if most == Rating::LAST { Rating::ENDLESS } else { most }
    }

    /// The ratings above this one are all in the set, or none of them is.
    pub fn last_bound(self) -> Rating {
        if self.contains(Rating::ENDLESS) { Self::ANY - self } else { self }.most()
    }

    /// The lowest and the highest rating of a level or a rating.
    fn ends_of(word: &str) -> Result<[Rating; 2], BadDifficulty> {
        let word = word.trim();
        let is_of_level = |rating: &Rating| rating.level().word().eq_ignore_ascii_case(word);
        let mut ratings = (0..=Rating::LAST.0).map(Rating).filter(is_of_level);
        match (ratings.next(), ratings.next_back()) {
            (Some(least), Some(most)) => Ok([least, most]),
            _ => word.parse().map(|rating| [rating; 2]),
        }
    }

    fn of_item(item: &str) -> Result<Self, BadDifficulty> {
        let (from, to) = match (item.strip_suffix(['+', '-']), item.split_once('-')) {
            (Some(from), _) => (from, Level::Diabolical.word()),
            (None, Some(ends)) => ends,
            (None, None) => (item, item),
        };
        let end = |word| Self::ends_of(word).map_err(|_| BadDifficulty::Unknown(item.to_owned()));
        let (least, most) = (end(from)?[0], end(to)?[1]);
        if least > Rating::LAST {
            Err(BadDifficulty::OffTheScale(item.to_owned()))
        } else if least > most {
            Err(BadDifficulty::Backwards(item.to_owned()))
        } else {
            Ok(Self::between(least, most.min(Rating::LAST)))
        }
    }

    fn combine(self, other: Self, bits: impl Fn(u128, u128) -> u128) -> Self {
        Self(bits(self.0, other.0))
    }
}

set_operators!(Difficulty);

impl FromStr for Difficulty {
    type Err = BadDifficulty;

    fn from_str(text: &str) -> Result<Self, BadDifficulty> {
        text.split(',').try_fold(Self::NONE, |all, item| Ok(all | Self::of_item(item.trim())?))
    }
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum BadDifficulty {
    #[error(
        "'{0}' is not a level (easy, medium, hard, diabolical), a rating (2.6) or a range (3.0-4.4, 7.0+)"
    )]
    Unknown(String),
    #[error("the range '{0}' ends below its start")]
    Backwards(String),
    #[error("'{0}' is beyond the scale: the hardest puzzles known rate {top}", top = Rating::TOP)]
    OffTheScale(String),
}
