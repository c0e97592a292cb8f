//! What a step is called: by its technique on the rating scale, and by its shape among players.

use crate::grid::Unit;
use crate::logic::position::{BOXES, Position, units_of};
use crate::logic::step::{Chain, Deduction, Pattern, Technique, Within};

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
            Pattern::Chain(_) => None,
            _ => Some(chain_shape(&self.position, &self.chain()?)),
        }
    }
}

/// The first name that fits, from the narrowest.
fn chain_shape(position: &Position, chain: &Chain) -> &'static str {
    let (links, [first, last]) = (&chain.links[..], chain.ends());
    let pair = position.digits_in(first.cells);
    if pair.len() == 2
        && links.iter().all(|link| link.cells().iter().all(|cell| position.digits(cell) == pair))
    {
        return "Remote Pairs";
    }
    match links.iter().map(|link| link.within).collect::<Vec<_>>()[..] {
        [Within::Unit(one), Within::Unit(other)] if first.digit == last.digit => {
            let joints = (links[0].to.cells | links[1].from.cells).common(units_of);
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
        [Within::Cells(_), Within::Unit(_), Within::Cells(end)]
            if position.digits_in(end) == pair
                && first.digit == last.digit
                && links[1].to.digit == links[0].to.digit =>
        {
            "W-Wing"
        }
        _ if links.iter().all(|link| link.unit().is_none()) => "XY-Chain",
        _ => "AIC",
    }
}

/// The technique's name as it is written in a sentence.
fn in_words(technique: Technique) -> String {
    match (technique, technique.name().split_once('-')) {
        (Technique::TwoStringKite, _) => "two-string kite".into(),
        (Technique::FinnedXWing, _) => "finned X-wing".into(),
        (Technique::SueDeCoq, _) => "Sue de Coq".into(),
        (Technique::GroupedAic, _) => "grouped AIC".into(),
        (Technique::Aic | Technique::AlsXz, _) => technique.name().to_uppercase(),
        (Technique::AlsXyWing, _) => "ALS-XY-wing".into(),
        (_, Some((letters @ ("w" | "x" | "y" | "xy" | "xyz" | "als"), rest))) => {
            format!("{}-{rest}", letters.to_uppercase())
        }
        _ => technique.name().replace('-', " "),
    }
}
