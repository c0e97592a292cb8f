//! Supposing that a candidate is true or false, and following the links from it, nearest first.
//!
//! A false candidate is rubbed out, which makes new partners. The first contradiction ends a trial.

use std::cell::OnceCell;

use crate::logic::explainer::chains::{Claim, Edge, Graph, Length, Sides, VERTICES, Vertex, Vertices};
use crate::logic::position::Candidate;
use crate::logic::step::{Consequence, Deduction, Supposition};

/// A claim that follows.
#[derive(Clone, Copy)]
pub struct Fact {
    pub claim: Claim,
    /// The place of its cause. A true candidate shares that with the rivals which it rules out.
    cause: u16,
}

#[derive(Clone, Copy)]
enum Cause {
    Supposed,
    /// A candidate is the last of a choice.
    Forced(Edge),
    /// The finding of an inner rule, by the order in which they came.
    Found(u16),
}

/// What a trial keeps of a finding.
struct Import {
    parents: Vertices,
    surcharge: Surcharge,
}

/// What an inner chain adds to the length of an argument. One that is used twice counts once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Surcharge {
    pub fingerprint: u64,
    pub length: Length,
}

/// All the claims that a cause rests on, and the candidate that it makes true.
#[derive(Clone, Copy)]
struct Proof {
    claims: Vertices,
    count: Length,
}

/// What is known of a vertex: nothing, or the place of its fact and whether that is true.
#[derive(Clone, Copy, PartialEq)]
struct Knowledge(u16);

impl Knowledge {
    const UNKNOWN: Self = Self(0);

    fn new(place: usize, claim: Claim) -> Self {
        Self((place as u16) << 2 | 1 << u16::from(claim.is_true()))
    }

    fn says(self, claim: Claim) -> bool {
        self.0 & 1 << u16::from(claim.is_true()) != 0
    }

    fn place(self) -> usize {
        usize::from(self.0 >> 2)
    }
}

pub struct Trial<'a> {
    graph: &'a Graph,
    sides: Sides,
    /// The graph without the false candidates that have been followed up.
    left: Graph,
    /// In the order found, starting with the supposition.
    facts: Vec<Fact>,
    /// How many of them have been followed up.
    followed: usize,
    knowledge: [Knowledge; VERTICES],
    /// The vertices that are false, and those that are true.
    reached: [Vertices; 2],
    /// A fact whose opposite is among the others.
    contradiction: Option<Fact>,
    causes: Vec<Cause>,
    /// By cause. Few trials are ever asked for a length, so they are worked out only then.
    proofs: OnceCell<Vec<Proof>>,
    /// By finding.
    imports: Vec<Import>,
    /// The vertices that inner chains have ruled out.
    surcharged: Vertices,
}

impl<'a> Trial<'a> {
    /// The trial looks for rivals and partners on these sides only.
    pub fn new(graph: &'a Graph, start: Claim, sides: Sides) -> Self {
        let mut trial = Self {
            graph,
            sides,
            left: graph.clone(),
            facts: Vec::with_capacity(128),
            followed: 0,
            knowledge: [Knowledge::UNKNOWN; VERTICES],
            reached: [Vertices::EMPTY; 2],
            contradiction: None,
            causes: Vec::with_capacity(32),
            proofs: OnceCell::new(),
            imports: Vec::new(),
            surcharged: Vertices::EMPTY,
        };
        trial.causes.push(Cause::Supposed);
        trial.contradiction =
            trial.add(Fact { claim: start, cause: 0 }).and_then(|()| trial.rule_out_rivals(0)).err();
        trial.follow();
        trial
    }

    /// Draws all that follows by singles.
    pub fn follow(&mut self) {
        let known = self.followed;
        if self.contradiction.is_none() {
            self.contradiction = self.force_partners().err();
        }
        for fact in &self.facts[known..] {
            self.reached[usize::from(fact.claim.is_true())].insert(fact.claim.vertex());
        }
        self.update_proofs();
    }

    fn force_partners(&mut self) -> Result<(), Fact> {
        while let Some(&Fact { claim, .. }) = self.facts.get(self.followed) {
            self.followed += 1;
            if claim.is_true() {
                continue;
            }
            let known = self.facts.len();
            for partner in self.left.partners(claim.vertex(), self.sides) {
                let forced = Claim::new(partner.to(), true);
                if !self.has(forced) {
                    self.causes.push(Cause::Forced(partner));
                    self.add(Fact { claim: forced, cause: self.causes.len() as u16 - 1 })?;
                }
            }
            self.left.remove(claim.vertex());
            (known..self.facts.len()).try_for_each(|place| self.rule_out_rivals(place))?;
        }
        Ok(())
    }

    fn rule_out_rivals(&mut self, place: usize) -> Result<(), Fact> {
        let Fact { claim, cause } = self.facts[place];
        let sides = if claim.is_true() { self.sides } else { Sides::NONE };
        let mut rivals = self.left.rivals(claim.vertex(), sides);
        rivals.try_for_each(|rival| self.add(Fact { claim: Claim::new(rival.to(), false), cause }))
    }

    /// A claim keeps its first proof.
    #[inline(always)]
    fn add(&mut self, fact: Fact) -> Result<(), Fact> {
        let (known, count) = (&mut self.knowledge[fact.claim.vertex().index()], self.facts.len());
        if known.says(fact.claim.opposite()) {
            return Err(fact);
        }
        // Whether it is new cannot be foreseen, so that is kept out of the branches.
        let is_new = *known == Knowledge::UNKNOWN;
        *known = std::hint::select_unpredictable(is_new, Knowledge::new(count, fact.claim), *known);
        self.facts.push(fact);
        self.facts.truncate(count + usize::from(is_new));
        Ok(())
    }

    /// Takes in what an inner rule has found: since the `parents` are false, so are the `removed`.
    /// They are followed up later. The result is the length of their proof.
    pub fn deny(&mut self, removed: &[Vertex], parents: Vertices, surcharge: Surcharge) -> Length {
        let cause = self.causes.len() as u16;
        self.causes.push(Cause::Found(self.imports.len() as u16));
        self.imports.push(Import { parents, surcharge });
        self.update_proofs();
        let known = self.facts.len();
        for &vertex in removed {
            let fact = Fact { claim: Claim::new(vertex, false), cause };
            self.contradiction = self.contradiction.or(self.add(fact).err());
        }
        if surcharge.length > Length::ZERO {
            self.facts[known..].iter().for_each(|fact| self.surcharged.insert(fact.claim.vertex()));
        }
        self.facts.get(known).map_or(Length::ENDLESS, |&fact| length([(&*self, fact)].into_iter()))
    }

    fn proofs(&self) -> &[Proof] {
        self.proofs.get_or_init(|| self.completed(Vec::with_capacity(self.causes.len())))
    }

    fn update_proofs(&mut self) {
        if let Some(proofs) = self.proofs.take() {
            self.proofs = self.completed(proofs).into();
        }
    }

    /// The proofs of the first causes, and then those of the rest.
    fn completed(&self, mut proofs: Vec<Proof>) -> Vec<Proof> {
        while let Some(&cause) = self.causes.get(proofs.len()) {
            let (mut claims, mut own) = (Vertices::EMPTY, Vertices::EMPTY);
            let rest_on = |parent| {
                claims |= proofs[usize::from(self.fact_at(parent).cause)].claims;
                own.insert(parent);
            };
            match cause {
                Cause::Supposed => {}
                Cause::Forced(link) => self.others(link).for_each(rest_on),
                Cause::Found(finding) => self.imports[usize::from(finding)].parents.iter().for_each(rest_on),
            }
            if let Some(vertex) = self.made_true(cause) {
                own.insert(vertex);
            }
            claims |= own;
            proofs.push(Proof { claims, count: Length::of(claims.len()) });
        }
        proofs
    }

    /// The rest of the choice that a candidate is the last of.
    fn others(&self, last: Edge) -> impl Iterator<Item = Vertex> {
        self.graph.members(last.choice()).filter(move |&other| other != last.to())
    }

    fn made_true(&self, cause: Cause) -> Option<Vertex> {
        match cause {
            Cause::Supposed => self.start().is_true().then(|| self.start().vertex()),
            Cause::Forced(link) => Some(link.to()),
            Cause::Found(_) => None,
        }
    }

    pub fn start(&self) -> Claim {
        self.facts[0].claim
    }

    pub fn left(&self) -> &Graph {
        &self.left
    }

    pub fn reached(&self) -> &[Vertices; 2] {
        &self.reached
    }

    pub fn has(&self, claim: Claim) -> bool {
        self.knowledge[claim.vertex().index()].says(claim)
    }

    /// How many facts came before the fact about a vertex which has been reached.
    pub fn place(&self, vertex: Vertex) -> usize {
        self.knowledge[vertex.index()].place()
    }

    pub fn fact_at(&self, vertex: Vertex) -> Fact {
        self.facts[self.place(vertex)]
    }

    /// Two facts, of which the first says that a candidate is true and the second that it is false.
    pub fn contradiction(&self) -> Option<[Fact; 2]> {
        let last = self.contradiction?;
        let earlier = self.fact_at(last.claim.vertex());
        Some(if last.claim.is_true() { [last, earlier] } else { [earlier, last] })
    }

    /// The vertices of the claims that a fact rests on, and of itself if it is true.
    pub fn proof(&self, fact: Fact) -> &Vertices {
        &self.proofs()[usize::from(fact.cause)].claims
    }

    /// The members of the choices whose last candidate is forced on the way to a fact.
    pub fn grounds(&self, fact: Fact) -> Vertices {
        let forced = self.causes.iter().filter_map(|&cause| match cause {
            Cause::Forced(link) if self.proof(fact).contains(link.to()) => Some(link),
            _ => None,
        });
        forced.fold(Vertices::EMPTY, |all, link| all | *link.choice().members())
    }

    /// The length of a fact's proof without its inner chains.
    pub fn claims_for(&self, fact: Fact) -> Length {
        self.proofs()[usize::from(fact.cause)].count + Length::of((!fact.claim.is_true()).into())
    }

    /// The surcharges of the inner chains in a fact's proof. Some may come several times.
    fn surcharges(&self, fact: Fact) -> impl Iterator<Item = Surcharge> {
        let parents = (*self.proof(fact) & self.surcharged).iter().map(|vertex| self.fact_at(vertex));
        parents.chain([fact]).filter_map(|fact| match self.causes[usize::from(fact.cause)] {
            Cause::Found(finding) => Some(self.imports[usize::from(finding)].surcharge),
            _ => None,
        })
    }

    /// The supposition, and what it leads to on the way to these facts. `tell` is given the number
    /// of an inner finding and the removals that are wanted of it, and returns it with its parents,
    /// unless time runs out.
    pub fn case(
        &self,
        ends: &[Fact],
        mut tell: impl FnMut(usize, Vertices) -> Option<(Deduction, Vertices)>,
    ) -> Option<Supposition> {
        // By cause: whether it is needed, and for which of the vertices that it rules out.
        let mut needs = vec![None; self.causes.len()];
        let need = |needs: &mut [Option<Vertices>], fact: Fact| {
            needs[usize::from(fact.cause)].get_or_insert(Vertices::EMPTY).insert(fact.claim.vertex());
        };
        ends.iter().for_each(|&end| need(&mut needs, end));
        let mut consequences = Vec::new();
        for (place, &cause) in self.causes.iter().enumerate().rev() {
            let Some(wanted) = needs[place] else { continue };
            let parents = match cause {
                Cause::Supposed => Vertices::EMPTY,
                Cause::Forced(link) => {
                    consequences.push(link.consequence());
                    self.others(link).collect()
                }
                Cause::Found(finding) => {
                    let (deduction, parents) = tell(finding.into(), wanted)?;
                    consequences.push(Consequence::Lemma(Box::new(deduction)));
                    parents
                }
            };
            parents.iter().for_each(|parent| need(&mut needs, self.fact_at(parent)));
        }
        consequences.reverse();
        Some(self.start().supposed(consequences))
    }

    /// The candidate that a fact rules out, and the true one that it does so for. If that is an inner
    /// rule's doing, it is the same one twice.
    pub fn clash(&self, denial: Fact) -> Option<[Candidate; 2]> {
        let denied = denial.claim.vertex();
        let other = match self.causes[usize::from(denial.cause)] {
            Cause::Found(_) => denied,
            cause => self.made_true(cause)?,
        };
        Some([denied, other].map(Vertex::candidate))
    }
}

/// The length of an argument that ends in these facts: the claims of each one's proof, and then
/// each inner chain that any of them uses.
pub fn length<'t>(ends: impl Iterator<Item = (&'t Trial<'t>, Fact)> + Clone) -> Length {
    let claims: Length = ends.clone().map(|(trial, end)| trial.claims_for(end)).sum();
    let nested = ends.filter(|(trial, _)| !trial.imports.is_empty());
    let mut surcharges = Vec::from_iter(nested.flat_map(|(trial, end)| trial.surcharges(end)));
    surcharges.sort_unstable();
    surcharges.dedup();
    claims + surcharges.iter().map(|surcharge| surcharge.length).sum()
}
