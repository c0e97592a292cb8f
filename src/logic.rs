//! Solving as a person would: one step at a time, each with a reason, and never a guess.
//!
//! A finder, in `patterns` or `chains`, looks for the `step`s of one technique in a `position`. The
//! `ladder` tries finders in a given order: the `explainer`'s, which rates a puzzle, or a `player`'s,
//! which teaches. `course` gathers the steps of a hint or an explanation, and `words` tells them.
//! Some techniques assume that there is just one solution, so only such puzzles may be passed in.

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
pub use player::order::passed_over;
pub use player::practice::practice;
pub use position::{Candidate, Cells, Digit, Digits, Marks, Position, Set, peers};
pub use step::{Deduction, Difficulty, Level, Rating, Technique};
pub use words::links::Link;
pub use words::nudge::Focus;
pub use words::phrases::list;
