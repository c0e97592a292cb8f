//! Techniques that follow one chain, in which true and false candidates alternate.

use std::cell::LazyCell;

use crate::grid::CELLS;
use crate::logic::explainer::chains::{
    AllowedLinks, Claim, Cycles, FEWEST_HOPS, Graph, Length, PathForm, Reach, TracedChain, Vertex, Vertices,
    news_filter, strays,
};
use crate::logic::position::{Cells, Position, peers};
use crate::logic::step::Technique::{self, ForcingChain, MixedCycle, XChain, XCycle, YCycle};
use crate::logic::step::{Rating, Scan, Step};

/// Fewer cells in a Y-cycle are a naked subset.
const FEWEST_Y_HOPS: usize = 4;

/// The chains and cycles that keep to one digit (X), and the cycles that keep to cells with two
/// candidates (Y).
pub fn plain_chain(position: &Position, scan: &Scan) -> Option<Step> {
    let graph = LazyCell::new(|| Graph::new(position));
    let digits = scan.changes.digits.filter(|digit| !strays(position.places(digit)).is_empty());
    let mut best =
        digits.first().and_then(|_| easiest(&graph, AllowedLinks::OneDigit(digits), XChain, XCycle));
    let is_beaten =
        best.as_ref().is_some_and(|(cost, _)| most_hops(YCycle, Vertex(0), *cost) < FEWEST_Y_HOPS);
    let cells = if is_beaten { Cells::EMPTY } else { linked_pairs(position) };
    if cells.meets(scan.changes.cells) {
        seek_easier_cycle(&mut Reach::new(&graph, AllowedLinks::InCells(cells)), YCycle, &mut best);
    }
    Some(best?.1.step())
}

/// The chains and cycles that may use any link.
pub fn mixed_chain(position: &Position, _: &Scan) -> Option<Step> {
    Some(easiest(&Graph::new(position), AllowedLinks::All, ForcingChain, MixedCycle)?.1.step())
}

/// Every chain and cycle that rules out something which no easier one does, the easiest first.
/// The reach must allow all links, and have all its levels.
pub fn all_chains(graph: &Graph, mixed: &Reach) -> Vec<TracedChain> {
    // Whatever a cycle or a chain of one digit removes, a mixed chain removes too.
    let doomed = mixed.absurd(mixed.depth() + 1);
    if doomed.is_empty() {
        return Vec::new();
    }
    let one_digit = Reach::closed(
        graph,
        AllowedLinks::OneDigit(doomed.iter().map(|vertex| vertex.candidate().digit).collect()),
    );
    let mut offers = Vec::new();
    for (reach, technique) in [(&one_digit, XChain), (mixed, ForcingChain)] {
        let mut known = Vertices::EMPTY;
        for hops in 1..=reach.depth() + 1 {
            let absurd = reach.absurd(hops);
            offers.extend(absurdities(reach, technique, hops, absurd - known).map(|offer| (offer, reach)));
            known = absurd;
            if known == doomed {
                break;
            }
        }
    }
    offers.sort_unstable_by_key(|(offer, _)| offer.cost);
    let mut is_news = news_filter(doomed);
    offers.retain(|(offer, _)| is_news(offer.start.opposite().denies()));
    let mut chains: Vec<_> = offers.iter().map(|(offer, reach)| (offer.cost, offer.chain(reach))).collect();

    let dearest = chains[chains.len() - 1].0;
    let in_cells = Reach::closed(graph, AllowedLinks::InCells(Cells::FULL));
    for (reach, technique) in [(&one_digit, XCycle), (&in_cells, YCycle), (mixed, MixedCycle)] {
        let mut cycles = Cycles::new(reach);
        let most = most_hops(technique, Vertex(0), dearest);
        for start in cycles.starts(most).iter() {
            cycles.through(start, most, |hops, form| {
                chains.push((ChainCost::of_cycle(technique, hops, start), TracedChain { technique, form }));
            });
        }
    }
    chains.sort_by_key(|&(cost, _)| cost);
    let mut is_news = news_filter(doomed);
    chains.into_iter().map(|(_, chain)| chain).filter(|chain| is_news(chain.denies())).collect()
}

/// Lower is taken first. The later fields break ties as the Explainer does, which can decide a rating.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChainCost {
    rating: Rating,
    length: Length,
    /// Only an X-cycle can tie with a Y-cycle, and it comes first.
    is_y_cycle: bool,
    start: Vertex,
    conclusion: Conclusion,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conclusion {
    Cycle,
    Removal,
    Placement,
}

impl ChainCost {
    fn new(technique: Technique, length: Length, start: Vertex, conclusion: Conclusion) -> Self {
        let rating = length.rating(technique.least());
        Self { rating, length, is_y_cycle: technique == YCycle, start, conclusion }
    }

    fn of_cycle(technique: Technique, hops: usize, start: Vertex) -> Self {
        Self::new(technique, Length::of_cycle(hops), start, Conclusion::Cycle)
    }
}

/// How many hops a cycle may have, and still cost less than the `bound`.
fn most_hops(technique: Technique, start: Vertex, bound: ChainCost) -> usize {
    (1..=CELLS).take_while(|&hops| ChainCost::of_cycle(technique, hops, start) < bound).count()
}

/// A chain that is known to be there, but has not been traced.
struct Untraced {
    technique: Technique,
    cost: ChainCost,
    start: Claim,
    hops: usize,
}

impl Untraced {
    fn chain(&self, reach: &Reach) -> TracedChain {
        let path = reach.path(self.start, self.hops, self.start.opposite());
        TracedChain { technique: self.technique, form: PathForm::Absurd(path) }
    }
}

/// If supposing a candidate true leads to its being false, it is false. If supposing it false
/// leads to its being true, it is true.
///
/// The `absurd` vertices are of the first kind, and take just so many hops. Their partners are of
/// the second: by the same chain, or in a hop less if it ends at another partner of theirs.
fn absurdities(
    reach: &Reach,
    technique: Technique,
    hops: usize,
    absurd: Vertices,
) -> impl Iterator<Item = Untraced> {
    let removal = move |vertex| {
        let cost = ChainCost::new(technique, Length::of_chain(hops), vertex, Conclusion::Removal);
        Untraced { technique, cost, start: Claim::new(vertex, true), hops }
    };
    let partners = |vertex| reach.partners(vertex).iter().map(|link| link.to());
    let placement = move |vertex| {
        let is_sooner = partners(vertex)
            .any(|one| partners(vertex).any(|other| reach.row(hops - 1, one).contains(other)));
        let hops = hops - usize::from(is_sooner);
        let length = Length::CLAIM + Length::of_chain(hops) + Length::CLAIM;
        let cost = ChainCost::new(technique, length, vertex, Conclusion::Placement);
        Untraced { technique, cost, start: Claim::new(vertex, false), hops }
    };
    absurd.iter().flat_map(move |vertex| partners(vertex).map(placement).chain([removal(vertex)]))
}

/// The shortest chain along these links, unless a cycle is easier.
fn easiest(
    graph: &Graph,
    links: AllowedLinks,
    chain: Technique,
    cycle: Technique,
) -> Option<(ChainCost, TracedChain)> {
    let mut reach = Reach::new(graph, links);
    // Whatever a cycle removes, a chain removes too, so there is no cycle without a chain.
    let offer = loop {
        let hops = reach.depth() + 1;
        if let Some(offer) =
            absurdities(&reach, chain, hops, reach.absurd(hops)).min_by_key(|offer| offer.cost)
        {
            break offer;
        }
        if !reach.deepen() {
            return None;
        }
    };
    let mut best = Some((offer.cost, offer.chain(&reach)));
    seek_easier_cycle(&mut reach, cycle, &mut best);
    best
}

/// Puts the easiest cycle in the place of the `best` so far, if it costs less.
fn seek_easier_cycle(reach: &mut Reach, technique: Technique, best: &mut Option<(ChainCost, TracedChain)>) {
    let mut most = best.as_ref().map_or(CELLS, |(cost, _)| most_hops(technique, Vertex(0), *cost));
    if most < FEWEST_HOPS {
        return;
    }
    while reach.depth() + 1 < most && reach.deepen() {}
    let mut cycles = Cycles::new(reach);
    let mut starts = cycles.starts(most);
    while let Some(start) = starts.iter().next() {
        let is_easier = |hops, best: &Option<(ChainCost, _)>| {
            best.as_ref().is_none_or(|(cost, _)| ChainCost::of_cycle(technique, hops, start) < *cost)
        };
        if !is_easier(most, best) {
            most = (0..most).rfind(|&hops| is_easier(hops, best)).unwrap_or(0);
            starts = starts & cycles.starts(most);
            continue;
        }
        starts = starts - Vertices::of(start);
        cycles.through(start, most, |hops, form| {
            if is_easier(hops, best) {
                *best = Some((ChainCost::of_cycle(technique, hops, start), TracedChain { technique, form }));
            }
        });
    }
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
