//! Candidates as a graph of links, and the searches for chains along them.

pub mod cycles;
pub mod graph;
pub mod length;
mod network;
pub mod path;
pub mod reach;
pub mod shapes;
mod strong;
pub mod templates;
pub mod vertices;
