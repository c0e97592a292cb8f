//! The search for alternating inference chains along any given strong links.
//!
//! It supposes every candidate true at once. Level by level it works out which of these suppositions
//! make each node false, by a chain of just that length. A supposition that makes a node true which
//! rules it out is wrong, and the levels then lead back to the start of its chain.

use crate::logic::position::{Marks, Position, Set, peers};
use crate::logic::step::{Chain, Node, StrongLink};

/// How many links are tried on the way back from one end. It bounds the search for a rare shape.
const PATIENCE: usize = 300;

/// A strong link in one direction, with the places of its two nodes.
struct Implication {
    link: StrongLink,
    from: usize,
    to: usize,
}

pub struct Network<'a> {
    position: &'a Position,
    arrows: Vec<Implication>,
    /// By node: the arrows that end in it.
    incoming: Vec<Vec<usize>>,
    /// By node: the nodes that cannot be true together with it.
    rivals: Vec<Vec<usize>>,
    /// By length and node: the candidates that make it false by a chain of that length.
    deniers: Vec<Vec<Marks>>,
    /// The candidates that no chain has removed yet.
    targets: Marks,
}

impl<'a> Network<'a> {
    /// With `crosses_digits`, two digits of one cell are a weak link too.
    pub fn new(position: &'a Position, links: &[StrongLink], crosses_digits: bool) -> Self {
        let key = |node: &Node| (node.digit.0, node.cells.0);
        let mut nodes: Vec<Node> = links.iter().flat_map(|link| [link.from, link.to]).collect();
        nodes.sort_unstable_by_key(key);
        nodes.dedup();
        let place = |node: Node| nodes.binary_search_by_key(&key(&node), key).ok();

        let (mut arrows, mut incoming) = (Vec::with_capacity(2 * links.len()), vec![Vec::new(); nodes.len()]);
        for &link in links {
            let [from, to] = [link.from, link.to].map(|node| place(node).expect("every node is listed"));
            let reversed = StrongLink { from: link.to, to: link.from, ..link };
            for (link, from, to) in [(link, from, to), (reversed, to, from)] {
                incoming[to].push(arrows.len());
                arrows.push(Implication { link, from, to });
            }
        }

        let (mut rivals, mut deniers) = (Vec::new(), Vec::new());
        for alike in nodes.chunk_by(|one, other| one.digit == other.digit) {
            let first = rivals.len();
            for &node in alike {
                let seen = node.cells.common(peers);
                let places = first..first + alike.len();
                let mut weak = Vec::from_iter(places.filter(|&other| nodes[other].cells.is_within(seen)));
                let mut marks = Marks::of(Set::of(node.digit), seen);
                if crosses_digits && let Some(cell) = node.cells.sole() {
                    let others = position.digits(cell).without(node.digit).iter();
                    weak.extend(others.filter_map(|digit| place(Node { digit, ..node })));
                    marks = node.rivals();
                }
                rivals.push(weak);
                deniers.push(marks & position.marks());
            }
        }
        Self { position, arrows, incoming, rivals, deniers: vec![deniers], targets: position.marks() }
    }

    /// Adds a level, and returns the chains of that length which fit, and remove a candidate that no
    /// shorter one has. For each last link and each candidate there is at most one.
    pub fn deepen(&mut self, fits: &dyn Fn(&Chain) -> bool) -> Vec<Chain> {
        let length = self.deniers.len();
        let (mut chains, mut removed) = (Vec::new(), Marks::EMPTY);
        let mut forcers = vec![Marks::EMPTY; self.rivals.len()];
        for arrow in &self.arrows {
            let supposed = self.deniers[length - 1][arrow.from] & self.targets;
            forcers[arrow.to] |= supposed;
            let mut wrong = supposed & self.deniers[0][arrow.to];
            let mut patience = PATIENCE;
            while !wrong.is_empty()
                && let Some(chain) = self.trace(&mut vec![arrow], length - 1, wrong, fits, &mut patience)
            {
                let marks = chain.rules_out(self.position);
                removed |= marks;
                wrong = wrong - marks;
                chains.push(chain);
            }
        }
        self.targets = self.targets - removed;
        let mut deniers = vec![Marks::EMPTY; forcers.len()];
        for (forcers, rivals) in forcers.iter().zip(&self.rivals).filter(|(forcers, _)| !forcers.is_empty()) {
            rivals.iter().for_each(|&rival| deniers[rival] |= *forcers);
        }
        self.deniers.push(deniers);
        chains
    }

    /// Extends a `tail` of arrows, last one first, by that much length, to a start that rules out one
    /// of the `wrong` candidates.
    fn trace<'s>(
        &'s self,
        tail: &mut Vec<&'s Implication>,
        length: usize,
        wrong: Marks,
        fits: &dyn Fn(&Chain) -> bool,
        patience: &mut usize,
    ) -> Option<Chain> {
        if length == 0 {
            let chain = joined(tail.iter().rev().map(|arrow| arrow.link).collect());
            return (fits(&chain) && !(chain.rules_out(self.position) & wrong).is_empty()).then_some(chain);
        }
        let before = self.rivals[tail[tail.len() - 1].from].iter().flat_map(|&rival| &self.incoming[rival]);
        for arrow in before.map(|&arrow| &self.arrows[arrow]) {
            let (left, last) = (length - 1, tail[0]);
            let wrong = wrong & self.deniers[left][arrow.from];
            // A chain may start where it ends, and passes no other node or set twice.
            let returns = left == 0 && arrow.from == last.to;
            let is_repeated = |other: &&Implication| {
                let nodes = [other.from, other.to];
                let is_same_set = arrow.link.set().has_several() && arrow.link.within == other.link.within;
                nodes.contains(&arrow.to) || (!returns && (nodes.contains(&arrow.from) || is_same_set))
            };
            if wrong.is_empty() || tail.iter().any(is_repeated) {
                continue;
            }
            *patience = patience.checked_sub(1)?;
            tail.push(arrow);
            let chain = self.trace(tail, left, wrong, fits, patience);
            tail.pop();
            if chain.is_some() {
                return chain;
            }
        }
        None
    }
}

/// The links as a chain. One that leaves a set and comes back to it is a loop through that set.
fn joined(mut links: Vec<StrongLink>) -> Chain {
    if let [first, _, .., last] = &mut links[..]
        && first.set().has_several()
        && first.within == last.within
    {
        first.from = last.from;
        links.pop();
    }
    let is_loop = links[links.len() - 1].to.excludes(links[0].from);
    Chain { links, is_loop }
}
