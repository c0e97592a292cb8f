//! Techniques that follow several chains at once, or chains that branch and join.

use crate::logic::graph::{Graph, Links, Vertex, choice_at};
use crate::logic::position::{Changes, Position};
use crate::logic::reach::Reach;
use crate::logic::step::{Choice, Pattern, Step};
use crate::logic::technique::Technique;
use crate::logic::trial::{Claim, Fact, Rules, Trial};

/// Suppose a digit is in a cell, or is not, and place it wherever it then has one place left. If it
/// ends up twice in a unit, the supposition was wrong.
pub fn nishio(position: &Position, changes: Changes) -> Option<Step> {
    let graph = Graph::new(position, Links::OneDigit(changes.digits));
    let mut best = Best::new(&graph, Technique::Nishio);
    let starts = graph.vertices().flat_map(|vertex| [true, false].map(|is_true| Claim::new(vertex, is_true)));
    for start in starts.filter(|start| start.is_true() || !graph.partners(start.vertex()).is_empty()) {
        best.try_absurd(&Trial::new(&graph, start, Rules::Dynamic));
    }
    best.step
}

/// One candidate of a cell is true, and so is one place of a digit in a unit. If a chain leads
/// from each of them to the same claim, that claim holds.
pub fn multiple_chains(position: &Position, _: Changes) -> Option<Step> {
    let graph = Graph::new(position, Links::All);
    let mut best = Best::new(&graph, Technique::MultipleChains);
    let mut reach = Reach::new(&graph);
    while reach.deepen() {}
    // The scale leaves out a choice whose first cell has only two candidates.
    let firsts = graph.vertices().filter(|&first| position.digits(graph.candidate(first).cell).len() > 2);
    // With each choice goes the number of claims that it takes to remove a candidate.
    let choices: Vec<_> = (firsts.flat_map(|first| choices_from(&graph, first)))
        .filter_map(|(choice, members)| {
            Some((2 * (reach.fewest_to_converge(&members)? + members.len()), choice, members))
        })
        .collect();
    let fewest = choices.iter().map(|&(claims, ..)| claims).min()?;
    // To place a digit can take one claim less in each chain.
    for (_, choice, members) in choices.iter().filter(|(claims, _, members)| claims - members.len() <= fewest)
    {
        let trial = |&member| Trial::new(&graph, Claim::new(member, true), Rules::Chains(fewest as u16));
        best.try_cases(Some(*choice), &members.iter().map(trial).collect::<Vec<_>>());
    }
    best.step
}

/// The arguments of nishio and of multiple chains, with all digits, and with each chain free to use
/// all that it has ruled out so far. A claim also holds if a candidate leads to it both when true
/// and when false.
pub fn dynamic_chains(position: &Position, _: Changes) -> Option<Step> {
    let graph = Graph::new(position, Links::All);
    let mut best = Best::new(&graph, Technique::DynamicChains);
    let trial = |vertex, is_true| Trial::new(&graph, Claim::new(vertex, is_true), Rules::Dynamic);
    let trials: Vec<Trial> = graph.vertices().map(|vertex| trial(vertex, true)).collect();
    for (vertex, if_true) in graph.vertices().zip(&trials) {
        let if_false = trial(vertex, false);
        best.try_absurd(if_true);
        best.try_absurd(&if_false);
        if position.digits(graph.candidate(vertex).cell).len() > 2 {
            best.try_cases(None, [if_true, &if_false]);
        }
        for (choice, members) in choices_from(&graph, vertex) {
            best.try_cases(Some(choice), members.iter().map(|&member| &trials[usize::from(member)]));
        }
    }
    best.step
}

/// Each choice of which this is the first vertex, and all its vertices.
fn choices_from(graph: &Graph, first: Vertex) -> impl Iterator<Item = (Choice, Vec<Vertex>)> {
    (graph.choices(first).into_iter())
        .filter_map(move |choice| Some((choice_at(choice), graph.members_from(choice, first)?)))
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
            let supposed = trial.facts()[0].claim;
            self.take(cost, Pattern::Absurd { case: trial.case(&ends), clash }, supposed.opposite());
        }
    }

    /// Tries each claim that all the trials reach, those that place a digit first.
    fn try_cases<'t>(
        &mut self,
        choice: Option<Choice>,
        trials: impl IntoIterator<Item = &'t Trial<'t>, IntoIter: Clone>,
    ) {
        let kind = match choice {
            None => Kind::BothWays,
            Some(Choice::Cell(_)) => Kind::Cell,
            Some(Choice::Unit(..)) => Kind::Unit,
        };
        let trials = trials.into_iter();
        let mut shared: Vec<Claim> =
            trials.clone().take(1).flat_map(Trial::facts).map(|fact| fact.claim).collect();
        trials.clone().skip(1).for_each(|trial| shared.retain(|&claim| trial.fact(claim).is_some()));
        shared.sort_by_key(|claim| !claim.is_true());
        for claim in shared {
            let ends = trials.clone().filter_map(|trial| Some((trial, trial.fact(claim)?)));
            if let Some(cost) = self.better_cost(kind, ends.clone()) {
                let cases = ends.map(|(trial, end)| trial.case(&[end])).collect();
                self.take(cost, Pattern::Cases { choice, cases }, claim);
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
