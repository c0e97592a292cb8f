//! Chains that lead from a true candidate back to itself.

use crate::logic::explainer::chains::graph::{Claim, Side};
use crate::logic::explainer::chains::path::{Path, PathForm};
use crate::logic::explainer::chains::reach::{Hop, Reach};
use crate::logic::explainer::chains::vertices::{VERTICES, Vertex, Vertices};

/// What a cycle of two hops removes, a pair, an X-wing or locked candidates have removed.
pub const FEWEST_HOPS: usize = 3;

/// A hop, and how the search came to it.
#[derive(Clone, Copy)]
struct Arrival {
    hop: Hop,
    /// The place of the arrival before it, unless this hop is the first.
    before: Option<u16>,
    /// The hops from the start to here.
    count: u16,
}

/// A search for cycles, breadth first.
pub struct Cycles<'a> {
    reach: &'a Reach,
    arrivals: Vec<Arrival>,
    /// By vertex: the last start from which it was reached.
    reached: [Vertex; VERTICES],
}

impl<'a> Cycles<'a> {
    pub fn new(reach: &'a Reach) -> Self {
        Self { reach, arrivals: Vec::new(), reached: [Vertex(u16::MAX); VERTICES] }
    }

    /// The nodes that may be on a cycle which removes something and has at most so many hops.
    ///
    /// What it removes is absurd by a part of the cycle, and sees the two ends of that part.
    pub fn starts(&self, most: usize) -> Vertices {
        let reach = self.reach;
        if most < FEWEST_HOPS {
            return Vertices::EMPTY;
        }
        let partners = |node| reach.partners(node).iter().map(|partner| partner.to());
        // One end rules out the other, and by way of their partners that forces it again.
        let are_on_cycle = |one, other| {
            let Some(there) = reach.hops_to_deny(one, other) else { return false };
            let Some(back) = most.checked_sub(there + 2) else { return false };
            partners(other).any(|first| partners(one).any(|last| reach.row(back, first).contains(last)))
        };
        let mut ends = Vertices::EMPTY;
        for removed in reach.absurd(most).iter() {
            for (count, one) in reach.nodes_seen(removed).enumerate() {
                for other in reach.nodes_seen(removed).take(count).filter(|&other| are_on_cycle(one, other)) {
                    ends.insert(one);
                    ends.insert(other);
                }
            }
        }
        // The others lead to an end, and are forced by it.
        let (mut leading, mut denied) = (Vertices::EMPTY, Vertices::EMPTY);
        for end in ends.iter() {
            partners(end).for_each(|partner| leading |= *reach.row(most - 2, partner));
            denied |= *reach.row(most - 2, end);
        }
        leading.iter().filter(|&node| partners(node).any(|partner| denied.contains(partner))).collect()
    }

    /// Offers the cycles through a node that remove something and have at most so many hops, the
    /// shortest first. The search goes to each vertex only once, so it does not find them all.
    pub fn through(&mut self, start: Vertex, most: usize, mut found: impl FnMut(usize, PathForm)) {
        let reach = self.reach;
        // A node leads back to the start if it rules out a partner, which is if that rules it out.
        let mut returning = Vertices::EMPTY;
        let (mut from, mut before, mut count, mut counted) = (start, None, 1, 0);
        self.arrivals.clear();
        loop {
            if std::mem::replace(&mut counted, count) != count {
                let rows = |hops| reach.partners(start).iter().map(move |last| *reach.row(hops, last.to()));
                let left = most.checked_sub(usize::from(count) + 1);
                returning = left.into_iter().flat_map(rows).fold(Vertices::EMPTY, |all, row| all | row);
            }
            for hop in reach.hops_from(from) {
                let (forced, arrival) = (hop.forced.to(), Arrival { hop, before, count });
                if forced == start {
                    if let Some(cycle) = self.close(arrival) {
                        found(count.into(), cycle);
                    }
                } else if returning.contains(forced) & (self.reached[forced.index()] != start) {
                    self.reached[forced.index()] = start;
                    self.arrivals.push(arrival);
                }
            }
            let next = before.map_or(0, |place| place + 1);
            let Some(arrival) = self.arrivals.get(usize::from(next)) else { return };
            from = arrival.hop.forced.to();
            before = Some(next);
            count = arrival.count + 1;
        }
    }

    /// A cycle can be read in both directions: either all its true candidates are true, or all its
    /// false ones are. What both readings rule out can go, though the scale spares the cycle's cells.
    fn close(&self, last: Arrival) -> Option<PathForm> {
        let before = |arrival: &Arrival| Some(self.arrivals[usize::from(arrival.before?)]);
        let back = std::iter::successors(Some(last), before).map(|arrival| arrival.hop);
        if usize::from(last.count) < FEWEST_HOPS
            || back.clone().skip(1).any(|hop| hop.via.to() == last.hop.via.to())
        {
            return None;
        }
        let ruled_out = |vertex: fn(Hop) -> Vertex| {
            back.clone().fold(Vertices::EMPTY, |all, hop| all | *vertex(hop).rivals())
        };
        let both_ways =
            ruled_out(|hop| hop.forced.to()) & ruled_out(|hop| hop.via.to()) & self.reach.vertices();
        let links = back.flat_map(|hop| [hop.forced, hop.via]);
        let removes =
            links.clone().fold(both_ways, |left, link| left - *link.to().choice(Side::Cell).members());
        (!removes.is_empty()).then(|| {
            let mut links: Vec<_> = links.collect();
            links.reverse();
            PathForm::Cycle(Path { start: Claim::new(last.hop.forced.to(), true), links }, Box::new(removes))
        })
    }
}
