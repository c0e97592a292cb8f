//! How a step is told and shown: its name, its reason, a nudge towards it, and its links.

mod argument;
mod chains;
mod eureka;
pub mod links;
mod names;
pub mod nudge;
pub mod phrases;
mod sentence;
