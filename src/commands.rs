//! A file for each command: its options, its result and its formats.

pub mod book;
pub mod canonical;
pub mod check;
pub mod coach;
pub mod count;
pub mod dedupe;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod info;
pub mod minimize;
pub mod neighbors;
pub mod rate;
pub mod show;
pub mod shuffle;
pub mod solve;
pub mod split;
pub mod trace;
pub mod verify;
