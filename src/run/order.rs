//! `--steps`: whose steps `hint` and `explain` take.

use clap::ValueEnum;

use crate::logic::StepOrder;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Order {
    /// As a good player would: singles first, named patterns before chains
    Player,
    /// Sudoku Explainer's, which show why a puzzle has its rating
    Explainer,
}

impl From<Order> for StepOrder {
    fn from(order: Order) -> Self {
        match order {
            Order::Player => Self::PLAYER,
            Order::Explainer => Self::EXPLAINER,
        }
    }
}
