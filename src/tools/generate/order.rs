//! What kind of puzzle is asked for, whether there can be one, and whether a puzzle is of that kind.

use thiserror::Error;

use super::shape::Shape;
use crate::grid::{CELLS, Grid};
use crate::logic::{Difficulty, Grade, Level, Rating, Technique};

/// Each full house uses up a unit, and only 21 of the 27 are independent of each other.
const GIVENS_FOR_FULL_HOUSES: usize = CELLS - 21;

pub struct Order {
    pub shape: Shape,
    /// The ratings that will do.
    difficulty: Difficulty,
    technique: Option<Technique>,
    /// How far a puzzle has to be rated.
    ceiling: Rating,
    /// All that is harder will do too.
    is_open_ended: bool,
}

/// Why a candidate will not do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    Rated(Rating),
    /// It rates above all that was asked for.
    TooHard,
    /// It has a wrong number of givens, or an empty unit.
    OtherShape,
    /// Its walk met nothing that would do in so many steps, each of which counts as a candidate.
    Lost(u64),
}

#[derive(Debug, Error, PartialEq)]
pub enum Impossible {
    #[error("{} is never the hardest step of a puzzle", .0.name())]
    NeverHardest(Technique),
    #[error("{} rates {}, which is not of that difficulty", .0.name(), span(*.0))]
    OtherDifficulty(Technique),
    #[error("no technique that `sudoku rate` knows gives such a rating")]
    NoSuchRating,
    #[error("a puzzle with {0} givens or more rates {1} at most")]
    TooManyGivens(usize, Rating),
    #[error(
        "a puzzle that needs only full houses has {GIVENS_FOR_FULL_HOUSES} givens or more; try --min-clues 70"
    )]
    TooFewGivens,
}

fn span(technique: Technique) -> String {
    let (least, most) = (technique.least(), technique.most());
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

impl Order {
    pub fn new(
        shape: Shape,
        difficulty: Difficulty,
        technique: Option<Technique>,
    ) -> Result<Self, Impossible> {
        let ratings = possible_ratings(difficulty, technique)?;
        let takes_solved_grids = technique.is_none() && difficulty.contains(Rating(0));
        if !(takes_solved_grids && shape.fewest_givens() == CELLS) {
            check_givens(&shape, ratings)?;
        }

        // That a puzzle is harder than some rating shows much sooner than how hard it is.
        let refused = (0..=Rating::TOP.0).map(Rating).rfind(|&rating| !difficulty.contains(rating));
        let threshold = refused.unwrap_or(Rating(0));
        let is_open_ended = technique.is_none() && threshold < Technique::Reveal.least();
        let ceiling =
            if is_open_ended { threshold } else { technique.map_or(difficulty, |_| ratings).most() };
        Ok(Self { shape, difficulty, technique, ceiling, is_open_ended })
    }

    /// Whether every candidate will do.
    pub fn takes_all(&self) -> bool {
        self.takes_any_rating() && self.shape.fits_all()
    }

    fn takes_any_rating(&self) -> bool {
        self.difficulty == Difficulty::ANY && self.technique.is_none()
    }

    /// As many puzzles as one core makes and judges in several seconds. Chains take long to rule out,
    /// and so do the steps of a walk.
    pub fn usual_patience(&self) -> u64 {
        if self.ceiling < Technique::XCycle.least() && !self.shape.needs_walk() { 100_000 } else { 25_000 }
    }

    /// Whether only easy puzzles will do.
    pub fn is_easy(&self) -> bool {
        !self.is_open_ended && self.ceiling.level() == Level::Easy
    }

    /// The puzzle must have exactly one solution.
    pub fn judge(&self, puzzle: &Grid) -> Result<(), Miss> {
        if !self.shape.fits(puzzle) {
            return Err(Miss::OtherShape);
        }
        if self.takes_any_rating() {
            return Ok(());
        }
        match Grade::within(puzzle, self.ceiling) {
            None if self.is_open_ended => Ok(()),
            Some(grade)
                if grade.is_in(self.difficulty)
                    && self.technique.is_none_or(|_| grade.hardest == self.technique) =>
            {
                Ok(())
            }
            grade => Err(grade.map_or(Miss::TooHard, |grade| Miss::Rated(grade.rating))),
        }
    }
}

/// The ratings of that difficulty that the technique, or else any, gives a puzzle.
fn possible_ratings(difficulty: Difficulty, technique: Option<Technique>) -> Result<Difficulty, Impossible> {
    let any = || Technique::ALL.iter().fold(Difficulty::NONE, |all, technique| all | technique.ratings());
    match (technique.map_or_else(any, Technique::ratings) & difficulty, technique) {
        (Difficulty::NONE, None) => Err(Impossible::NoSuchRating),
        (Difficulty::NONE, Some(technique)) if technique.can_rate(Difficulty::ANY) => {
            Err(Impossible::OtherDifficulty(technique))
        }
        (Difficulty::NONE, Some(technique)) => Err(Impossible::NeverHardest(technique)),
        (ratings, _) => Ok(ratings),
    }
}

/// Refuses ratings that no puzzle of that shape can have.
fn check_givens(shape: &Shape, ratings: Difficulty) -> Result<(), Impossible> {
    let hardest = hardest_with(shape.fewest_givens());
    if ratings.least() > hardest {
        Err(Impossible::TooManyGivens(shape.fewest_givens(), hardest))
    } else if ratings.most() == Technique::FullHouse.most() && shape.most_givens() < GIVENS_FOR_FULL_HOUSES {
        Err(Impossible::TooFewGivens)
    } else {
        Ok(())
    }
}

/// A bound on the rating of a unique puzzle with so many givens.
///
/// Without a full house, a unit with a blank has two, which takes four blanks in all. Without a hidden
/// single in a box, each missing digit is missing twice. Two such digits could trade places, so that
/// takes three digits and six blanks.
fn hardest_with(givens: usize) -> Rating {
    match CELLS - givens {
        0 => Rating(0),
        1..4 => Technique::FullHouse.most(),
        4..6 => Technique::HiddenSingle.least(),
        6.. => Rating::TOP,
    }
}
