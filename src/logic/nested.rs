//! Dynamic chains whose trials go on when singles run out: with patterns, and then with chains of
//! their own.
//!
//! Within a trial the supposition counts as true, and what it has ruled out as gone. So a step that
//! is sound in what is left holds under the supposition, and the trial may take over its removals.
//! Such a step is a finding, and its parents are the trial's removals that made it possible.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::logic::basis::{Basis, Least};
use crate::logic::chains::{all_chains, news_filter};
use crate::logic::course::Deduction;
use crate::logic::forcing::{Argument, Trials, suppositions};
use crate::logic::graph::{Claim, Graph};
use crate::logic::inner::{Confinement, PATTERN_FINDERS};
use crate::logic::ladder::Stuck;
use crate::logic::length::Length;
use crate::logic::multiple::all_multiple_chains;
use crate::logic::path::{Chain, Path};
use crate::logic::position::Position;
use crate::logic::reach::{Links, Reach};
use crate::logic::scale::Rating;
use crate::logic::step::{Effect, Lemma, Step};
use crate::logic::technique::Technique;
use crate::logic::trial::Surcharge;
use crate::logic::vertices::{Vertex, Vertices};

/// What a trial may use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rule {
    /// By its place among the finders.
    Pattern(u8),
    Chains,
    MultipleChains,
    /// Dynamic chains whose own trials are of that tier.
    DynamicChains(u8),
}

/// A kind of trial: the technique of its steps, and its rules from the first to try.
struct Tier {
    technique: Technique,
    rules: &'static [Rule],
}

/// Each is tried only when all before it find nothing.
const TIERS: [Tier; 8] = {
    use Rule::{Chains, DynamicChains, MultipleChains};
    use Technique::{DynamicPlus, NestedChains, NestedDynamic, NestedMultiple};
    const A: Rule = Rule::Pattern(0);
    const B: Rule = Rule::Pattern(1);
    const C: Rule = Rule::Pattern(2);
    const D: Rule = Rule::Pattern(3);
    [
        Tier { technique: Technique::DynamicChains, rules: &[] },
        Tier { technique: DynamicPlus, rules: &[A, B, C, D] },
        Tier { technique: NestedChains, rules: &[A, B, C, D, Chains] },
        Tier { technique: NestedMultiple, rules: &[A, B, C, D, Chains, MultipleChains] },
        Tier { technique: NestedDynamic, rules: &[A, B, C, D, DynamicChains(0)] },
        Tier { technique: NestedDynamic, rules: &[A, B, C, D, DynamicChains(1)] },
        Tier { technique: NestedDynamic, rules: &[A, B, C, D, DynamicChains(2)] },
        Tier { technique: NestedDynamic, rules: &[A, B, C, D, DynamicChains(3)] },
    ]
};

struct OutOfTime;

struct Finding {
    /// In the order in which the trial takes them.
    removes: Vec<Vertex>,
    /// Those of these that the trial has removed are its parents.
    grounds: Vertices,
    surcharge: Surcharge,
    reason: Reason,
}

enum Reason {
    Pattern(Confinement),
    Chain(Chain),
    Argument(Argument, u8),
}

impl Finding {
    fn new(removes: Vertices, grounds: Vertices, surcharge: Surcharge, reason: Reason) -> Self {
        let mut removes: Vec<Vertex> = removes.iter().collect();
        // The Explainer keeps them in a hash table of sixteen slots.
        removes.sort_by_key(|vertex| vertex.candidate().cell.0 % 16);
        Self { removes, grounds, surcharge, reason }
    }
}

/// All that one rule finds when just these vertices are left.
struct Round {
    left: Vertices,
    findings: Vec<Finding>,
}

fn fingerprint(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(1, |print: u64, number| (print.rotate_left(29) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// Finds the nested steps of one puzzle.
pub struct Nesting {
    deadline: Option<Instant>,
    /// The rounds of this step and of the one before.
    rounds: [HashMap<(Rule, Vertices), Rc<Round>>; 2],
    weight: usize,
}

impl Nesting {
    pub fn new(timeout: Option<Duration>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline, rounds: Default::default(), weight: 0 }
    }

    /// The easiest step in a position that has no plain dynamic chain. Tiers that start above the
    /// `ceiling` are not tried.
    pub fn easiest(&mut self, position: &Position, ceiling: Rating) -> Result<Step, Stuck> {
        self.age();
        let graph = Graph::new(position);
        let mut search = Search::new(position, &graph, suppositions(&graph));
        for (before, tier) in TIERS.iter().zip(&TIERS[1..]) {
            let floor = tier.technique.least();
            if floor > ceiling {
                return Err(Stuck { floor });
            }
            // With more rules behind the same ones, the trials go on from where they ended.
            if !tier.rules.starts_with(before.rules) {
                search = Search::new(position, &graph, suppositions(&graph));
            }
            if let Some(step) = search.best_step(tier, self).map_err(|OutOfTime| Stuck { floor })? {
                return Ok(step);
            }
        }
        Err(Stuck { floor: Technique::NestedDynamic.least() })
    }

    fn check_time(&self) -> Result<(), OutOfTime> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(OutOfTime) } else { Ok(()) }
    }

    fn age(&mut self) {
        self.rounds.swap(0, 1);
        self.rounds[0].clear();
        self.weight = 0;
    }

    fn round(&mut self, rule: Rule, view: &View) -> Result<Option<Rc<Round>>, OutOfTime> {
        if let Rule::Pattern(place) = rule {
            let patterns = PATTERN_FINDERS[usize::from(place)](view.graph, view.position);
            let free = Surcharge { fingerprint: 0, length: Length::ZERO };
            let finding = |pattern: Confinement| {
                Finding::new(pattern.denies() & view.left, pattern.grounds(), free, Reason::Pattern(pattern))
            };
            let findings: Vec<Finding> = patterns.into_iter().map(finding).collect();
            return Ok((!findings.is_empty()).then(|| Rc::new(Round { left: view.left, findings })));
        }
        self.check_time()?;
        let key = (rule, view.left);
        if let Some(round) = self.rounds[0].get(&key) {
            return Ok(Some(round.clone()));
        }
        let round = match self.rounds[1].remove(&key) {
            Some(round) => round,
            None => Rc::new(Round { left: view.left, findings: self.chains(rule, view)? }),
        };
        self.weight += 1 + round.findings.len();
        if self.weight > 100_000 {
            self.age();
        }
        self.rounds[0].insert(key, round.clone());
        Ok(Some(round))
    }

    fn chains(&mut self, rule: Rule, view: &View) -> Result<Vec<Finding>, OutOfTime> {
        let finding = |chain: Chain| {
            let claims = chain.paths().iter().flat_map(Path::claims).map(|claim| claim.index() as u64);
            let surcharge = Surcharge { fingerprint: fingerprint(claims), length: chain.length() };
            Finding::new(chain.denies() & view.left, chain.grounds(), surcharge, Reason::Chain(chain))
        };
        match rule {
            Rule::DynamicChains(tier) => self.dynamic_chains(tier, view),
            Rule::MultipleChains => Ok(all_multiple_chains(view.graph, view.reach()).map(finding).collect()),
            _ => Ok(all_chains(view.graph, view.reach()).into_iter().map(finding).collect()),
        }
    }

    fn dynamic_chains(&mut self, tier: u8, view: &View) -> Result<Vec<Finding>, OutOfTime> {
        let mut search = Search::new(view.position, view.graph, suppositions(view.graph));
        search.finish(&TIERS[usize::from(tier)], self)?;
        let mut least = Least::new();
        search.trials.for_each_argument(|argument| {
            least.offer(argument.conclusion, argument, |argument| argument.cost)
        });
        let mut arguments = least.into_vec();
        arguments.sort_unstable();
        let mut is_news = news_filter(view.left);
        arguments.retain(|argument| is_news(argument.conclusion.denies()));
        let finding = |argument: Argument| {
            let ends = search.trials.ends(argument);
            let choice = argument.cost.basis.choice().map_or(Vertices::EMPTY, |choice| *choice.members());
            let grounds = ends.iter().fold(choice, |all, &(trial, end)| all | trial.grounds(end));
            let claims = ends.iter().flat_map(|&(trial, end)| {
                trial.proof(end).words().chain([end.claim.index() as u64, trial.start().index() as u64])
            });
            let surcharge = Surcharge { fingerprint: fingerprint(claims), length: argument.cost.length };
            Finding::new(
                argument.conclusion.denies() & view.left,
                grounds,
                surcharge,
                Reason::Argument(argument, tier),
            )
        };
        Ok(arguments.into_iter().map(finding).collect())
    }
}

/// What a trial has left, as its rules see it.
struct View<'a> {
    /// Outside all trials.
    position: &'a Position,
    graph: &'a Graph,
    left: Vertices,
    reach: OnceCell<Reach>,
}

impl View<'_> {
    fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Reach::closed(self.graph, Links::All))
    }
}

/// How far a trial has come with its rules.
struct Progress {
    /// How many of the rules, from the first, find nothing in what it has left.
    idle: usize,
    /// No fact that is yet to come has a shorter proof.
    floor: Length,
    /// Those that it has taken over, each by its round and its place there.
    findings: Vec<(Rc<Round>, usize)>,
}

/// The trials of one graph, as they are carried on.
struct Search<'a> {
    position: &'a Position,
    graph: &'a Graph,
    vertices: Vertices,
    trials: Trials<'a>,
    /// By trial.
    progress: Vec<Progress>,
}

impl<'a> Search<'a> {
    fn new(position: &'a Position, graph: &'a Graph, starts: impl Iterator<Item = Claim>) -> Self {
        let trials = Trials::new(graph, starts);
        let progress = trials
            .all
            .iter()
            .map(|_| Progress { idle: 0, floor: Length::ZERO, findings: Vec::new() })
            .collect();
        Self { position, graph, vertices: graph.vertices(), trials, progress }
    }

    fn best_step(&mut self, tier: &Tier, nesting: &mut Nesting) -> Result<Option<Step>, OutOfTime> {
        nesting.check_time()?;
        self.best(tier, nesting)?.map(|argument| self.step(tier, argument, nesting)).transpose()
    }

    /// The shortest argument of a tier, if the trials as they stand make none.
    fn best(&mut self, tier: &Tier, nesting: &mut Nesting) -> Result<Option<Argument>, OutOfTime> {
        self.progress.iter_mut().for_each(|progress| progress.floor = Length::ZERO);
        let mut queue: BinaryHeap<_> =
            (0..self.progress.len()).map(|place| Reverse((Length::ZERO, place))).collect();
        let mut best: Option<Argument> = None;
        let bound = |best: Option<Argument>| best.map_or(Length::ENDLESS, |best| best.cost.length);
        while let Some(Reverse((floor, place))) = queue.pop()
            && floor < bound(best)
        {
            let known = *self.trials.all[place].reached();
            if !self.advance(place, tier, nesting)? {
                continue;
            }
            queue.push(Reverse((self.progress[place].floor, place)));
            let trial = &self.trials.all[place];
            best = best.into_iter().chain(self.trials.absurdity(trial)).min();
            for basis in Basis::all_with(trial.start(), self.graph) {
                self.trials.by_cases(basis, &known, bound(best), |argument| {
                    best = best.into_iter().chain([argument]).min()
                });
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
        let gone = trial.reached()[0];
        let view = View {
            position: self.position,
            graph: trial.left(),
            left: self.vertices - gone,
            reach: OnceCell::new(),
        };
        let has_parents = |finding: &Finding| !(finding.grounds & gone).is_empty();
        let round = loop {
            let Some(&rule) = tier.rules.get(progress.idle) else { return Ok(false) };
            match nesting.round(rule, &view)? {
                Some(round) if round.findings.iter().any(has_parents) => break round,
                _ => progress.idle += 1,
            }
        };
        // Once every rule has had its look, whatever comes later rests on one of these findings.
        if std::mem::take(&mut progress.idle) == tier.rules.len() - 1 {
            progress.floor = Length::ENDLESS;
        }
        for (index, finding) in round.findings.iter().enumerate().filter(|(_, finding)| has_parents(finding))
        {
            let length =
                trial.deny(finding.removes.iter().copied(), finding.grounds & gone, finding.surcharge);
            progress.floor = progress.floor.min(length);
            progress.findings.push((round.clone(), index));
        }
        trial.follow();
        trial.measure();
        Ok(true)
    }

    fn step(&self, tier: &Tier, argument: Argument, nesting: &mut Nesting) -> Result<Step, OutOfTime> {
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
    ) -> Result<(Lemma, Vertices), OutOfTime> {
        let mut position = self.position.clone();
        position.remove(&(position.marks() - left.marks()));
        let graph = Graph::new(&position);
        let mut step = match &finding.reason {
            Reason::Pattern(pattern) => pattern.step(&graph),
            Reason::Chain(chain) => chain.step(),
            &Reason::Argument(argument, tier) => {
                let (tier, cases) = (&TIERS[usize::from(tier)], argument.cost.basis.cases(&graph));
                let mut search = Search::new(self.position, &graph, cases.iter().copied());
                search.finish(tier, nesting)?;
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
        Ok((Lemma { after: 0, deduction: Deduction { step, position } }, grounds & (self.vertices - left)))
    }
}
