//! Techniques that follow several chains at once, or chains that branch and join.

use crate::logic::graph::{Graph, Links, Vertex, choice_at};
use crate::logic::position::{Changes, Position};
use crate::logic::step::{Pattern, Step};
use crate::logic::technique::Technique;
use crate::logic::trial::{Claim, Fact, Rules, Trial};

/// Suppose a digit is in a cell, or is not, and place it wherever it then has one place left. If it
/// ends up twice in a unit, the supposition was wrong.
pub fn nishio(position: &Position, changes: Changes) -> Option<Step> {
    let graph = Graph::new(position, Links::OneDigit(changes.digits));
    let mut best = Best::new(&graph, Technique::Nishio);
    for start in graph.vertices().flat_map(|vertex| [true, false].map(|is_true| Claim::new(vertex, is_true)))
    {
        best.try_absurd(&Trial::new(&graph, start, Rules::Dynamic));
    }
    best.step
}

/// One candidate of a cell is true, and so is one place of a digit in a unit. If a chain leads
/// from each of them to the same claim, that claim holds.
pub fn multiple_chains(position: &Position, _: Changes) -> Option<Step> {
    let graph = Graph::new(position, Links::All);
    let mut best = Best::new(&graph, Technique::MultipleChains);
    let trials = trials_of_all(&graph, Rules::Chains(u16::MAX));
    // The scale leaves out a choice whose first cell has only two candidates.
    for vertex in graph.vertices().filter(|&vertex| position.digits(graph.candidate(vertex).cell).len() > 2) {
        best.try_choices(vertex, &trials);
    }
    best.step
}

/// The arguments of nishio and of multiple chains, with all digits, and with each chain free to use
/// all that it has ruled out so far. A claim also holds if a candidate leads to it both when true
/// and when false.
pub fn dynamic_chains(position: &Position, _: Changes) -> Option<Step> {
    let graph = Graph::new(position, Links::All);
    let mut best = Best::new(&graph, Technique::DynamicChains);
    let trials = trials_of_all(&graph, Rules::Dynamic);
    for (vertex, if_true) in graph.vertices().zip(&trials) {
        let if_false = Trial::new(&graph, Claim::new(vertex, false), Rules::Dynamic);
        best.try_absurd(if_true);
        best.try_absurd(&if_false);
        if position.digits(graph.candidate(vertex).cell).len() > 2 {
            best.try_cases(Kind::BothWays, None, &[if_true, &if_false]);
        }
        best.try_choices(vertex, &trials);
    }
    best.step
}

fn trials_of_all(graph: &Graph, rules: Rules) -> Vec<Trial<'_>> {
    graph.vertices().map(|vertex| Trial::new(graph, Claim::new(vertex, true), rules)).collect()
}

/// Of arguments with equally many claims, the earlier kind is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    BothWays,
    Cell,
    Unit,
    Absurd,
}

/// The argument with the fewest claims so far.
struct Best<'a> {
    graph: &'a Graph,
    technique: Technique,
    cost: (usize, Kind),
    step: Option<Step>,
}

impl<'a> Best<'a> {
    fn new(graph: &'a Graph, technique: Technique) -> Self {
        Self { graph, technique, cost: (usize::MAX, Kind::Absurd), step: None }
    }

    fn try_absurd(&mut self, trial: &Trial) {
        let Some(ends) = trial.contradiction() else { return };
        if let Some(cost) = self.better_cost(Kind::Absurd, ends.iter().map(|&end| (trial, end))) {
            let clash = ends.iter().find(|end| !end.claim.is_true()).and_then(|&denial| trial.clash(denial));
            self.take(
                cost,
                Pattern::Absurd { case: trial.case(&ends), clash },
                trial.facts()[0].claim.opposite(),
            );
        }
    }

    /// Tries each choice of which `vertex` is the first candidate, given a trial of every vertex.
    fn try_choices(&mut self, vertex: Vertex, trials: &[Trial]) {
        let mut cases = Vec::new();
        for (choice, kind) in
            self.graph.choices(vertex).into_iter().zip([Kind::Cell, Kind::Unit, Kind::Unit, Kind::Unit])
        {
            if self.graph.rivals_in(choice, vertex).all(|rival| rival > vertex) {
                let mut members: Vec<Vertex> = self.graph.rivals_in(choice, vertex).chain([vertex]).collect();
                members.sort_unstable();
                cases.clear();
                cases.extend(members.iter().map(|&member| &trials[usize::from(member)]));
                self.try_cases(kind, Some(choice), &cases);
            }
        }
    }

    /// Tries each claim that all the trials reach, those that place a digit first.
    fn try_cases(&mut self, kind: Kind, choice: Option<usize>, trials: &[&Trial]) {
        let mut shared: Vec<Claim> = trials[0].facts().iter().map(|fact| fact.claim).collect();
        trials[1..].iter().for_each(|trial| shared.retain(|&claim| trial.fact(claim).is_some()));
        shared.sort_by_key(|claim| !claim.is_true());
        for claim in shared {
            let ends = trials.iter().filter_map(|&trial| Some((trial, trial.fact(claim)?)));
            if let Some(cost) = self.better_cost(kind, ends.clone()) {
                let cases = ends.map(|(trial, end)| trial.case(&[end])).collect();
                self.take(cost, Pattern::Cases { choice: choice.map(choice_at), cases }, claim);
            }
        }
    }

    /// The cost of proving all the facts, if it is the least yet.
    fn better_cost<'t>(
        &self,
        kind: Kind,
        ends: impl Iterator<Item = (&'t Trial<'t>, Fact)> + Clone,
    ) -> Option<(usize, Kind)> {
        let if_better = |claims: usize| Some((claims, kind)).filter(|&cost| cost < self.cost);
        // A proof has at least the claims of one chain, which are quicker to count.
        if_better(ends.clone().map(|(_, end)| usize::from(end.depth)).sum())?;
        if_better(ends.map(|(trial, end)| trial.proof(end).len()).sum())
    }

    fn take(&mut self, cost @ (claims, _): (usize, Kind), pattern: Pattern, proved: Claim) {
        let step = Step::new(self.technique, pattern, proved.effect(self.graph));
        (self.cost, self.step) = (cost, Some(step.rated(self.technique.least().plus_length(claims))));
    }
}
