//! The chains of players: strong links between candidates, groups and sets, and the search along them.

mod network;
pub mod shapes;
mod strong;
