//! The scale of Sudoku Explainer 1.2.1: ratings, their levels, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr};
use std::str::FromStr;

use thiserror::Error;

/// How hard a step is, in tenths: `Rating(26)` is shown as `2.6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub u8);

impl Rating {
    /// The rating of the hardest puzzles known, and the end of the scale.
    pub const TOP: Self = Self(119);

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

    /// Adds what the scale charges for a chain of so many claims: nothing for six, then a tenth for
    /// each growth by about 40%.
    pub fn plus_length(self, claims: usize) -> Self {
        const LIMITS: [usize; 16] = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770];
        self.plus(LIMITS.iter().take_while(|&&limit| claims > limit).count())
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
        // All that lies beyond the scale is alike.
        Ok(Self(format!("{whole}{tenth}").parse().unwrap_or(u8::MAX).min(Self::TOP.0 + 1)))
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
    pub const ANY: Self = Self::between(Rating(0), Rating::TOP);
    pub const NONE: Self = Self(0);

    pub const fn between(least: Rating, most: Rating) -> Self {
        Self(u128::MAX << least.0 & u128::MAX >> (127 - most.0))
    }

    pub fn contains(self, rating: Rating) -> bool {
        self.0 >> rating.0 & 1 == 1
    }

    /// The lowest of the ratings, of which there must be some.
    pub const fn least(self) -> Rating {
        Rating(self.0.trailing_zeros() as u8)
    }

    /// The highest of the ratings, or 0.0 if there are none.
    pub fn most(self) -> Rating {
        Rating(self.0.checked_ilog2().unwrap_or(0) as u8)
    }

    fn of_level(level: Level) -> Self {
        let ratings = (0..=Rating::TOP.0).map(Rating).filter(|rating| rating.level() == level);
        ratings.fold(Self::NONE, |all, rating| all | Self::between(rating, rating))
    }

    fn of_word(word: &str) -> Result<Self, BadDifficulty> {
        let word = word.trim();
        match Level::ALL.into_iter().find(|level| level.word().eq_ignore_ascii_case(word)) {
            Some(level) => Ok(Self::of_level(level)),
            None => word.parse().map(|rating| Self::between(rating, rating)),
        }
    }

    fn of_item(item: &str) -> Result<Self, BadDifficulty> {
        let (from, to) = match (item.strip_suffix(['+', '-']), item.split_once('-')) {
            (Some(from), _) => (from, Level::Diabolical.word()),
            (None, Some(ends)) => ends,
            (None, None) => (item, item),
        };
        let end = |word| Self::of_word(word).map_err(|_| BadDifficulty::Unknown(item.to_owned()));
        let (least, most) = (end(from)?.least(), end(to)?.most());
        if least > Rating::TOP {
            Err(BadDifficulty::OffTheScale(item.to_owned()))
        } else if least > most {
            Err(BadDifficulty::Backwards(item.to_owned()))
        } else {
            Ok(Self::between(least, most) & Self::ANY)
        }
    }
}

impl FromStr for Difficulty {
    type Err = BadDifficulty;

    fn from_str(text: &str) -> Result<Self, BadDifficulty> {
        text.split(',').try_fold(Self::NONE, |all, item| Ok(all | Self::of_item(item.trim())?))
    }
}

impl BitOr for Difficulty {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Difficulty {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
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
    #[error("'{0}' is beyond the scale, which ends at {top}", top = Rating::TOP)]
    OffTheScale(String),
}
