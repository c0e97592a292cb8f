//! Solving as a person would: one step at a time, each with a reason, and never a guess.
//!
//! A technique is a function from a position to a step. The `ladder` tries them from the easiest
//! up, and a rating, a hint and an explanation are three readings of the steps that it takes. Some
//! techniques assume that there is just one solution, so only such puzzles may be passed in.

mod aligned;
mod argument;
mod chains;
mod course;
mod cycles;
mod deadly;
mod eureka;
mod forcing;
mod geometry;
mod grade;
mod graph;
mod ladder;
mod links;
mod locked;
mod names;
mod nudge;
mod position;
mod reach;
mod scale;
mod sets;
mod singles;
mod step;
mod subsets;
mod technique;
#[cfg(test)]
mod tests;
mod trial;
mod wings;
mod words;

pub use course::{Deduction, explain, hint};
pub use grade::Grade;
pub use links::Link;
pub use nudge::Focus;
pub use position::Position;
pub use scale::{Difficulty, Level, Rating};
pub use sets::{Candidate, Cells, Digit, Digits};
pub use singles::is_easy;
pub use technique::Technique;
pub use words::list;
