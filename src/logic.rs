//! Solving as a person would: one step at a time, each with a reason, and never a guess.
//!
//! A technique is a function from a position to a step. The `ladder` tries them from the easiest
//! up, and a rating, a hint and an explanation are three readings of the steps that it takes. Some
//! techniques assume that there is just one solution, so only such puzzles may be passed in.
//!
//! # Quirks that are copied on purpose
//!
//! A rating is only of use if it is the one that Sudoku Explainer gives. So these are as they are
//! there, though logic would allow more or find them odd:
//!
//! | Module | Quirk |
//! |---|---|
//! | `deadly` | A bivalue grave with several spare digits needs each in a unit where no other exit has it. |
//! | `aligned` | A triple needs two witnesses, and a cell of at most three digits that sees another. |
//! | `length` | The first and the last claim of an argument are free. |
//! | `simple`, `basis` | Ties go by kind, and then by where in the grid an argument starts. |
//! | `graph`, `trial` | AllowedLinks are tried by cell, box, row and column, and a claim keeps its first proof, though a later one may be shorter. |
//! | `cycles` | A cycle removes nothing from its own cells, and a search passes each candidate once. |
//! | `multiple` | A choice is left out if its first cell has only two candidates. |
//! | `inner` | What counts as a blank is up to the position outside the trial. |
//! | `path` | The weak links of an inner cycle have parents too. |
//! | `finding` | The removals of one finding come in the order of a hash table. |
//! | `nested` | The parents of findings within findings add no length. |

mod chains;
mod course;
mod explainer;
mod ladder;
mod patterns;
mod player;
mod position;
mod step;
#[cfg(test)]
mod tests;
mod words;

pub use course::{explain, hint, settle};
pub use explainer::grade::Grade;
pub use ladder::{Ladder, StepOrder};
pub use player::listing::{open_steps, steps_of};
pub use player::practice::practice;
pub use position::{Candidate, Cells, Digit, Digits, Marks, Position};
pub use step::{Deduction, Difficulty, Level, Rating, Technique};
pub use words::links::Link;
pub use words::nudge::Focus;
pub use words::phrases::list;
