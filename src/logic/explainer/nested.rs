//! Dynamic chains whose trials go on when singles run out: with patterns, and then with chains of
//! their own.
//!
//! Within a trial the supposition counts as true, and what it has ruled out as gone. So a step that
//! is sound in what is left holds under the supposition, and the trial may take over its removals.
//! Such a step is a finding, and its parents are the trial's removals that made it possible.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::logic::explainer::basis::{Basis, keep_least};
use crate::logic::explainer::chains::{AllowedLinks, Claim, Graph, Length, Reach, Sides, Vertex, Vertices};
use crate::logic::explainer::finding::{Finding, Reason, Recent, Round};
use crate::logic::explainer::forcing::{Argument, Trials, leading_suppositions, suppositions};
use crate::logic::explainer::inner::{self, Confinement};
use crate::logic::explainer::multiple::all_multiple_chains;
use crate::logic::explainer::simple::all_chains;
use crate::logic::explainer::tier::{Rule, TIERS, Tier};
use crate::logic::position::Position;
use crate::logic::step::{Deduction, Effect, Rating, Step, Stuck};

struct OutOfTime;

/// Finds the deep steps of one puzzle.
pub struct Nesting {
    deadline: Option<Instant>,
    recent: Recent,
}

impl Nesting {
    pub fn new(timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline, recent: Recent::default() }
    }

    /// The easiest step in a position that has no plain dynamic chain. Tiers that start above the
    /// `ceiling` are not tried.
    pub fn easiest(&mut self, position: &Position, ceiling: Rating) -> Result<Step, Stuck> {
        let graph = Graph::new(position);
        let begin = || TrialSearch::new(position, &graph, &suppositions(&graph));
        let (mut earlier, mut floor) = (None::<(TrialSearch, &Tier)>, Rating(0));
        for tier in TIERS {
            floor = tier.technique.least();
            if floor > ceiling || self.check_time().is_err() {
                break;
            }
            // With more rules behind the same ones, the trials go on from where they ended.
            let resumed = earlier.filter(|(_, before)| tier.rules.starts_with(before.rules));
            let mut search = resumed.map_or_else(begin, |(search, _)| search);
            if let Some(argument) = search.shortest(tier, self).map_err(|OutOfTime| Stuck { floor })? {
                return search.step(tier, argument, self).ok_or(Stuck { floor });
            }
            earlier = Some((search, tier));
        }
        Err(Stuck { floor })
    }

    fn check_time(&self) -> Result<(), OutOfTime> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(OutOfTime) } else { Ok(()) }
    }

    fn round(&mut self, rule: Rule, view: &View) -> Result<Rc<Round>, OutOfTime> {
        if rule.is_slow() {
            self.check_time()?;
            if let Some(round) = self.recent.get(rule, view.left) {
                return Ok(round);
            }
        }
        let round = Rc::new(Round { left: view.left, findings: self.findings(rule, view)? });
        if rule.is_slow() {
            self.recent.insert(rule, round.clone());
        }
        Ok(round)
    }

    fn findings(&mut self, rule: Rule, view: &View) -> Result<Vec<Finding>, OutOfTime> {
        let &View { position, graph, .. } = view;
        let patterns = |found: Vec<Confinement>| found.into_iter().map(Finding::of_pattern).collect();
        Ok(match rule {
            Rule::Locked => patterns(inner::locked(graph)),
            Rule::HiddenPairs => patterns(inner::hidden_pairs(graph, position)),
            Rule::NakedPairs => patterns(inner::naked_pairs(graph, position)),
            Rule::XWings => patterns(inner::x_wings(graph, position)),
            Rule::Chains => all_chains(graph, view.reach()).into_iter().map(Finding::of_chain).collect(),
            Rule::MultipleChains => all_multiple_chains(graph, view.reach()).map(Finding::of_chain).collect(),
            Rule::DynamicChains(tier) => {
                let starts =
                    if tier.rules.is_empty() { leading_suppositions(graph) } else { suppositions(graph) };
                let mut search = TrialSearch::new(position, graph, &starts);
                search.finish(tier, self)?;
                let trials = &search.trials;
                trials.all_arguments().map(|argument| Finding::of_argument(argument, trials, tier)).collect()
            }
        })
    }
}

/// What a trial has left, as its rules see it.
struct View<'a> {
    /// Outside all trials.
    position: &'a Position,
    graph: &'a Graph,
    /// The vertices of the graph.
    left: Vertices,
    reach: OnceCell<Reach>,
}

impl View<'_> {
    fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Reach::closed(self.graph, AllowedLinks::All))
    }
}

/// How far a trial has come with its rules.
#[derive(Clone, Default)]
struct TrialProgress {
    /// How many of the rules, from the first, find nothing in what it has left.
    idle: usize,
    /// No fact that is yet to come has a shorter proof.
    least_to_come: Length,
    /// The findings that it has taken over, each by its round and its place there.
    findings: Vec<(Rc<Round>, usize)>,
}

/// The trials of one graph, as they are carried on.
struct TrialSearch<'a> {
    position: &'a Position,
    graph: &'a Graph,
    vertices: Vertices,
    trials: Trials<'a>,
    /// By trial.
    progress: Vec<TrialProgress>,
}

impl<'a> TrialSearch<'a> {
    fn new(position: &'a Position, graph: &'a Graph, starts: &[Claim]) -> Self {
        let progress = vec![TrialProgress::default(); starts.len()];
        let trials = Trials::new(graph, starts, Sides::ALL);
        Self { position, graph, vertices: graph.vertices(), trials, progress }
    }

    /// The shortest argument of a tier, given that the trials as they stand make none.
    ///
    /// The trial that promises the shortest proofs goes on first, and none goes on that could only
    /// lead to a longer argument than one that is known.
    fn shortest(&mut self, tier: &Tier, nesting: &mut Nesting) -> Result<Option<Argument>, OutOfTime> {
        self.progress.iter_mut().for_each(|progress| progress.least_to_come = Length::ZERO);
        let mut queue: BinaryHeap<_> =
            (0..self.progress.len()).map(|place| Reverse((Length::ZERO, place))).collect();
        let mut best: Option<Argument> = None;
        let bound = |best: Option<Argument>| best.map_or(Length::ENDLESS, |best| best.cost.length);
        while let Some(Reverse((least_to_come, place))) = queue.pop()
            && least_to_come < bound(best)
        {
            let known = *self.trials.all[place].reached();
            if !self.advance(place, tier, nesting)? {
                continue;
            }
            queue.push(Reverse((self.progress[place].least_to_come, place)));
            let trial = &self.trials.all[place];
            best = best.into_iter().chain(self.trials.absurdity(trial)).min();
            for basis in Basis::all_with(trial.start(), self.graph) {
                self.trials.by_cases(basis, &known, bound(best), |argument| keep_least(&mut best, argument));
            }
        }
        Ok(best)
    }

    /// Carries every trial to its end.
    fn finish(&mut self, tier: &Tier, nesting: &mut Nesting) -> Result<(), OutOfTime> {
        for place in 0..self.progress.len() {
            while self.advance(place, tier, nesting)? {}
        }
        Ok(())
    }

    /// Gives a trial all the findings of the first rule that has any, and the singles that follow.
    /// The result is whether there were any.
    fn advance(&mut self, place: usize, tier: &Tier, nesting: &mut Nesting) -> Result<bool, OutOfTime> {
        let (trial, progress) = (&mut self.trials.all[place], &mut self.progress[place]);
        if trial.contradiction().is_some() || progress.idle == tier.rules.len() {
            return Ok(false);
        }
        let [gone, _] = *trial.reached();
        let left = self.vertices - gone;
        let view = View { position: self.position, graph: trial.left(), left, reach: OnceCell::new() };
        let has_parents = |finding: &Finding| !(finding.grounds & gone).is_empty();
        let round = loop {
            let Some(&rule) = tier.rules.get(progress.idle) else { return Ok(false) };
            let round = nesting.round(rule, &view)?;
            if round.findings.iter().any(has_parents) {
                break round;
            }
            progress.idle += 1;
        };
        // Once every rule has had its look, whatever comes later rests on one of these findings.
        if std::mem::take(&mut progress.idle) == tier.rules.len() - 1 {
            progress.least_to_come = Length::ENDLESS;
        }
        for (index, finding) in round.findings.iter().enumerate().filter(|(_, finding)| has_parents(finding))
        {
            let length = trial.deny(&finding.removals(left), finding.grounds & gone, finding.surcharge);
            progress.least_to_come = progress.least_to_come.min(length);
            progress.findings.push((round.clone(), index));
        }
        trial.follow();
        Ok(true)
    }

    /// The argument as a step, unless time runs out.
    fn step(&self, tier: &Tier, argument: Argument, nesting: &mut Nesting) -> Option<Step> {
        self.trials.step(tier.technique, argument, |start, number, wanted| {
            let (round, index) = &self.progress[self.trials.place(start)].findings[number];
            self.lemma(&round.findings[*index], round.left, wanted, nesting)
        })
    }

    /// A finding as a step of its own that removes only the `wanted`, and its parents.
    fn lemma(
        &self,
        finding: &Finding,
        left: Vertices,
        wanted: Vertices,
        nesting: &mut Nesting,
    ) -> Option<(Deduction, Vertices)> {
        let mut position = self.position.clone();
        position.remove(&(position.marks() - left.marks()));
        let graph = Graph::new(&position);
        let mut step = match finding.reason {
            Reason::Pattern(pattern) => pattern.step(&graph),
            Reason::Chain(ref chain) => chain.step(),
            // Its trials were too large to keep, so the few that it needs are made again.
            Reason::Argument(argument, tier) => {
                let mut search = TrialSearch::new(self.position, &graph, &argument.cost.basis.cases(&graph));
                search.finish(tier, nesting).ok()?;
                search.step(tier, argument, nesting)?
            }
        };
        if let Effect::Remove(marks) = &mut step.effect {
            *marks = wanted.marks();
        }
        // The scale overlooks the parents of findings within findings, but a reader needs them.
        let grounds = match finding.reason {
            Reason::Pattern(_) => finding.grounds,
            _ => step.grounds().iter().map(Vertex::of).collect(),
        };
        Some((Deduction { step, position }, grounds & (self.vertices - left)))
    }
}
