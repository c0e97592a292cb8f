//! Techniques that follow one chain, in which true and false candidates alternate.

use crate::logic::geometry::peers;
use crate::logic::graph::{Graph, Links, Vertex, choice_at};
use crate::logic::position::{Changes, Position};
use crate::logic::reach::Reach;
use crate::logic::scale::Rating;
use crate::logic::sets::{Cells, Digit, Marks};
use crate::logic::step::{Case, Effect, Pattern, Step};
use crate::logic::technique::Technique;
use crate::logic::trial::{Claim, Fact, Rules, Trial};

/// The chains and cycles that keep to one digit (X), and the cycles that keep to cells with two
/// candidates (Y).
pub fn plain_chain(position: &Position, changes: Changes) -> Option<Step> {
    let best = easiest(position, Links::OneDigit(changes.digits), Technique::XChain, Technique::XCycle);
    let graph = Graph::new(position, Links::InCells(linked_pairs(position)));
    Some(easier_cycle(position, &graph, Technique::YCycle, best, |_, _| true)?.step)
}

/// The chains and cycles that may use any link.
pub fn mixed_chain(position: &Position, _: Changes) -> Option<Step> {
    Some(easiest(position, Links::All, Technique::ForcingChain, Technique::MixedCycle)?.step)
}

/// Lower is taken first.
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

fn easiest(position: &Position, links: Links, chain: Technique, cycle: Technique) -> Option<Found> {
    let graph = Graph::new(position, links);
    let mut reach = Reach::new(&graph);
    // Whatever a cycle removes, a chain removes too, so there is no cycle without a chain.
    let best = shortest_chain(&graph, &mut reach, chain)?;
    while Cost::new(cycle, 2 * reach.depth() + 4, 0) < best.cost && reach.deepen() {}
    easier_cycle(position, &graph, cycle, Some(best), |start, claims| {
        graph.partners(start).any(|(partner, _)| reach.converge(claims / 2 - 1, start, partner))
    })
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
        let partners = |vertex| graph.partners(vertex).map(|(partner, _)| partner);
        let is_true = |vertex| {
            partners(vertex).any(|one| partners(vertex).any(|other| reach.rules_out(level - 1, one, other)))
        };
        let vertex = graph.vertices().find(|&vertex| is_false(vertex) || is_true(vertex))?;
        let (start, claims) = (Claim::new(vertex, is_false(vertex)), 2 * level + 2);
        let trial = Trial::new(graph, start, Rules::Chains(claims as u16));
        let end = trial.fact(start.opposite())?;
        let pattern =
            Pattern::Absurd { case: trial.case(&[end]), clash: trial.clash(end).filter(|_| start.is_true()) };
        return Some(Found::new(
            technique,
            Cost::new(technique, claims, vertex),
            pattern,
            end.claim.effect(graph),
        ));
    }
    None
}

/// The easiest cycle, if it costs less than the `best` so far. `may_start` is a quick test that
/// a cycle of at most so many claims through a vertex could remove something.
fn easier_cycle(
    position: &Position,
    graph: &Graph,
    technique: Technique,
    mut best: Option<Found>,
    may_start: impl Fn(Vertex, usize) -> bool,
) -> Option<Found> {
    let mut longest = graph.vertices().len() & !1;
    for start in graph.vertices() {
        while longest >= 4
            && best.as_ref().is_some_and(|best| Cost::new(technique, longest, start) > best.cost)
        {
            longest -= 2;
        }
        if longest >= 4 && may_start(start, longest) {
            best = cycle(position, graph, technique, start, longest).or(best);
        }
    }
    best
}

/// A chain that leads from a true candidate back to itself can be read in both directions: either
/// all its true candidates are true, or all its false ones are. What both rule out can go.
fn cycle(
    position: &Position,
    graph: &Graph,
    technique: Technique,
    start: Vertex,
    longest: usize,
) -> Option<Found> {
    let trial = Trial::new(graph, Claim::new(start, true), Rules::Chains(longest as u16 - 1));
    let back_from = |last| {
        std::iter::successors(Some(last), |fact: &Fact| trial.fact(fact.cause).filter(|_| fact.depth > 1))
    };
    let lasts = trial.facts()[1..].iter().filter(|fact| fact.claim.is_true());
    lasts.flat_map(|&last| graph.partners(start).map(move |link| (last, link))).find_map(
        |(last, (partner, choice))| {
            let closing = Claim::new(partner, false);
            if !graph.rivals(partner).contains(&last.claim.vertex())
                || back_from(last).any(|fact| fact.claim == closing)
            {
                return None;
            }
            let (mut cells, mut ruled_out) = (Cells::EMPTY, [Marks::EMPTY; 2]);
            for claim in back_from(last).map(|fact| fact.claim).chain([closing]) {
                let candidate = graph.candidate(claim.vertex());
                cells = cells.with(candidate.cell);
                ruled_out[usize::from(claim.is_true())][candidate.digit] |= peers(candidate.cell);
            }
            let marks = Marks::by_digit(|digit| {
                ruled_out[0][digit] & ruled_out[1][digit] & (position.places(digit) - cells)
            });
            if marks.is_empty() {
                return None;
            }
            let links = back_from(last).filter(|fact| fact.claim.is_true() && fact.depth > 1);
            let forced = [(partner, choice)]
                .into_iter()
                .chain(links.map(|fact| (fact.cause.vertex(), fact.choice.into())));
            let forced =
                forced.map(|(vertex, choice)| (graph.candidate(vertex), choice_at(choice))).collect();
            let backwards = Case { candidate: graph.candidate(start), is_true: false, forced };
            let pattern = Pattern::Cases { choice: None, cases: vec![trial.case(&[last]), backwards] };
            let cost = Cost::new(technique, usize::from(last.depth) + 1, start);
            Some(Found::new(technique, cost, pattern, Effect::Remove(marks)))
        },
    )
}

/// The cells with two candidates that could be in a Y-cycle: each digit is shared with another.
fn linked_pairs(position: &Position) -> Cells {
    let [_, mut cells, _] = position.cells_by_count();
    loop {
        let before = cells;
        for digit in Digit::all() {
            let holders = cells & position.places(digit);
            cells = cells - (holders - holders.union(peers));
        }
        if cells == before {
            return cells;
        }
    }
}
