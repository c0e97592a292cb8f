//! What kind of puzzle is asked for, whether there can be one, and whether a puzzle is of that kind.

use thiserror::Error;

use super::SolvedPuzzle;
use super::shape::Shape;
use crate::grid::{CELLS, Grid};
use crate::logic::{Difficulty, Grade, Ladder, Level, Rating, Technique, practice};

/// Each full house uses up a unit, and only 21 of the 27 are independent of each other.
const GIVENS_FOR_FULL_HOUSES: usize = CELLS - 21;

/// What solving a puzzle is to be like.
#[derive(Clone, Copy)]
pub struct Hardness {
    /// The ratings that will do.
    pub difficulty: Difficulty,
    /// The technique of the hardest step.
    pub technique: Option<Technique>,
    /// The technique that a player is to practise.
    pub practice: Option<Technique>,
    /// Ratings go on with nested chains.
    pub is_deep: bool,
}

pub struct Order {
    pub shape: Shape,
    pub hardness: Hardness,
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
    /// It does not need the technique that is to be practised, or needs another too.
    OtherSteps,
    /// It has a wrong number of givens, an empty unit, or a given that could go.
    OtherShape,
    /// Its walk or climb met nothing that would do in so many steps, each of which counts as a candidate.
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
    #[error("ratings from {} on need --deep", Technique::NestedChains.least())]
    NeedsDeep,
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
    pub fn new(shape: Shape, hardness: Hardness) -> Result<Self, Impossible> {
        let Hardness { difficulty, technique, is_deep, .. } = hardness;
        let ratings = possible_ratings(hardness)?;
        let takes_solved_grids = technique.is_none() && difficulty.contains(Rating(0));
        if !(takes_solved_grids && shape.fewest_givens() == CELLS) {
            check_givens(&shape, ratings)?;
        }

        // That a puzzle is harder than some rating shows much sooner than how hard it is.
        let refused = (0..=Rating::TOP.0).map(Rating).rfind(|&rating| !difficulty.contains(rating));
        let threshold = refused.unwrap_or(Rating(0));
        let is_open_ended = technique.is_none() && (is_deep || threshold < Technique::Reveal.least());
        let ceiling =
            if is_open_ended { threshold } else { technique.map_or(difficulty, |_| ratings).most() };
        Ok(Self { shape, hardness, ceiling, is_open_ended })
    }

    /// Whether every candidate will do.
    pub fn takes_all(&self) -> bool {
        self.takes_any_rating() && self.hardness.practice.is_none() && self.shape.fits_all()
    }

    fn takes_any_rating(&self) -> bool {
        self.hardness.difficulty == Difficulty::ANY && self.hardness.technique.is_none()
    }

    /// As many puzzles as one core makes and judges in several seconds. Chains take long to rule out,
    /// and so do the steps of a walk. Some techniques are so rare that their practice needs far more,
    /// and so does a climb.
    pub fn usual_patience(&self) -> u64 {
        if self.hardness.practice.is_some() {
            2_000_000
        } else if self.needs_climb() {
            200_000
        } else if self.ceiling < Technique::XCycle.least() && !self.shape.needs_walk {
            100_000
        } else {
            25_000
        }
    }

    /// Whether only ratings will do that thinning hardly ever gives.
    pub fn needs_climb(&self) -> bool {
        self.hardness.is_deep && self.hardness.difficulty.least() > Technique::Reveal.least()
    }

    /// Whether only easy puzzles will do.
    pub fn is_easy(&self) -> bool {
        !self.is_open_ended && self.ceiling.level() == Level::Easy
    }

    /// Judges all but whether a given could go.
    pub fn judge(&self, SolvedPuzzle { puzzle, solution }: &SolvedPuzzle) -> Result<(), Miss> {
        if !self.shape.fits(puzzle) {
            return Err(Miss::OtherShape);
        }
        if self.hardness.practice.is_some_and(|technique| practice(technique, puzzle, solution).is_none()) {
            return Err(Miss::OtherSteps);
        }
        if self.takes_any_rating() || self.needs_climb() {
            return Ok(());
        }
        self.judge_rating(puzzle)
    }

    /// The puzzle must have exactly one solution.
    pub fn judge_rating(&self, puzzle: &Grid) -> Result<(), Miss> {
        let Hardness { difficulty, technique, is_deep, .. } = self.hardness;
        let ladder = Ladder::from(puzzle);
        match Grade::within(if is_deep { ladder.deep(None) } else { ladder }, self.ceiling) {
            None if self.is_open_ended => Ok(()),
            None => Err(Miss::TooHard),
            Some(grade) if grade.is_in(difficulty) && (technique.is_none() || grade.hardest == technique) => {
                Ok(())
            }
            Some(grade) => Err(Miss::Rated(grade.rating)),
        }
    }
}

/// The ratings of the difficulty that the technique, or else any, gives a puzzle.
fn possible_ratings(
    Hardness { difficulty, technique, is_deep, .. }: Hardness,
) -> Result<Difficulty, Impossible> {
    if !is_deep && difficulty.least() >= Technique::NestedChains.least() {
        return Err(Impossible::NeedsDeep);
    }
    let deep =
        if is_deep { Difficulty::between(Technique::Reveal.least(), Rating::TOP) } else { Difficulty::NONE };
    let any = || Technique::ALL.iter().fold(deep, |all, technique| all | technique.ratings());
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
