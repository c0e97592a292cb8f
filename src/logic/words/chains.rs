//! The reasons for a player's chains, each named pattern in its own terms.

use crate::logic::position::{BOXES, Cells, Marks, units_of};
use crate::logic::step::Technique::*;
use crate::logic::step::{Chain, Deduction, Node, Pattern, StrongLink};
use crate::logic::words::phrases::{all, any, denial, forced, is, list, shared_unit};

impl Deduction {
    pub(super) fn chain_reason(&self, chain: &Chain) -> String {
        let (links, [start, end]) = (&chain.links[..], chain.ends());
        let (digit, ends) = (start.digit, start.cells | end.cells);
        let [first, second] = [links[0], links[1]].map(|link| {
            format!("{} has {} only at {}", list(link.unit(), ""), link.to.digit, all(link.cells()))
        });
        let pair = all(self.position.digits_in(links[0].set()));
        let outcome = format!("{} is {digit}, and a cell that sees both is not", any(ends));
        let joint = links[0].to.cells | links[1].from.cells;
        let joined = |noun: &str, unit: String| {
            format!("{first}, and {second}; {noun} {} share {unit} and cannot both be {digit}", all(joint))
        };
        match self.step.technique {
            Skyscraper => format!("{}; so of the tops, {outcome}", joined("the bases", shared_unit(joint))),
            TwoStringKite => {
                let strings = joined("the near ends", all(joint.common(units_of) & BOXES));
                format!("{strings}; so of the loose ends, {outcome}")
            }
            TurbotFish => format!("{}; so {outcome}", joined("of these,", shared_unit(joint))),
            EmptyRectangle => {
                let [block, entry, exit] = chain.cross().expect("the shape has been checked");
                let (far, near) = (is(start.marks()), is(links[0].to.marks()));
                format!(
                    "the {digit}s of {block} all lie in {entry} and {exit}, and {first}; so either {far}, or \
                     {near} and {block} has its {digit} in {exit}; either way this is ruled out"
                )
            }
            WWing => {
                let (wings, other) = (all(ends), links[1].to.digit);
                format!(
                    "{wings} both hold only {pair}; {second}, and each of these sees one of the two, which \
                     thus cannot both be {other}; so {outcome}"
                )
            }
            RemotePairs => {
                let (cells, ends) = (list(links.iter().map(|link| all(link.set())), "and"), all(ends));
                format!(
                    "{cells} all hold only {pair}, and each sees the next, so the two digits take turns; the \
                     ends {ends} differ, and a cell that sees both holds neither digit"
                )
            }
            _ if chain.is_of_sets() => self.sets_reason(chain),
            _ => self.links_reason(chain),
        }
    }

    /// The sets by their letters, and the digits that two of them cannot both hold.
    fn sets_reason(&self, chain: &Chain) -> String {
        let count = chain.links.len();
        let letter = |index: usize| char::from(b'A' + (index % count) as u8);
        let set = |(index, link): (usize, &StrongLink)| {
            format!("{} is {} ({})", letter(index), all(link.set()), any(self.position.digits_in(link.set())))
        };
        let restricted = |(index, [node, _]): (usize, [Node; 2])| {
            format!("{} and {} cannot both hold {}", letter(index), letter(index + 1), node.digit)
        };
        let sets = chain.links.iter().enumerate().map(set).collect::<Vec<_>>().join(", set ");
        let shared = chain.joints().enumerate().map(restricted).collect::<Vec<_>>().join(", ");
        let (digit, last) = (chain.links[0].from.digit, letter(count - 1));
        let open =
            format!("A or {last} holds {digit}, and a cell that sees all their {digit}s is not {digit}");
        let closed = "each of these digits is in one of its two sets, each set holds all its other digits, and \
                      a cell that sees all those places of a digit loses it";
        format!("set {sets}; {shared}; so {}", if chain.is_loop { closed } else { &open })
    }

    /// What is forced in turn if the start is false. The marks that this rubs out go without saying,
    /// except in a loop, whose conclusions are about them too.
    fn links_reason(&self, chain: &Chain) -> String {
        let mut text = format!("if {}", denial(chain.ends()[0].marks()));
        for (index, link) in chain.links.iter().enumerate() {
            text += ", then ";
            if chain.is_loop && index > 0 {
                text += &format!("{} and ", denial(link.from.marks()));
            }
            text += &forced(link.to.marks(), link.within);
        }
        let closing = if chain.is_loop { ", which closes a loop that can start at any link" } else { "" };
        let outcome = conclusions(chain, self.step.removed()).join("; ");
        format!("{text}{closing}; {outcome}")
    }

    /// The nodes of the step's chain that are a digit in several cells of a box and a line.
    pub fn groups(&self) -> Vec<Marks> {
        let links = self.chain().into_iter().flat_map(|chain| chain.links);
        let nodes = links.filter(|link| link.unit().is_some()).flat_map(|link| [link.from, link.to]);
        nodes.filter(|node| node.cells.has_several()).map(Node::marks).collect()
    }

    /// The almost locked sets of the step, in the order in which it is told.
    pub fn sets(&self) -> Vec<Cells> {
        if let Pattern::SueDeCoq { core, parts: [line, block] } = self.step.pattern {
            return vec![core, line.cells, block.cells];
        }
        let Pattern::Chain(chain) = &self.step.pattern else { return Vec::new() };
        let sets = chain.links.iter().map(StrongLink::set);
        sets.filter(|set| chain.is_of_sets() || set.has_several()).collect()
    }
}

/// A sentence for each two nodes of which one is true, with the `removed` that both rule out.
pub fn conclusions(chain: &Chain, removed: Marks) -> Vec<String> {
    let (mut left, mut lines) = (removed, Vec::new());
    while let Some([one, other]) = { left }.iter().find_map(|target| chain.pincers(target)) {
        let either = match one.digit == other.digit {
            true if one == other => format!("{} after all, and", is(one.marks())),
            true => format!("{} or {}, and either way", any(one.cells), is(other.marks())),
            false => format!("{} or {}, and either way", is(one.marks()), is(other.marks())),
        };
        let caught = left & one.rivals() & other.rivals();
        lines.push(format!("so {either} {}", denial(caught)));
        left = left - caught;
    }
    if !left.is_empty() {
        lines.push(format!("each set holds all its digits that are not links, so {}", denial(left)));
    }
    lines
}
