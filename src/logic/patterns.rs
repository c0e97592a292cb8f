//! The finders of patterns: steps that a player sees at once, without following a chain.

pub mod aligned;
pub mod deadly;
pub mod lock;
pub mod locked;
pub mod singles;
pub mod subsets;
pub mod wings;
