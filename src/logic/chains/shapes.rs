//! The techniques that are alternating inference chains: the links that each may use, and how many.

use std::ops::RangeInclusive;

use crate::logic::chains::network::Network;
use crate::logic::chains::strong::{in_cells, in_sets, in_units};
use crate::logic::position::{Cells, Digits, Marks, Position};
use crate::logic::step::Technique::{self, *};
use crate::logic::step::{Chain, Extent, Pattern, Scan, Step, StrongLink};

/// No chain is longer.
const LONGEST: usize = 16;

/// Chains up to this long count as equally short.
const SHORT: usize = 5;

/// The names of chains of any length, from the easiest. Every chain has one of these shapes.
pub const CHAINS: [Technique; 7] = [XChain, XyChain, Aic, GroupedAic, AlsXz, AlsXyWing, AlsChain];

/// The chains of the scan's technique. Shorter chains of other shapes do not hide them.
pub fn named(position: &Position, scan: &Scan) -> Option<Step> {
    let technique = scan.technique;
    let crosses_digits = matches!(technique, Aic | GroupedAic | MixedCycle | ForcingChain);
    let search = |links: Vec<StrongLink>, lengths| {
        let network = Network::new(position, &links, crosses_digits, |_| 1);
        offer_chains(position, &mut [network], lengths, &[technique], scan)
    };
    let units = |digits, has_groups| in_units(position, digits, has_groups);
    let plain = || [in_cells(position, Cells::FULL), units(Digits::FULL, false)].concat();
    match technique {
        Skyscraper | TwoStringKite | TurbotFish => search(units(scan.changes.digits, false), 2..=2),
        EmptyRectangle => search(units(scan.changes.digits, true), 2..=2),
        XChain | XCycle => search(units(Digits::FULL, false), 2..=LONGEST),
        WWing => search(plain(), 3..=3),
        RemotePairs => {
            alike_pairs(position).find_map(|cells| search(in_cells(position, cells), 4..=cells.len()))
        }
        XyChain | YCycle => search(in_cells(position, Cells::FULL), 3..=LONGEST),
        GroupedAic => search([units(Digits::FULL, true), in_sets(position)].concat(), 2..=LONGEST),
        // A loop may be found with one link more, which leaves its first set.
        AlsXz => search(in_sets(position), 2..=3),
        AlsXyWing => search(in_sets(position), 3..=4),
        AlsChain => search(in_sets(position), 4..=LONGEST),
        _ => search(plain(), 2..=LONGEST),
    }
}

/// The shortest chains of candidates and groups, and of almost locked sets. A set counts as one
/// link, and one more for each two cells.
pub fn shortest(position: &Position, scan: &Scan) -> Option<Step> {
    let links = [in_units(position, Digits::FULL, true), in_cells(position, Cells::FULL)].concat();
    let mut networks = [
        Network::new(position, &links, true, |_| 1),
        Network::new(position, &in_sets(position), false, |link| 1 + link.set().len() / 2),
    ];

    offer_chains(position, &mut networks, 2..=LONGEST, &CHAINS, scan)
}

/// Offers the chains that have one of the `names`, by length and then by their number of cells.
fn offer_chains(
    position: &Position,
    networks: &mut [Network],
    lengths: RangeInclusive<usize>,
    names: &[Technique],
    scan: &Scan,
) -> Option<Step> {
    let name = |chain: &Chain| {
        // The short patterns have two different ends, which do not see each other.
        let is_open = !chain.is_loop && chain.ends()[0] != chain.ends()[1];
        names.iter().copied().find(|&name| chain.has_shape(name) && (is_open || !name.is_short_chain()))
    };
    let mut has_any = false;
    for length in 1..=*lengths.end() {
        if has_any && length > SHORT && scan.extent != Extent::All {
            break;
        }
        let fits = |chain: &Chain| lengths.contains(&length) && name(chain).is_some();
        let mut chains: Vec<Chain> = networks.iter_mut().flat_map(|network| network.deepen(&fits)).collect();
        chains.sort_by_key(|chain| chain.links.iter().map(|link| link.cells().len()).sum::<usize>());
        has_any |= !chains.is_empty();
        for chain in chains {
            let (technique, mut marks) = (name(&chain)?, chain.rules_out(position));
            if technique == RemotePairs {
                // The ends differ, so the same chain holds for the other digit.
                marks = Marks::of(position.digits_in(chain.links[0].set()), marks.cells());
            }
            if let Some(step) = scan.remove(technique, Pattern::Chain(chain), marks, position) {
                return Some(step);
            }
        }
    }
    None
}

/// For each two digits, the cells that have just those, if there are enough for remote pairs.
fn alike_pairs(position: &Position) -> impl Iterator<Item = Cells> {
    let [_, pairs, _] = position.cells_by_count();
    pairs.iter().filter_map(move |cell| {
        let alike = pairs & position.digits(cell).common(|digit| position.places(digit));
        (alike.first() == Some(cell) && alike.len() >= 4).then_some(alike)
    })
}
