//! Supposing that a candidate is true or false, and following the links from it, nearest first.

use std::borrow::Cow;

use crate::logic::graph::{Graph, Vertex, choice_at};
use crate::logic::sets::Candidate;
use crate::logic::step::{Effect, Supposition};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Claim(u16);

impl Claim {
    pub fn new(vertex: Vertex, is_true: bool) -> Self {
        Self(2 * vertex + u16::from(is_true))
    }

    pub fn vertex(self) -> Vertex {
        self.0 / 2
    }

    pub fn is_true(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// What to do once the claim is proved.
    pub fn effect(self, graph: &Graph) -> Effect {
        let candidate = graph.candidate(self.vertex());
        if self.is_true() { Effect::Place(candidate) } else { Effect::Remove(candidate.into()) }
    }
}

/// How far a trial goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Each claim follows from one before it. Chains are followed for at least so many claims.
    Chains(u16),
    /// False candidates are rubbed out, which makes new partners. The first contradiction ends it.
    Dynamic,
}

/// A claim that follows, and why.
#[derive(Clone, Copy)]
pub struct Fact {
    pub claim: Claim,
    /// The claims in the chain from the supposition to this one, both included.
    pub depth: u16,
    /// The claim before it in that chain.
    pub cause: Claim,
    /// For a true candidate, the choice of which it is the last.
    pub choice: u16,
}

pub struct Trial<'a> {
    graph: &'a Graph,
    /// In the order found, starting with the supposition.
    facts: Vec<Fact>,
    /// By claim: its place in `facts` counted from 1, or 0.
    places: Vec<u16>,
    /// A fact whose opposite is among the others.
    contradiction: Option<Fact>,
}

impl<'a> Trial<'a> {
    pub fn new(graph: &'a Graph, start: Claim, rules: Rules) -> Self {
        let claims = 2 * graph.vertices().len();
        let mut trial =
            Self { graph, facts: Vec::with_capacity(claims), places: vec![0; claims], contradiction: None };
        trial.contradiction = trial.follow(start, rules).err();
        trial
    }

    fn follow(&mut self, start: Claim, rules: Rules) -> Result<(), Fact> {
        let graph = self.graph;
        let mut left = Cow::Borrowed(graph.left());
        self.add(Fact { claim: start, depth: 1, cause: start, choice: 0 }, rules)?;
        self.rule_out_rivals(0, rules)?;
        let mut next = 0;
        while let Some(&Fact { claim: cause, depth, .. }) = self.facts.get(next) {
            next += 1;
            if cause.is_true() || matches!(rules, Rules::Chains(longest) if depth >= longest) {
                continue;
            }
            let known = self.facts.len();
            for choice in graph.choices(cause.vertex()) {
                if let Some(partner) = left[choice].partner_of(cause.vertex()) {
                    self.add(
                        Fact {
                            claim: Claim::new(partner, true),
                            depth: depth + 1,
                            cause,
                            choice: choice as u16,
                        },
                        rules,
                    )?;
                }
                if rules == Rules::Dynamic {
                    left.to_mut()[choice].remove(cause.vertex());
                }
            }
            self.rule_out_rivals(known, rules)?;
        }
        Ok(())
    }

    /// Does so for each true candidate among the facts from `first` on.
    fn rule_out_rivals(&mut self, first: usize, rules: Rules) -> Result<(), Fact> {
        for index in first..self.facts.len() {
            let Fact { claim: cause, depth, .. } = self.facts[index];
            if cause.is_true() {
                for &rival in self.graph.rivals(cause.vertex()) {
                    self.add(
                        Fact { claim: Claim::new(rival, false), depth: depth + 1, cause, choice: 0 },
                        rules,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, fact: Fact, rules: Rules) -> Result<(), Fact> {
        if rules == Rules::Dynamic && self.places[usize::from(fact.claim.opposite().0)] != 0 {
            return Err(fact);
        }
        let place = &mut self.places[usize::from(fact.claim.0)];
        if *place == 0 {
            self.facts.push(fact);
            *place = self.facts.len() as u16;
        }
        Ok(())
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn fact(&self, claim: Claim) -> Option<Fact> {
        self.places[usize::from(claim.0)].checked_sub(1).map(|index| self.facts[usize::from(index)])
    }

    /// Two facts, of which one says that a candidate is true and the other that it is false.
    pub fn contradiction(&self) -> Option<[Fact; 2]> {
        let last = self.contradiction?;
        Some([self.fact(last.claim.opposite())?, last])
    }

    /// The fact, and all those that it rests on, in no order.
    pub fn proof(&self, fact: Fact) -> Vec<Fact> {
        let mut proof = vec![fact];
        let mut is_in = vec![false; self.places.len()];
        let mut next = 0;
        while let Some(&Fact { claim, depth, cause, choice }) = proof.get(next) {
            next += 1;
            let mut need = |claim: Claim| {
                if !std::mem::replace(&mut is_in[usize::from(claim.0)], true) {
                    proof.extend(self.fact(claim));
                }
            };
            if depth > 1 && claim.is_true() {
                self.graph
                    .rivals_in(choice.into(), claim.vertex())
                    .for_each(|rival| need(Claim::new(rival, false)));
            } else if depth > 1 {
                need(cause);
            }
        }
        proof
    }

    /// The supposition, and what it forces on the way to these facts.
    pub fn case(&self, ends: &[Fact]) -> Supposition {
        let mut facts: Vec<Fact> = ends.iter().flat_map(|&end| self.proof(end)).collect();
        facts.retain(|fact| fact.depth > 1 && fact.claim.is_true());
        // The contradiction has no place, and comes last.
        facts.sort_by_key(|fact| self.places[usize::from(fact.claim.0)].wrapping_sub(1));
        facts.dedup_by_key(|fact| fact.claim);
        let forced = facts.iter().map(|fact| (self.candidate(fact.claim), choice_at(fact.choice.into())));
        let start = self.facts[0].claim;
        Supposition { candidate: self.candidate(start), is_true: start.is_true(), forced: forced.collect() }
    }

    /// The two candidates that cannot both be true, if `denial` rules one out because of the other.
    pub fn clash(&self, denial: Fact) -> Option<[Candidate; 2]> {
        (denial.depth > 1).then(|| [self.candidate(denial.claim), self.candidate(denial.cause)])
    }

    fn candidate(&self, claim: Claim) -> Candidate {
        self.graph.candidate(claim.vertex())
    }
}
