//! A step told at length: a chain a link a line, in words that can be checked on the grid.
//!
//! A step within a supposition is told in the same way, further in.

use crate::logic::position::sets::{Candidate, Marks};
use crate::logic::step::{Choice, Deduction, Pattern, Supposition};
use crate::logic::words::eureka;
use crate::logic::words::links::{Chain, Inference, Link};
use crate::logic::words::sentence::{absurdity, denial, is, list, options};

impl Deduction {
    /// For a step that follows chains: what to do, and under it the argument, which ends in its
    /// conclusion. Any other step is its one sentence.
    pub fn lines(&self) -> Vec<String> {
        self.argument_for(&self.action())
    }

    fn argument_for(&self, conclusion: &str) -> Vec<String> {
        let argument = match (self.chain(), &self.step.pattern) {
            (Some(chain), _) => self.along(&chain),
            (None, Pattern::Absurd { case, clash }) => {
                let mut lines = self.suppose(case, Marks::EMPTY);
                lines
                    .extend([format!("  {}", absurdity(case.candidate, *clash)), format!("so {conclusion}")]);
                lines
            }
            (None, Pattern::Cases { choice, cases }) => self.by_cases(*choice, cases, conclusion),
            _ => return vec![self.sentence(conclusion)],
        };
        std::iter::once(format!("{conclusion} ({}):", self.title())).chain(indented(argument)).collect()
    }

    fn along(&self, chain: &Chain) -> Vec<String> {
        let mut lines: Vec<String> = chain.links.iter().map(|&link| sentence(link)).collect();
        lines.extend(
            chain.is_cycle().then(|| "the chain is a loop, so it can start at any of its links".into()),
        );
        lines.extend(self.step.placed().map(|placed| absurdity(placed, None)));
        let mut targets: Vec<Candidate> = self.step.removed().iter().collect();
        while let Some(pincers) = targets.first().and_then(|&target| chain.pincers(target)) {
            let caught = targets.extract_if(.., |target| pincers.iter().all(|end| end.excludes(*target)));
            let caught = caught.fold(Marks::EMPTY, |all, target| all | target.into());
            lines.push(format!("so {} {}", either(pincers), denial(caught)));
        }
        let notation = eureka::line(chain.candidates[0], &chain.links);
        lines.extend(notation.map(|line| format!("{line} {}", eureka::conclusion(&self.step))));
        lines
    }

    fn by_cases(&self, choice: Option<Choice>, cases: &[Supposition], conclusion: &str) -> Vec<String> {
        let removed = self.step.removed();
        let mut lines = Vec::from_iter(choice.map(|choice| options(&self.position, choice)));
        lines.extend(cases.iter().flat_map(|case| self.suppose(case, removed)));
        lines.push(format!("so in each case, {conclusion}"));
        let notation =
            |case: &Supposition| eureka::line(case.candidate, &case.links(&self.position, removed));
        if let Some(notation) = cases.iter().map(notation).collect::<Option<Vec<_>>>()
            && !self.step.is_nested()
        {
            lines.extend(notation.into_iter().chain([eureka::conclusion(&self.step)]));
        }
        lines
    }

    /// The supposition, and under it what follows as far as the `targets`.
    fn suppose(&self, case: &Supposition, targets: Marks) -> Vec<String> {
        let claim = if case.is_true { is(case.candidate) } else { denial(case.candidate.into()) };
        let lines =
            case.inferences(&self.position, targets).into_iter().flat_map(|inference| match inference {
                Inference::Link(link) => vec![sentence(link)],
                Inference::Lemma(lemma) => lemma.argument_for(&lemma.claim()),
            });
        std::iter::once(format!("suppose {claim}")).chain(indented(lines)).collect()
    }
}

fn sentence(link: Link) -> String {
    match link {
        Link::Strong { from, to, choice: Choice::Cell(_) } => {
            format!("if {}, then it is {}: its only other candidate", denial(from), to.digit)
        }
        Link::Strong { from, to, choice: Choice::Unit(unit, digit) } => {
            format!("if {}, then {} is: the only other {digit} in {unit}", denial(from), to.cell)
        }
        Link::Weak { from, to } if from.cell == to.cell => {
            format!("if {}, then it is not {}: a cell holds one digit", is(from), to.digit)
        }
        Link::Weak { from, to } => {
            let shared = from.cell.units().into_iter().filter(|unit| to.cell.units().contains(unit));
            format!("if {}, then {} is not: both are in {}", is(from), to.cell, list(shared.take(1), "and"))
        }
    }
}

/// That one of the two is true, up to what follows from that.
fn either([one, other]: [Candidate; 2]) -> String {
    match one.digit == other.digit {
        true if one == other => format!("{} after all, and", is(one)),
        true => format!("{} or {}, and either way", one.cell, is(other)),
        false => format!("{} or {}, and either way", is(one), is(other)),
    }
}

fn indented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}
