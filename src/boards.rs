//! The data that the solver works on. Nothing here searches.

pub mod board;
pub mod notes;
pub mod planes;
mod puzzles;
mod question;
pub mod scores;
pub mod stack;

pub use puzzles::Puzzles;
pub use question::Question;
pub use scores::Quota;
