//! Multiple chains: one candidate of a cell is true, and so is one place of a digit in a unit. If
//! a chain leads from each of them to the same claim, that claim holds.

use std::cell::OnceCell;

use crate::logic::explainer::basis::{Basis, Cost, keep_least};
use crate::logic::explainer::chains::{
    AllowedLinks, Claim, Graph, Length, Path, PathForm, Reach, TracedChain, VERTICES, Vertex, Vertices,
    news_filter,
};
use crate::logic::position::Position;
use crate::logic::step::{Scan, Step, Technique};

pub fn multiple_chains(position: &Position, scan: &Scan) -> Option<Step> {
    let graph = Graph::new(position);
    let reach = Reach::closed(&graph, AllowedLinks::All);
    all_multiple_chains(&graph, &reach).find_map(|chain| scan.offer(chain.step()))
}

/// Every argument that rules out something which no shorter one does, the shortest first. The
/// reach must allow all links, have all its levels, and hold no simple chain.
pub fn all_multiple_chains<'a>(graph: &'a Graph, reach: &'a Reach) -> impl Iterator<Item = TracedChain> {
    let rows = Denials::new(reach);
    // By conclusion.
    let mut least = vec![None; Claim::COUNT];
    for choice in graph.choices() {
        let members = graph.members(choice);
        let denied =
            members.clone().fold(reach.vertices(), |shared, member| shared & rows.last[member.index()]);
        // The scale leaves out a choice whose first cell has only two candidates.
        if denied.is_empty() || !graph.is_in_wide_cell(graph.first_member(choice)) {
            continue;
        }
        let basis = Basis::of(choice, graph);
        for vertex in denied.iter() {
            let placements = reach.partners(vertex).iter().map(|partner| Claim::new(partner.to(), true));
            for end in placements.chain([Claim::new(vertex, false)]) {
                let length = members.clone().map(|member| rows.length(member, end)).sum();
                keep_least(&mut least[end.index()], (Cost::new(length, basis, end), choice, end));
            }
        }
    }
    let mut offers = Vec::from_iter(least.into_iter().flatten());
    // A search that goes breadth first comes to the shorter path first, and then to the lesser links.
    let discovery = |choice, end| {
        let links = rows.path(graph.first_member(choice), end).links;
        (links.len(), links)
    };
    offers.sort_unstable_by(|&(cost, choice, end), &(other_cost, _, other_end)| {
        cost.cmp(&other_cost).then_with(|| discovery(choice, end).cmp(&discovery(choice, other_end)))
    });
    let mut is_news = news_filter(reach.vertices());
    offers.into_iter().filter(move |(.., end)| is_news(end.denies())).map(move |(_, choice, end)| {
        let paths = graph.members(choice).map(|member| rows.path(member, end)).collect();
        TracedChain { technique: Technique::MultipleChains, form: PathForm::Cases(choice, paths) }
    })
}

/// What each vertex rules out in the end, and for those that turn out to matter, at each level.
struct Denials<'a> {
    reach: &'a Reach,
    /// By vertex.
    last: Vec<Vertices>,
    /// By vertex and level.
    levels: Vec<OnceCell<Vec<Vertices>>>,
}

impl<'a> Denials<'a> {
    fn new(reach: &'a Reach) -> Self {
        let mut last = vec![Vertices::EMPTY; VERTICES];
        for vertex in reach.vertices().iter() {
            last[vertex.index()] = reach.ruled_out_at_last(vertex);
        }
        Self { reach, last, levels: vec![OnceCell::new(); VERTICES] }
    }

    /// The number of hops in the shortest path to a claim that the vertex leads to.
    fn hops(&self, vertex: Vertex, end: Claim) -> usize {
        let levels = || (0..=self.reach.depth()).map(|hops| self.reach.ruled_out(hops, vertex)).collect();
        let rows = self.levels[vertex.index()].get_or_init(levels);
        let to_deny = |other| rows.iter().filter(|row| !row.contains(other)).count();
        if !end.is_true() {
            return to_deny(end.vertex());
        }
        let partners = self.reach.partners(end.vertex()).iter();
        partners.map(|partner| to_deny(partner.to())).fold(rows.len(), usize::min)
    }

    fn length(&self, vertex: Vertex, end: Claim) -> Length {
        Length::of_chain(self.hops(vertex, end)) + if end.is_true() { Length::CLAIM } else { Length::ZERO }
    }

    fn path(&self, vertex: Vertex, end: Claim) -> Path {
        self.reach.path(Claim::new(vertex, true), self.hops(vertex, end), end)
    }
}
