//! Techniques whose chains branch and join: each is free to use all that it has ruled out so far.
//!
//! A supposition that leads to a contradiction is wrong. And a claim holds if every case of a basis
//! leads to it: each candidate of a choice, or one candidate both when true and when false.

use crate::logic::explainer::basis::{Basis, Cost, keep_least};
use crate::logic::explainer::chains::{
    ChoiceId, Claim, Graph, Length, Side, Sides, Vertex, Vertices, news_filter, strays,
};
use crate::logic::explainer::trial::{self, Fact, Trial};
use crate::logic::position::{Candidate, Position, peers};
use crate::logic::step::{Deduction, Pattern, Scan, Step, Technique};

/// Suppose a digit is in a cell, or is not, and place it wherever it then has one place left. If it
/// ends up twice in a unit, the supposition was wrong.
pub fn nishio(position: &Position, scan: &Scan) -> Option<Step> {
    let mut starts = Vec::new();
    for digit in scan.changes.digits.iter() {
        let places = position.places(digit);
        let claim = |cell, is_true| Claim::new(Vertex::of(Candidate { cell, digit }), is_true);
        // Only a stray can fail to be true, and only a place whose rivals are all strays to be false.
        let strays = strays(places);
        let sure = (places & strays.union(peers)).filter(|cell| (places & peers(cell)).is_within(strays));
        starts.extend(strays.iter().map(|cell| claim(cell, true)));
        starts.extend(sure.iter().map(|cell| claim(cell, false)));
    }
    let graph = Graph::new(position);
    let trials = Trials::new(&graph, &starts, Sides::UNITS);
    let mut arguments: Vec<Argument> = trials.absurdities().collect();
    arguments.sort_unstable();
    arguments.into_iter().find_map(|argument| trials.offer(argument, scan))
}

/// The arguments of nishio and of multiple chains, with all digits.
pub fn dynamic_chains(position: &Position, scan: &Scan) -> Option<Step> {
    let graph = Graph::new(position);
    let trials = Trials::new(&graph, &leading_suppositions(&graph), Sides::ALL);
    trials.all_arguments().find_map(|argument| trials.offer(argument, scan))
}

/// Two claims for each candidate that is not alone in its cell: it is true, and it is false.
pub fn suppositions(graph: &Graph) -> Vec<Claim> {
    let open = graph.vertices().iter().filter(|&vertex| graph.size(vertex.choice(Side::Cell)) > 1);
    open.flat_map(|vertex| [true, false].map(|is_true| Claim::new(vertex, is_true))).collect()
}

/// The suppositions from which something follows by singles.
pub fn leading_suppositions(graph: &Graph) -> Vec<Claim> {
    let mut starts = suppositions(graph);
    starts.retain(|start| start.is_true() || graph.partners(start.vertex(), Sides::ALL).next().is_some());
    starts
}

/// Lower is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Argument {
    pub cost: Cost,
    /// How soon the first case comes to the conclusion.
    discovery: u16,
    pub conclusion: Claim,
}

/// Trials on one graph, and the arguments that they make.
pub struct Trials<'a> {
    graph: &'a Graph,
    pub all: Vec<Trial<'a>>,
    /// By supposition: the place of its trial.
    places: [u16; Claim::COUNT],
}

impl<'a> Trials<'a> {
    /// The trials look for rivals and partners on these sides only.
    pub fn new(graph: &'a Graph, starts: &[Claim], sides: Sides) -> Self {
        let mut places = [u16::MAX; Claim::COUNT];
        for (start, place) in starts.iter().zip(0..) {
            places[start.index()] = place;
        }
        Self { graph, all: starts.iter().map(|&start| Trial::new(graph, start, sides)).collect(), places }
    }

    pub fn place(&self, start: Claim) -> usize {
        self.places[start.index()].into()
    }

    fn absurdities(&self) -> impl Iterator<Item = Argument> {
        self.all.iter().filter_map(|trial| self.absurdity(trial))
    }

    pub fn absurdity(&self, trial: &Trial) -> Option<Argument> {
        let (ends, conclusion) = (trial.contradiction()?, trial.start().opposite());
        let length = trial::length(ends.into_iter().map(|end| (trial, end)));
        let cost = Cost::new(length, Basis::Absurd(conclusion), conclusion);
        Some(Argument { cost, discovery: 0, conclusion })
    }

    /// Every argument that rules out something which no shorter one does, the shortest first.
    pub fn all_arguments(&self) -> impl Iterator<Item = Argument> {
        // By conclusion.
        let mut least = vec![None; Claim::COUNT];
        let mut offer = |argument: Argument| keep_least(&mut least[argument.conclusion.index()], argument);
        self.absurdities().for_each(&mut offer);
        let both_ways = self.all.iter().map(Trial::start).filter(|start| start.is_true());
        let both_ways = both_ways.filter_map(|start| Basis::both_ways(start.vertex(), self.graph));
        for basis in self.graph.choices().map(|choice| Basis::of(choice, self.graph)).chain(both_ways) {
            self.by_cases(basis, &[Vertices::EMPTY; 2], Length::ENDLESS, &mut offer);
        }
        let mut arguments = Vec::from_iter(least.into_iter().flatten());
        arguments.sort_unstable();
        let mut is_news = news_filter(self.graph.vertices());
        arguments.into_iter().filter(move |argument| is_news(argument.conclusion.denies()))
    }

    /// Offers the arguments for what all the cases of a basis lead to, apart from the vertices
    /// `known` to be false and true. Some that are longer than the `bound` are passed over.
    pub fn by_cases(
        &self,
        basis: Basis,
        known: &[Vertices; 2],
        bound: Length,
        mut visit: impl FnMut(Argument),
    ) {
        let cases = basis.cases(self.graph);
        if cases.iter().any(|&case| self.place(case) >= self.all.len()) {
            return;
        }
        let trials = cases.iter().map(|&case| &self.all[self.place(case)]);
        let first = &self.all[self.place(cases[0])];
        for is_true in [true, false] {
            let kind = usize::from(is_true);
            let shared = trials
                .clone()
                .fold(first.reached()[kind] - known[kind], |shared, trial| shared & trial.reached()[kind]);
            for vertex in shared.iter() {
                let ends = trials.clone().map(|trial| (trial, trial.fact_at(vertex)));
                if bound == Length::ENDLESS
                    || ends.clone().map(|(trial, end)| trial.claims_for(end)).sum::<Length>() <= bound
                {
                    let conclusion = Claim::new(vertex, is_true);
                    let cost = Cost::new(trial::length(ends), basis, conclusion);
                    visit(Argument { cost, discovery: first.place(vertex) as u16, conclusion });
                }
            }
        }
    }

    /// The facts that an argument comes to, each with its trial.
    pub fn ends(&self, argument: Argument) -> Vec<(&Trial<'a>, Fact)> {
        let cases = argument.cost.basis.cases(self.graph);
        let trials = cases.iter().map(|&case| &self.all[self.place(case)]);
        match argument.cost.basis {
            Basis::Absurd(_) => trials
                .flat_map(|trial| trial.contradiction().into_iter().flatten().map(move |end| (trial, end)))
                .collect(),
            _ => trials.map(|trial| (trial, trial.fact_at(argument.conclusion.vertex()))).collect(),
        }
    }

    /// `tell` is as for [`Trial::case`], and is first given the trial's supposition.
    pub fn step(
        &self,
        technique: Technique,
        argument: Argument,
        mut tell: impl FnMut(Claim, usize, Vertices) -> Option<(Deduction, Vertices)>,
    ) -> Option<Step> {
        let mut case = |trial: &Trial, ends: &[Fact]| {
            trial.case(ends, |finding, wanted| tell(trial.start(), finding, wanted))
        };
        let pattern = match (argument.cost.basis, &self.ends(argument)[..]) {
            (Basis::Absurd(_), &[(trial, truth), (_, denial)]) => {
                Pattern::Absurd { case: case(trial, &[truth, denial])?, clash: trial.clash(denial) }
            }
            (basis, ends) => Pattern::Cases {
                choice: basis.choice().map(ChoiceId::choice),
                cases: ends.iter().map(|&(trial, end)| case(trial, &[end])).collect::<Option<_>>()?,
            },
        };
        let step = Step::new(technique, pattern, argument.conclusion.effect());
        Some(step.rated(argument.cost.length.rating(technique.least())))
    }

    /// Offers an argument whose trials have used no inner rule.
    fn offer(&self, argument: Argument, scan: &Scan) -> Option<Step> {
        scan.offer(self.step(scan.technique, argument, |_, _, _| unreachable!("no inner rule has run"))?)
    }
}
