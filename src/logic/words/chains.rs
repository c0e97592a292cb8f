//! The reasons for a player's chains, each named pattern in its own terms.

use crate::logic::position::{BOXES, Cells, Marks, units_of};
use crate::logic::step::Technique::*;
use crate::logic::step::{Chain, Deduction, Node, Pattern, StrongLink};
use crate::logic::words::phrases::{all, any, denial, is, list, shared_unit};

impl Deduction {
    /// Whether its chain has a shape that is told as a whole, and not link by link.
    pub(super) fn is_told_as_pattern(&self) -> bool {
        !matches!(
            self.step.technique,
            XChain | XyChain | Aic | GroupedAic | XCycle | YCycle | MixedCycle | ForcingChain
        )
    }

    pub(super) fn chain_reason(&self, chain: &Chain) -> String {
        let (links, [start, end]) = (&chain.links[..], chain.ends());
        let (digit, ends) = (start.digit, any(start.cells | end.cells));
        let places = |link: &StrongLink| {
            format!("{} has {} only at {}", list(link.unit(), ""), link.to.digit, all(link.cells()))
        };
        let pair = all(self.position.digits_in(links[0].set()));
        let both = format!("a cell that sees both is not {digit}");
        match (self.step.technique, links) {
            (technique @ (Skyscraper | TwoStringKite | TurbotFish), [one, other]) => {
                let joint = one.to.cells | other.from.cells;
                let (near, unit, far) = match technique {
                    Skyscraper => ("their bases", shared_unit(joint), "one of the tops"),
                    TwoStringKite => (
                        "two ends of these strings",
                        all(joint.common(units_of) & BOXES),
                        "one of the loose ends",
                    ),
                    _ => ("two of these", shared_unit(joint), "one of the other two"),
                };
                format!(
                    "{}, and {}; {near}, {}, share {unit} and cannot both be {digit}; so {far}, {ends}, is \
                     {digit}, and {both}",
                    places(one),
                    places(other),
                    all(joint)
                )
            }
            (EmptyRectangle, [outer, _]) => {
                let [block, entry, exit] = chain.cross().expect("the shape has been checked");
                format!(
                    "the {digit}s of {block} all lie in {entry} and {exit}, and {}; so either {}, or {} and \
                     {block} has its {digit} in {exit}; either way this is ruled out",
                    places(outer),
                    is(start.marks()),
                    is(outer.to.marks())
                )
            }
            (WWing, [_, bridge, _]) => format!(
                "{} both hold only {pair}; {}, and each of these sees one of the two, so they cannot both be \
                 {}; so {ends} is {digit}, and {both}",
                all(start.cells | end.cells),
                places(bridge),
                bridge.to.digit
            ),
            (RemotePairs, _) => format!(
                "{} all hold only {pair}, and each sees the next, so the two digits take turns; the ends, {}, \
                 differ, and a cell that sees both holds neither digit",
                list(links.iter().map(|link| all(link.set())), "and"),
                all(start.cells | end.cells)
            ),
            (AlsXz | AlsXyWing | AlsChain, _) => self.sets_reason(chain),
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
        let (digit, last) = (chain.links[0].from.digit, letter(count - 1));
        let outcome = match chain.is_loop {
            true => {
                "so each linking digit is in one of its two sets, each set holds all its other digits, and \
                     a cell that sees all those places of a digit loses it"
                    .to_owned()
            }
            false => format!(
                "so A or {last} holds {digit}, and a cell that sees all their {digit}s is not {digit}"
            ),
        };
        format!(
            "set {}; each has one digit more than it has cells, and so can lack only one; {}, since those \
             candidates see each other; {outcome}",
            chain.links.iter().enumerate().map(set).collect::<Vec<_>>().join(", set "),
            list(chain.joints().enumerate().map(restricted), "and")
        )
    }

    /// What is forced in turn if the start is false. The marks that this rubs out go without saying.
    fn links_reason(&self, chain: &Chain) -> String {
        let forced = |link: &StrongLink| match link.unit() {
            Some(unit) => format!(", then {} (only place in {unit})", is(link.to.marks())),
            None if link.is_plain() => format!(", then {} (only digit left)", is(link.to.marks())),
            None => format!(", then {} (needed to fill {})", is(link.to.marks()), all(link.set())),
        };
        let links: String = chain.links.iter().map(forced).collect();
        let closing = if chain.is_loop { ", which closes a loop" } else { "" };
        let outcome = conclusions(chain, self.step.removed()).join("; ");
        format!("if {}{links}{closing}; {outcome}", denial(chain.ends()[0].marks()))
    }

    /// The nodes of the step's chain that are a digit in several cells of a box and a line.
    pub fn groups(&self) -> Vec<Marks> {
        let in_units = self.strong_links().into_iter().filter(|link| link.unit().is_some());
        let nodes = in_units.flat_map(|link| [link.from, link.to]);
        nodes.filter(|node| node.cells.has_several()).map(Node::marks).collect()
    }

    /// The almost locked sets of the step, in the order in which it is told.
    pub fn sets(&self) -> Vec<Cells> {
        if let Pattern::SueDeCoq { core, parts: [line, block] } = self.step.pattern {
            return vec![core, line.cells, block.cells];
        }
        let has_letters = matches!(self.step.technique, AlsXz | AlsXyWing | AlsChain);
        self.strong_links()
            .iter()
            .map(StrongLink::set)
            .filter(|set| has_letters || set.has_several())
            .collect()
    }

    fn strong_links(&self) -> Vec<StrongLink> {
        self.chain().map_or(Vec::new(), |chain| chain.links)
    }
}

/// A sentence for each two nodes of which one is true, with the `removed` that both rule out.
pub fn conclusions(chain: &Chain, removed: Marks) -> Vec<String> {
    let (mut left, mut locked, mut lines) = (removed, Marks::EMPTY, Vec::new());
    while let Some(target) = { left }.iter().next() {
        let Some([one, other]) = chain.pincers(target) else {
            locked = locked | target.into();
            left = left - locked;
            continue;
        };
        let either = match one.digit == other.digit {
            true if one == other => format!("{} after all, and", is(one.marks())),
            true => format!("{} or {}, and either way", any(one.cells), is(other.marks())),
            false => format!("{} or {}, and either way", is(one.marks()), is(other.marks())),
        };
        let caught = left & one.rivals() & other.rivals();
        lines.push(format!("so {either} {}", denial(caught)));
        left = left - caught;
    }
    if !locked.is_empty() {
        lines.push(format!("each set holds all its digits that are not links, so {}", denial(locked)));
    }
    lines
}
