//! What a step is called: by its technique on the rating scale, and by its shape among players.

use crate::grid::Unit;
use crate::logic::position::Position;
use crate::logic::position::geometry::{BOXES, units_of};
use crate::logic::step::technique::Technique;
use crate::logic::step::{Choice, Deduction, Pattern};
use crate::logic::words::links::Chain;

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
            Pattern::Deadly { exits, spare, .. } if self.step.technique == Technique::BivalueGrave => {
                (exits.len() == 1 && spare.len() == 1).then_some("BUG+1")
            }
            _ => Some(chain_shape(&self.position, &self.chain()?)),
        }
    }
}

/// The first name that fits, from the narrowest.
fn chain_shape(position: &Position, chain: &Chain) -> &'static str {
    let nodes = &chain.candidates;
    let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
    let pair = position.digits(first.cell);
    if pair.len() == 2 && nodes.iter().all(|node| position.digits(node.cell) == pair) {
        return "Remote Pairs";
    }
    match *chain.choices {
        [Choice::Unit(one, digit), Choice::Unit(other, same)] if digit == same => {
            let joints = units_of(nodes[1].cell) & units_of(nodes[2].cell);
            match (one, other) {
                (Unit::Row(_), Unit::Row(_)) | (Unit::Column(_), Unit::Column(_))
                    if !joints.is_within(BOXES) =>
                {
                    "Skyscraper"
                }
                (Unit::Row(_), Unit::Column(_)) | (Unit::Column(_), Unit::Row(_)) if joints.meets(BOXES) => {
                    "Two-String Kite"
                }
                _ => "Turbot Fish",
            }
        }
        [Choice::Cell(_), Choice::Unit(_, digit), Choice::Cell(end)]
            if position.digits(end) == pair && first.digit == last.digit && digit == nodes[1].digit =>
        {
            "W-Wing"
        }
        _ if chain.choices.iter().all(|choice| matches!(choice, Choice::Cell(_))) => "XY-Chain",
        _ => "AIC",
    }
}

/// The technique's name as it is written in a sentence.
fn in_words(technique: Technique) -> String {
    match technique.name().split_once('-') {
        Some((letters @ ("x" | "y" | "xy" | "xyz"), rest)) => format!("{}-{rest}", letters.to_uppercase()),
        _ => technique.name().replace('-', " "),
    }
}
