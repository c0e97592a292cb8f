//! Chains that lead from a true candidate back to itself.

use crate::logic::geometry::peers;
use crate::logic::graph::{Graph, Vertex, choice_at};
use crate::logic::position::Position;
use crate::logic::reach::Reach;
use crate::logic::sets::{Cells, Marks};
use crate::logic::step::{Pattern, Supposition};

pub struct Cycle {
    pub claims: usize,
    pub pattern: Pattern,
    pub removes: Marks,
}

/// The true candidate of the hop `before` rules out `via`, which leaves `choice` only `forced`.
#[derive(Clone, Copy)]
struct Hop {
    before: usize,
    via: Vertex,
    forced: Vertex,
    choice: u16,
    /// The hops from the start to here.
    count: usize,
}

/// A search for cycles, breadth first.
pub struct Cycles<'a> {
    position: &'a Position,
    graph: &'a Graph,
    reach: &'a Reach,
    hops: Vec<Hop>,
    /// By vertex: the last start from which it was reached.
    reached: Vec<Option<Vertex>>,
}

impl<'a> Cycles<'a> {
    pub fn new(position: &'a Position, graph: &'a Graph, reach: &'a Reach) -> Self {
        Self { position, graph, reach, hops: Vec::new(), reached: vec![None; graph.vertices().len()] }
    }

    /// The shortest cycle through `start` that removes something, of at most so many claims.
    pub fn through(&mut self, start: Vertex, claims: usize) -> Option<Cycle> {
        let (graph, reach) = (self.graph, self.reach);
        let can_return = |vertex, count: usize| {
            let level = (claims / 2).checked_sub(count + 1);
            level.is_some_and(|level| {
                graph.partners(start).iter().any(|&(last, _)| reach.rules_out(level, vertex, last))
            })
        };
        self.hops.clear();
        self.hops.push(Hop { before: 0, via: start, forced: start, choice: 0, count: 0 });
        self.reached[usize::from(start)] = Some(start);
        let mut before = 0;
        while let Some(&Hop { forced: from, count, .. }) = self.hops.get(before) {
            for &via in graph.rivals(from) {
                for &(forced, choice) in graph.partners(via) {
                    let hop = Hop { before, via, forced, choice, count: count + 1 };
                    if self.reached[usize::from(forced)].replace(start) != Some(start) {
                        self.hops.extend(can_return(forced, hop.count).then_some(hop));
                    } else if forced == start
                        && let Some(cycle) = self.close(hop)
                    {
                        return Some(cycle);
                    }
                }
            }
            before += 1;
        }
        None
    }

    /// A cycle can be read in both directions: either all its true candidates are true, or all its
    /// false ones are. What both readings rule out can go.
    fn close(&self, last: Hop) -> Option<Cycle> {
        let back = std::iter::successors(Some(last), |hop| (hop.count > 1).then(|| self.hops[hop.before]));
        // What a cycle of two hops removes, a pair or an X-wing has removed.
        if last.count < 3 || back.clone().skip(1).any(|hop| hop.via == last.via) {
            return None;
        }
        let candidate = |vertex| self.graph.candidate(vertex);
        let (mut cells, mut ruled_out) = (Cells::EMPTY, [Marks::EMPTY; 2]);
        for hop in back.clone() {
            for (ruled_out, candidate) in ruled_out.iter_mut().zip([hop.forced, hop.via].map(candidate)) {
                cells = cells.with(candidate.cell);
                ruled_out[candidate.digit] |= peers(candidate.cell);
            }
        }
        let removes = Marks::by_digit(|digit| {
            ruled_out[0][digit] & ruled_out[1][digit] & (self.position.places(digit) - cells)
        });
        if removes.is_empty() {
            return None;
        }
        let link = |vertex, hop: Hop| (candidate(vertex), choice_at(hop.choice.into()));
        let case = |is_true, forced| Supposition { candidate: candidate(last.forced), is_true, forced };
        let mut forwards: Vec<_> = back.clone().skip(1).map(|hop| link(hop.forced, hop)).collect();
        forwards.reverse();
        let cases = vec![case(true, forwards), case(false, back.map(|hop| link(hop.via, hop)).collect())];
        Some(Cycle { claims: 2 * last.count, pattern: Pattern::Cases { choice: None, cases }, removes })
    }
}
