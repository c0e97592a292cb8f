//! Grids in, and grids or verdicts out. Nothing here reads or prints.

pub mod canonical;
pub mod depth;
pub mod forms;
pub mod generate;
pub mod minimize;
pub mod neighbors;
pub mod repair;
pub mod replies;
pub mod standing;
pub mod verify;
