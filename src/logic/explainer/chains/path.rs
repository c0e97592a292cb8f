//! Chains in which each claim follows from the one before it alone, and the steps that they make.

use crate::logic::explainer::chains::graph::{ChoiceId, Claim, Edge};
use crate::logic::explainer::chains::length::Length;
use crate::logic::explainer::chains::vertices::{Vertex, Vertices};
use crate::logic::step::{Effect, Pattern, Step, Supposition, Technique};

/// A claim, and links to candidates that are false and true in turn.
pub struct Path {
    pub start: Claim,
    pub links: Vec<Edge>,
}

impl Path {
    fn vertices(&self) -> impl DoubleEndedIterator<Item = Vertex> {
        std::iter::once(self.start.vertex()).chain(self.links.iter().map(|link| link.to()))
    }

    pub fn claims(&self) -> impl Iterator<Item = Claim> {
        let truths = [self.start.is_true(), !self.start.is_true()].into_iter().cycle();
        self.vertices().zip(truths).map(|(vertex, is_true)| Claim::new(vertex, is_true))
    }

    fn end(&self) -> Claim {
        let vertex = self.links.last().map_or(self.start.vertex(), |link| link.to());
        Claim::new(vertex, self.start.is_true() == self.links.len().is_multiple_of(2))
    }

    /// The links to true candidates.
    fn forced(&self) -> impl Iterator<Item = Edge> {
        self.links.iter().copied().skip(self.start.is_true().into()).step_by(2)
    }

    /// From the opposite of its end to the opposite of its start.
    fn reversed(&self) -> Self {
        let back = self.links.iter().rev().zip(self.vertices().rev().skip(1));
        let links = back.map(|(link, to)| Edge::new(link.choice().side(), to)).collect();
        Self { start: self.end().opposite(), links }
    }

    fn case(&self) -> Supposition {
        self.start.supposed(self.forced().map(Edge::consequence).collect())
    }
}

/// An argument made of paths.
pub struct TracedChain {
    pub technique: Technique,
    pub form: PathForm,
}

pub enum PathForm {
    /// The path ends in the opposite of its start.
    Absurd(Path),
    /// The path ends in its start, and rules out these candidates in either direction.
    Cycle(Path, Box<Vertices>),
    /// A path from each member of the choice, and all end in the same claim.
    Cases(ChoiceId, Vec<Path>),
}

impl TracedChain {
    pub fn paths(&self) -> &[Path] {
        match &self.form {
            PathForm::Absurd(path) | PathForm::Cycle(path, _) => std::slice::from_ref(path),
            PathForm::Cases(_, paths) => paths,
        }
    }

    pub fn length(&self) -> Length {
        match &self.form {
            PathForm::Cycle(path, _) => Length::of(path.links.len()),
            _ => self.paths().iter().map(|path| Length::CLAIM + Length::of(path.links.len())).sum(),
        }
    }

    /// What it rules out, of which some may be gone already.
    pub fn denies(&self) -> Vertices {
        match &self.form {
            PathForm::Cycle(_, removes) => **removes,
            _ => self.paths()[0].end().denies(),
        }
    }

    /// The members of the choices whose size it relies on. Of a cycle the scale counts every link.
    pub fn grounds(&self) -> Vertices {
        let with = |all, link: Edge| all | *link.choice().members();
        match &self.form {
            PathForm::Absurd(path) => path.forced().fold(Vertices::EMPTY, with),
            PathForm::Cycle(path, _) => path.links.iter().copied().fold(Vertices::EMPTY, with),
            PathForm::Cases(choice, paths) => {
                paths.iter().flat_map(Path::forced).fold(*choice.members(), with)
            }
        }
    }

    pub fn step(&self) -> Step {
        let (pattern, effect) = match &self.form {
            PathForm::Absurd(path) => {
                let mut back = path.vertices().rev().map(Vertex::candidate);
                let clash = if path.start.is_true() { back.next().zip(back.next()) } else { None };
                (Pattern::Absurd { case: path.case(), clash: clash.map(Into::into) }, path.end().effect())
            }
            PathForm::Cycle(path, removes) => {
                let mut cases = vec![path.case(), path.reversed().case()];
                // That the start is true has been supposed.
                cases[0].consequences.pop();
                (Pattern::Cases { choice: None, cases }, Effect::Remove(removes.marks()))
            }
            PathForm::Cases(choice, paths) => {
                let cases = paths.iter().map(Path::case).collect();
                (Pattern::Cases { choice: Some(choice.choice()), cases }, paths[0].end().effect())
            }
        };
        Step::new(self.technique, pattern, effect).rated(self.length().rating(self.technique.least()))
    }
}
