//! A step told at length: a chain a link a line, in words that can be checked on the grid.
//!
//! A step within a supposition is told in the same way, further in.

use crate::grid::agreeing;
use crate::logic::position::Marks;
use crate::logic::step::{Chain, Choice, Deduction, Pattern, Supposition, Within};
use crate::logic::words::chains::conclusions;
use crate::logic::words::eureka;
use crate::logic::words::links::{Inference, Link};
use crate::logic::words::phrases::{all, any, denial, is, shared_unit};
use crate::logic::words::sentence::{absurdity, options, supposed};

impl Deduction {
    /// For a step that follows chains: what to do, and under it the argument, which ends in its
    /// conclusion. Any other step, and a chain that is known by its shape, is its one sentence.
    pub fn lines(&self) -> Vec<String> {
        self.argument_for(&self.action())
    }

    fn argument_for(&self, conclusion: &str) -> Vec<String> {
        let argument = match (self.chain(), &self.step.pattern) {
            (Some(chain), _) if !self.step.technique.is_short_chain() && !chain.is_of_sets() => {
                self.along(&chain)
            }
            (_, Pattern::Absurd { case, clash }) => {
                let mut lines = self.suppose(case, Marks::EMPTY);
                lines.push(format!("  {}", absurdity(case.candidate, *clash)));
                lines.push(format!("so {conclusion}"));
                lines
            }
            (_, Pattern::Cases { choice, cases }) => self.by_cases(*choice, cases, conclusion),
            _ => return vec![self.sentence(conclusion)],
        };
        std::iter::once(format!("{conclusion} ({}):", self.title())).chain(indented(argument)).collect()
    }

    fn along(&self, chain: &Chain) -> Vec<String> {
        let links = self.chain_links();
        let mut lines: Vec<String> = links.iter().map(|&link| self.link_sentence(link)).collect();
        if chain.is_loop {
            lines.push("the chain is a loop, so it can start at any of its links".into());
        }
        if let Some(placed) = self.step.placed() {
            lines.push(absurdity(placed, None));
        }
        lines.extend(conclusions(chain, self.step.removed()));
        if let Some(notation) = eureka::line(chain.ends()[0].marks(), &links) {
            lines.push(format!("{notation} {}", eureka::conclusion(&self.step)));
        }
        lines
    }

    fn by_cases(&self, choice: Option<Choice>, cases: &[Supposition], conclusion: &str) -> Vec<String> {
        let removed = self.step.removed();
        let mut lines = Vec::from_iter(choice.map(|choice| options(&self.position, choice)));
        lines.extend(cases.iter().flat_map(|case| self.suppose(case, removed)));
        lines.push(format!("so in each case, {conclusion}"));
        let notation =
            |case: &Supposition| eureka::line(case.candidate.into(), &case.links(&self.position, removed));
        if let Some(notation) = cases.iter().map(notation).collect::<Option<Vec<_>>>()
            && !self.step.is_nested()
        {
            lines.extend(notation.into_iter().chain([eureka::conclusion(&self.step)]));
        }
        lines
    }

    /// The supposition, and under it what follows as far as the `targets`.
    fn suppose(&self, case: &Supposition, targets: Marks) -> Vec<String> {
        let lines =
            case.inferences(&self.position, targets).into_iter().flat_map(|inference| match inference {
                Inference::Link(link) => vec![self.link_sentence(link)],
                Inference::Lemma(lemma) => lemma.argument_for(&lemma.claim()),
            });
        std::iter::once(format!("suppose {}", supposed(case))).chain(indented(lines)).collect()
    }

    fn link_sentence(&self, Link { from, to, within }: Link) -> String {
        let (cells, digit) = (to.cells(), any(to.all_digits()));
        let outcome = match within {
            Some(Within::Cells(set)) if set.has_several() => {
                let digits = all(self.position.digits_in(set));
                format!("{}: {} hold {digits}, and can lack only one", is(to), all(set))
            }
            Some(Within::Cells(_)) => format!("it is {digit}: its only other candidate"),
            Some(Within::Unit(unit)) => {
                let plural = agreeing(cells.len(), "", "s");
                format!("{} is: the only other {digit}{plural} in {unit}", any(cells))
            }
            None if from.cells() == cells => format!("it is not {digit}: a cell holds one digit"),
            None => {
                let (ends, verb) = (cells | from.cells(), agreeing(cells.len(), "is", "are"));
                let each = if ends.len() == 2 { "both" } else { "all" };
                format!("{} {verb} not: {each} are in {}", all(cells), shared_unit(ends))
            }
        };
        format!("if {}, then {outcome}", if within.is_some() { denial(from) } else { is(from) })
    }
}

fn indented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}
