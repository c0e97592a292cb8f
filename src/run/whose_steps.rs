//! `--steps`: whose steps `hint` and `explain` take.

use clap::ValueEnum;

use crate::logic::StepOrder;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum WhoseSteps {
    /// As a good player would: singles first, named patterns before chains
    Player,
    /// Sudoku Explainer's, which show why a puzzle has its rating
    Explainer,
}

impl From<WhoseSteps> for StepOrder {
    fn from(order: WhoseSteps) -> Self {
        match order {
            WhoseSteps::Player => Self::PLAYER,
            WhoseSteps::Explainer => Self::EXPLAINER,
        }
    }
}
