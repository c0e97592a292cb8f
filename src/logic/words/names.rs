//! What a step is called: by its technique on the rating scale, and by its shape among players.

use crate::logic::position::Position;
use crate::logic::step::Technique::{self, *};
use crate::logic::step::{Chain, Deduction, Pattern};

impl Deduction {
    /// The name that players know.
    pub fn name(&self) -> String {
        self.shape().map_or_else(|| in_words(self.step.technique), str::to_owned)
    }

    /// The technique, and the shape's name if it has one, as in `X-chain, Skyscraper`.
    pub fn title(&self) -> String {
        let technique = in_words(self.step.technique);
        self.shape().map_or(technique.clone(), |shape| format!("{technique}, {shape}"))
    }

    fn shape(&self) -> Option<&'static str> {
        match self.step.pattern {
            Pattern::Deadly { exits, spare, .. } if self.step.technique == BivalueGrave => {
                (exits.len() == 1 && spare.len() == 1).then_some("BUG+1")
            }
            Pattern::Chain(_) => None,
            _ => Some(chain_shape(&self.position, &self.chain()?)),
        }
    }
}

/// The narrowest name that players have for a chain of the Explainer's.
fn chain_shape(position: &Position, chain: &Chain) -> &'static str {
    let pair = position.digits_in(chain.ends()[0].cells);
    let mut cells = chain.links.iter().flat_map(|link| link.cells().iter());
    match chain {
        _ if pair.len() == 2 && cells.all(|cell| position.digits(cell) == pair) => "Remote Pairs",
        _ if chain.has_shape(Skyscraper) => "Skyscraper",
        _ if chain.has_shape(TwoStringKite) => "Two-String Kite",
        _ if chain.has_shape(TurbotFish) => "Turbot Fish",
        _ if chain.has_shape(WWing) => "W-Wing",
        _ if chain.links.iter().all(|link| link.unit().is_none()) => "XY-Chain",
        _ => "AIC",
    }
}

/// The technique's name as it is written in a sentence.
fn in_words(technique: Technique) -> String {
    let word = |word: &str| match word {
        "w" | "x" | "y" | "xy" | "xyz" => word.to_uppercase() + "-",
        "als" => "ALS-".to_owned(),
        "two" => "two-".to_owned(),
        "aic" | "xz" => word.to_uppercase(),
        _ => format!("{word} "),
    };
    let words: String = technique.name().split('-').map(word).collect();
    if technique == SueDeCoq { "Sue de Coq".to_owned() } else { words.trim_end().to_owned() }
}
