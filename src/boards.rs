//! The data that the solver works on. Nothing here searches.

pub mod board;
pub mod counts;
pub mod planes;
mod puzzles;
pub mod stack;
pub mod summaries;

pub use counts::Quota;
pub use puzzles::{Puzzles, Question};
