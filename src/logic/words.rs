//! How a step is told and shown: its name, its reason, a nudge towards it, and its links.

pub mod argument;
pub mod eureka;
pub mod links;
pub mod names;
pub mod nudge;
pub mod sentence;
