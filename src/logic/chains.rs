//! Techniques that follow one chain, in which true and false candidates alternate.

use crate::grid::CELLS;
use crate::logic::cycles::{Cycle, Cycles};
use crate::logic::geometry::peers;
use crate::logic::graph::{Graph, Links, Vertex};
use crate::logic::position::{Changes, Position};
use crate::logic::reach::Reach;
use crate::logic::scale::Rating;
use crate::logic::sets::Cells;
use crate::logic::step::{Effect, Pattern, Step};
use crate::logic::technique::Technique;
use crate::logic::trial::{Claim, Rules, Trial};

/// The chains and cycles that keep to one digit (X), and the cycles that keep to cells with two
/// candidates (Y).
pub fn plain_chain(position: &Position, changes: Changes) -> Option<Step> {
    let best = easiest(position, Links::OneDigit(changes.digits), Technique::XChain, Technique::XCycle);
    // Fewer than four cells in a Y-cycle are a naked subset.
    let is_beaten = best.as_ref().is_some_and(|best| best.cost < Cost::new(Technique::YCycle, 8, 0));
    let cells = if is_beaten { Cells::EMPTY } else { linked_pairs(position) };
    if !cells.meets(changes.cells) {
        return Some(best?.step);
    }
    let graph = Graph::new(position, Links::InCells(cells));
    let mut reach = Reach::new(&graph);
    while reach.deepen() {}
    Some(easier_cycle(position, &graph, &reach, Technique::YCycle, best, |_, _| true)?.step)
}

/// The chains and cycles that may use any link.
pub fn mixed_chain(position: &Position, _: Changes) -> Option<Step> {
    Some(easiest(position, Links::All, Technique::ForcingChain, Technique::MixedCycle)?.step)
}

/// Lower is taken first. The later fields break ties as the Explainer does, which can decide a rating.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    rating: Rating,
    claims: usize,
    is_y_cycle: bool,
    start: Vertex,
    is_chain: bool,
}

impl Cost {
    fn new(technique: Technique, claims: usize, start: Vertex) -> Self {
        let is_chain = matches!(technique, Technique::XChain | Technique::ForcingChain);
        let rating = technique.least().plus_length(claims);
        Self { rating, claims, is_y_cycle: technique == Technique::YCycle, start, is_chain }
    }
}

struct Found {
    cost: Cost,
    step: Step,
}

impl Found {
    fn new(technique: Technique, cost: Cost, pattern: Pattern, effect: Effect) -> Self {
        Self { cost, step: Step::new(technique, pattern, effect).rated(cost.rating) }
    }
}

/// The shortest chain along these links, unless a cycle is easier.
fn easiest(position: &Position, links: Links, chain: Technique, cycle: Technique) -> Option<Found> {
    let graph = Graph::new(position, links);
    let mut reach = Reach::new(&graph);
    // Whatever a cycle removes, a chain removes too, so there is no cycle without a chain.
    let best = shortest_chain(&graph, &mut reach, chain)?;
    let longest =
        (4..).step_by(2).take_while(|&claims| Cost::new(cycle, claims, 0) < best.cost).last().unwrap_or(4);
    while reach.depth() < longest / 2 - 1 && reach.deepen() {}
    // What a cycle removes is ruled out by each of its candidates, and by that one's partner.
    let is_promising = |start, claims: usize| {
        graph.partners(start).iter().any(|&(partner, _)| reach.converge(claims / 2 - 1, start, partner))
    };
    easier_cycle(position, &graph, &reach, cycle, Some(best), is_promising)
}

/// If supposing a candidate true leads to its being false, it is false. If supposing it false
/// leads to its being true, it is true.
fn shortest_chain(graph: &Graph, reach: &mut Reach, technique: Technique) -> Option<Found> {
    while reach.deepen() {
        let level = reach.depth();
        let is_false = |vertex| reach.rules_out(level, vertex, vertex);
        if !graph.vertices().any(is_false) {
            continue;
        }
        let partners = |vertex| graph.partners(vertex).iter().map(|&(partner, _)| partner);
        let is_true = |vertex| {
            partners(vertex).any(|one| partners(vertex).any(|other| reach.rules_out(level - 1, one, other)))
        };
        let vertex = graph.vertices().find(|&vertex| is_false(vertex) || is_true(vertex))?;
        let (start, claims) = (Claim::new(vertex, is_false(vertex)), 2 * level + 2);
        let trial = Trial::new(graph, start, Rules::Chains(claims as u16));
        let end = trial.fact(start.opposite())?;
        let pattern =
            Pattern::Absurd { case: trial.case(&[end]), clash: trial.clash(end).filter(|_| start.is_true()) };
        let cost = Cost::new(technique, claims, vertex);
        return Some(Found::new(technique, cost, pattern, end.claim.effect(graph)));
    }
    None
}

/// The easiest cycle, if it costs less than the `best` so far. `is_promising` is a quick test for
/// one through a vertex, of at most so many claims.
fn easier_cycle(
    position: &Position,
    graph: &Graph,
    reach: &Reach,
    technique: Technique,
    mut best: Option<Found>,
    is_promising: impl Fn(Vertex, usize) -> bool,
) -> Option<Found> {
    let mut cycles = Cycles::new(position, graph, reach);
    let mut longest = best.as_ref().map_or(2 * CELLS, |best| 2 * best.cost.claims);
    for start in graph.vertices() {
        while longest > 4
            && best.as_ref().is_some_and(|best| Cost::new(technique, longest, start) > best.cost)
        {
            longest -= 2;
        }
        if longest > 4
            && is_promising(start, longest)
            && let Some(Cycle { claims, pattern, removes }) = cycles.through(start, longest)
        {
            let cost = Cost::new(technique, claims, start);
            best = Some(Found::new(technique, cost, pattern, Effect::Remove(removes)));
        }
    }
    best
}

/// The cells with two candidates that could be in a Y-cycle: they share each digit with a peer that
/// could too, and not both with the same one only.
fn linked_pairs(position: &Position) -> Cells {
    let [_, mut cells, _] = position.cells_by_count();
    loop {
        let linked = cells.filter(|cell| {
            let sharers = |digit| cells & peers(cell) & position.places(digit);
            let [one, other] =
                position.digits(cell).pair().map_or([Cells::EMPTY; 2], |pair| pair.map(sharers));
            !one.is_empty() & !other.is_empty() & (one | other).has_several()
        });
        if std::mem::replace(&mut cells, linked) == linked {
            return cells;
        }
    }
}
