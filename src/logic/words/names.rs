//! What a step is called: by its technique on the rating scale, and by its shape among players.

use crate::logic::position::{Cells, Position, units_of};
use crate::logic::step::Technique::{self, *};
use crate::logic::step::{Chain, Deduction, Escape, Pattern, StrongLink, Subset};

impl Deduction {
    /// The name that players know.
    pub fn name(&self) -> String {
        self.shape().map_or_else(|| self.variety(), str::to_owned)
    }

    /// The technique, and the shape's name if it has one, as in `X-chain, Skyscraper`.
    pub fn title(&self) -> String {
        self.shape().map_or_else(|| self.variety(), |shape| format!("{}, {shape}", self.variety()))
    }

    /// The technique, or the kind of it that players tell apart.
    fn variety(&self) -> String {
        let (technique, words) = (self.step.technique, in_words(self.step.technique));
        match self.step.pattern {
            Pattern::Naked(Subset { cells, .. }) if cells.common(units_of).has_several() => {
                words.replace("naked", "locked")
            }
            Pattern::Fish { digit, bases, fins, .. }
                if bases.iter().any(|base| !(self.position.places_in(base, digit) - fins).has_several()) =>
            {
                words.replace("finned", "sashimi")
            }
            // The one spare digit of type 5 is in opposite corners.
            Pattern::Deadly { exits, escape: Escape::Digit, .. }
                if technique == UniqueRectangle && exits.common(units_of).is_empty() =>
            {
                format!("{words} type 5")
            }
            Pattern::Deadly { escape, .. } if matches!(technique, UniqueRectangle | UniqueLoop) => {
                format!("{words} type {}", escape.type_number())
            }
            Pattern::Chain(ref chain) if technique == AlsXz && chain.is_loop => {
                format!("doubly linked {words}")
            }
            Pattern::Chain(ref chain) if technique == AlsChain && !chain.is_of_sets() => {
                "AIC with ALS".to_owned()
            }
            _ => words,
        }
    }

    fn shape(&self) -> Option<&'static str> {
        match self.step.pattern {
            Pattern::Deadly { exits, spare, .. } if self.step.technique == BivalueGrave => {
                (exits.len() == 1 && spare.len() == 1).then_some("BUG+1")
            }
            Pattern::Chain(ref chain) if self.step.technique == AlsXz => {
                let cells: Cells = chain.links.iter().map(StrongLink::set).flat_map(Cells::iter).collect();
                (cells.len() == 4 && self.position.digits_in(cells).len() == 4).then_some("WXYZ-wing")
            }
            Pattern::Chain(ref chain) => (chain.is_loop && !chain.is_of_sets()).then_some("continuous loop"),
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
