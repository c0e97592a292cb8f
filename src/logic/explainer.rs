//! Sudoku Explainer's way to solve: its order, its forcing chains, and the rating that they give.

pub mod basis;
pub mod finding;
pub mod forcing;
pub mod grade;
pub mod inner;
pub mod multiple;
pub mod nested;
mod order;
pub mod simple;
pub mod tier;
pub mod trial;
