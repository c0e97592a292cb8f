//! A good player's way to solve: the order of steps, the choice among them, and what can be asked.

pub mod listing;
pub mod order;
pub mod practice;
