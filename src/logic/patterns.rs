//! The finders of patterns: steps that a player sees at once, without following a chain.

pub mod aligned;
pub mod deadly;
pub mod fish;
mod lock;
pub mod locked;
pub mod rectangles;
pub mod singles;
pub mod subsets;
pub mod sue_de_coq;
pub mod wings;
