//! The techniques that are alternating inference chains: the links that each may use, and how many.

use std::ops::RangeInclusive;

use crate::logic::chains::network::Network;
use crate::logic::chains::strong::{in_cells, in_sets, in_units};
use crate::logic::position::{Cells, Digits, Marks, Position};
use crate::logic::step::Technique::*;
use crate::logic::step::{Chain, Extent, Pattern, Scan, Step, StrongLink};

/// No chain is longer.
const LONGEST: usize = 16;

/// The chains of the scan's technique. Shorter chains of other shapes do not hide them.
pub fn named(position: &Position, scan: &Scan) -> Option<Step> {
    let search = |links: Vec<StrongLink>, lengths| offer_chains(position, &links, lengths, scan);
    let units = |digits, has_groups| in_units(position, digits, has_groups);
    let cells_and_units =
        |has_groups| [in_cells(position, Cells::FULL), units(Digits::FULL, has_groups)].concat();
    match scan.technique {
        Skyscraper | TwoStringKite | TurbotFish => search(units(scan.changes.digits, false), 2..=2),
        EmptyRectangle => search(units(scan.changes.digits, true), 2..=2),
        XChain | XCycle => search(units(Digits::FULL, false), 2..=LONGEST),
        WWing => search(cells_and_units(false), 3..=3),
        RemotePairs => {
            alike_pairs(position).find_map(|cells| search(in_cells(position, cells), 4..=cells.len()))
        }
        XyChain | YCycle => search(in_cells(position, Cells::FULL), 3..=LONGEST),
        GroupedAic => search(cells_and_units(true), 2..=LONGEST),
        // A loop may be found with one link more, which leaves its first set.
        AlsXz => search(in_sets(position), 2..=3),
        AlsXyWing => search(in_sets(position), 3..=4),
        AlsChain => search([units(Digits::FULL, true), in_sets(position)].concat(), 2..=LONGEST),
        _ => search(cells_and_units(false), 2..=LONGEST),
    }
}

/// Offers the chains of the scan's technique, by their number of links and then of cells.
fn offer_chains(
    position: &Position,
    links: &[StrongLink],
    lengths: RangeInclusive<usize>,
    scan: &Scan,
) -> Option<Step> {
    let technique = scan.technique;
    let crosses_digits = matches!(technique, Aic | GroupedAic | AlsChain | MixedCycle | ForcingChain);
    let mut network = Network::new(position, links, crosses_digits);
    let has_shape = |chain: &Chain| {
        // The short patterns have two different ends, which do not see each other.
        let is_open = !chain.is_loop && chain.ends()[0] != chain.ends()[1];
        chain.has_shape(technique) && (is_open || !technique.is_short_chain())
    };
    for length in 1..=*lengths.end() {
        let mut chains = network.deepen(&|chain| lengths.contains(&length) && has_shape(chain));
        chains.sort_by_key(|chain| chain.links.iter().map(|link| link.cells().len()).sum::<usize>());
        let is_last = !chains.is_empty() && scan.extent != Extent::All;
        for chain in chains {
            let mut marks = chain.rules_out(position);
            if technique == RemotePairs {
                // The ends differ, so the same chain holds for the other digit.
                marks = Marks::of(position.digits_in(chain.links[0].set()), marks.cells());
            }
            if let Some(step) = scan.remove(Pattern::Chain(chain), marks, position) {
                return Some(step);
            }
        }
        if is_last {
            break;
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
