//! What every candidate of a graph rules out along a chain, worked out for all of them at once.

use std::ops::Range;

use crate::logic::explainer::chains::graph::{ChoiceId, Claim, Edge, Graph, Side, Sides};
use crate::logic::explainer::chains::path::Path;
use crate::logic::explainer::chains::vertices::{VERTICES, Vertex, Vertices};
use crate::logic::position::{Cells, Digits};
use crate::logic::step::Choice;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AllowedLinks {
    /// It keeps to one digit, of these.
    OneDigit(Digits),
    /// It keeps to these cells, and finds its partners only within a cell.
    InCells(Cells),
    All,
}

impl AllowedLinks {
    /// The sides on which a chain looks for rivals, and those on which it looks for partners.
    fn sides(self) -> (Sides, Sides) {
        match self {
            Self::OneDigit(_) => (Sides::UNITS, Sides::UNITS),
            Self::InCells(_) => (Sides::UNITS, Sides::CELL),
            Self::All => (Sides::ALL, Sides::ALL),
        }
    }

    fn allow(self, pair: ChoiceId) -> bool {
        match self {
            Self::OneDigit(digits) => {
                matches!(pair.choice(), Choice::Unit(_, digit) if digits.contains(digit))
            }
            Self::InCells(cells) => matches!(pair.choice(), Choice::Cell(cell) if cells.contains(cell)),
            Self::All => true,
        }
    }
}

/// A true candidate rules out the rival `via`, and that one's partner is `forced`.
#[derive(Clone, Copy)]
pub struct Hop {
    pub via: Edge,
    pub forced: Edge,
}

/// Its nodes are the vertices that have a partner. Only these can be inside a chain.
pub struct Reach {
    /// Every vertex of the graph.
    vertices: Vertices,
    rival_sides: Sides,
    /// The graph of the nodes alone.
    linked: Graph,
    /// By node: where its links are among the `partners`.
    nodes: Vec<Range<usize>>,
    partners: Vec<Edge>,
    /// By vertex: its place among the nodes.
    places: [u16; VERTICES],
    /// The places of each two nodes that are rivals.
    rivals: Vec<[u16; 2]>,
    /// The places of each two nodes that are partners.
    pairs: Vec<[u16; 2]>,
    /// Level by level, a row for each node. Level k holds what it rules out within k hops.
    rows: Vec<Vertices>,
    /// By node: what is ruled out if it is false, by the last level that has been deepened.
    if_false: Vec<Vertices>,
    depth: usize,
}

impl Reach {
    /// Only level 0 is there at first.
    pub fn new(graph: &Graph, links: AllowedLinks) -> Self {
        let (rival_sides, partner_sides) = links.sides();
        let mut paired = Vertices::EMPTY;
        for side in Side::ALL.into_iter().filter(|&side| partner_sides.has(side)) {
            for pair in graph.pairs_on(side).filter(|&pair| links.allow(pair)) {
                graph.two_members(pair).into_iter().for_each(|member| paired.insert(member));
            }
        }
        let count = paired.len();
        let mut reach = Self {
            vertices: graph.vertices(),
            rival_sides,
            linked: Graph::EMPTY,
            nodes: Vec::with_capacity(count),
            partners: Vec::with_capacity(4 * count),
            places: [u16::MAX; VERTICES],
            rivals: Vec::with_capacity(12 * count),
            pairs: Vec::with_capacity(4 * count),
            rows: Vec::with_capacity(6 * count),
            if_false: vec![Vertices::EMPTY; count],
            depth: 0,
        };
        for (vertex, place) in paired.iter().zip(0..) {
            reach.linked.insert(vertex);
            reach.places[vertex.index()] = place;
            reach.rows.push(reach.rivals(vertex));
        }
        for (vertex, place) in paired.iter().zip(0..) {
            let ends = |link: Edge| [place, reach.places[link.to().index()]];
            reach.rivals.extend(reach.linked.rivals(vertex, rival_sides).map(ends));
            let first = reach.partners.len();
            for partner in graph.partners(vertex, partner_sides) {
                reach.partners.push(partner);
                reach.pairs.push(ends(partner));
            }
            reach.nodes.push(first..reach.partners.len());
        }
        reach
    }

    /// With all its levels.
    pub fn closed(graph: &Graph, links: AllowedLinks) -> Self {
        let mut reach = Self::new(graph, links);
        while reach.deepen() {}
        reach
    }

    /// The number of the last level.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Adds a level, unless it would be the same as the last.
    pub fn deepen(&mut self) -> bool {
        let (last, end) = (self.depth * self.nodes.len(), self.rows.len());
        self.rows.extend_from_within(last..);
        let (known, level) = self.rows[last..].split_at_mut(self.nodes.len());
        let if_false = &mut self.if_false[..level.len()];
        // Both lists hold each link in both directions. This one changes another row each time.
        for &[node, partner] in &self.pairs {
            if_false[usize::from(partner)] |= known[usize::from(node)];
        }
        for &[node, rival] in &self.rivals {
            level[usize::from(rival)] |= if_false[usize::from(node)];
        }
        if level == known {
            self.rows.truncate(end);
            return false;
        }
        self.depth += 1;
        true
    }

    pub fn vertices(&self) -> Vertices {
        self.vertices
    }

    pub fn partners(&self, vertex: Vertex) -> &[Edge] {
        let node = self.nodes.get(usize::from(self.places[vertex.index()]));
        node.map_or(&[], |links| &self.partners[links.clone()])
    }

    /// In the order in which they are tried.
    pub fn hops_from(&self, vertex: Vertex) -> impl Iterator<Item = Hop> {
        (self.linked.rivals(vertex, self.rival_sides))
            .flat_map(|via| self.partners(via.to()).iter().map(move |&forced| Hop { via, forced }))
    }

    fn rivals(&self, vertex: Vertex) -> Vertices {
        let rivals = *vertex.rivals() & self.vertices;
        if self.rival_sides.has(Side::Cell) { rivals } else { rivals - *vertex.choice(Side::Cell).members() }
    }

    /// What a node rules out within so many hops. Levels beyond the last are taken to be like it.
    pub fn row(&self, hops: usize, node: Vertex) -> &Vertices {
        &self.level(hops)[usize::from(self.places[node.index()])]
    }

    /// What any vertex rules out within so many hops.
    pub fn ruled_out(&self, hops: usize, vertex: Vertex) -> Vertices {
        let Some(further) = hops.checked_sub(1) else { return self.rivals(vertex) };
        self.hops_from(vertex).fold(self.rivals(vertex), |row, hop| row | *self.row(further, hop.forced.to()))
    }

    /// What any vertex rules out in any number of hops. All the levels must be there.
    pub fn ruled_out_at_last(&self, vertex: Vertex) -> Vertices {
        let rivals =
            self.linked.rivals(vertex, self.rival_sides).map(|rival| self.places[rival.to().index()]);
        rivals.fold(self.rivals(vertex), |row, rival| row | self.if_false[usize::from(rival)])
    }

    /// The vertices that rule themselves out within so many hops, of which there is one at least.
    ///
    /// Such a vertex is ruled out both by the rival that its first hop goes through and by that
    /// one's partner.
    pub fn absurd(&self, hops: usize) -> Vertices {
        let level = self.level(hops - 1);
        let both = |&[node, partner]: &[u16; 2]| self.rows[usize::from(node)] & level[usize::from(partner)];
        self.pairs.iter().map(both).fold(Vertices::EMPTY, |all, both| all | both)
    }

    /// The fewest hops in which a node rules out a vertex, as far as the levels go.
    pub fn hops_to_deny(&self, node: Vertex, vertex: Vertex) -> Option<usize> {
        let short = (0..=self.depth).filter(|&hops| !self.row(hops, node).contains(vertex)).count();
        (short <= self.depth).then_some(short)
    }

    /// The nodes among a vertex's rivals in its units.
    pub fn nodes_seen(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.linked.rivals(vertex, Sides::UNITS).map(Edge::to)
    }

    fn level(&self, hops: usize) -> &[Vertices] {
        &self.rows[hops.min(self.depth) * self.nodes.len()..]
    }

    /// The path between two claims that a search finds first, if it goes breadth first
    /// and tries the links in order. The shortest must have just so many hops.
    pub fn path(&self, start: Claim, hops: usize, end: Claim) -> Path {
        const IS_THERE: &str = "the rows know of such a path";
        // A candidate is forced by ruling out one of its partners.
        let own = [Edge::new(Side::Cell, end.vertex())];
        let targets =
            if end.is_true() { self.partners(end.vertex()) } else { &own }.iter().map(|link| link.to());
        let arrives =
            |hops, link: Edge| targets.clone().any(|target| self.row(hops, link.to()).contains(target));
        let mut links = Vec::with_capacity(2 * hops + 3);
        if !start.is_true() {
            links.push(
                *self.partners(start.vertex()).iter().find(|&&link| arrives(hops, link)).expect(IS_THERE),
            );
        }
        let mut at = links.last().map_or(start.vertex(), |link| link.to());
        for left in (0..hops).rev() {
            let hop = self.hops_from(at).find(|hop| arrives(left, hop.forced)).expect(IS_THERE);
            links.extend([hop.via, hop.forced]);
            at = hop.forced.to();
        }
        let last = targets.clone().filter_map(|target| Edge::between(at, target)).min().expect(IS_THERE);
        links.push(last);
        if end.is_true() {
            links.extend(self.partners(last.to()).iter().find(|link| link.to() == end.vertex()));
        }
        Path { start, links }
    }
}
