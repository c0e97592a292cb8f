//! The techniques that are alternating inference chains: the links that each may use, and its shape.

use std::ops::RangeInclusive;

use crate::logic::chains::network::Network;
use crate::logic::chains::strong::{in_cells, in_sets, in_units};
use crate::logic::position::{BOXES, COLUMNS, Cells, Digits, LINES, Marks, Position, ROWS, Units, units_of};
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
    let name = |chain: &Chain| has_shape(technique, chain).then_some(technique);
    let search = |links: Vec<StrongLink>, lengths| {
        let crosses_digits = matches!(technique, Aic | GroupedAic | MixedCycle | ForcingChain);
        offer_chains(
            position,
            &mut [Network::new(position, &links, crosses_digits, |_| 1)],
            lengths,
            &name,
            scan,
        )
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
    let name = |chain: &Chain| CHAINS.into_iter().find(|&technique| has_shape(technique, chain));
    offer_chains(position, &mut networks, 2..=LONGEST, &name, scan)
}

/// Offers the chains that have a `name`, the shortest first, and then those with the fewest cells.
fn offer_chains(
    position: &Position,
    networks: &mut [Network],
    lengths: RangeInclusive<usize>,
    name: &dyn Fn(&Chain) -> Option<Technique>,
    scan: &Scan,
) -> Option<Step> {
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
            if let Some(step) = scan.offer_removal(technique, Pattern::Chain(chain), marks, position) {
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

/// A narrow shape, such as a skyscraper, is also of the wider ones, such as an X-chain.
fn has_shape(technique: Technique, chain: &Chain) -> bool {
    let (links, [start, end]) = (&chain.links[..], chain.ends());
    let is_plain = links.iter().all(StrongLink::is_plain);
    let keeps_digit = chain.joints().all(|[one, other]| one.digit == other.digit) && start.digit == end.digit;
    let is_of_units = keeps_digit && links.iter().all(|link| link.unit().is_some());
    let is_of_sets = keeps_digit && start != end && links.iter().all(|link| link.unit().is_none());
    let is_of_als = is_of_sets && !is_plain;
    let units: Units = links.iter().filter_map(StrongLink::unit).collect();
    let is_joined_in = |kind: Units| {
        chain.joints().all(|[one, other]| (one.cells | other.cells).common(units_of).meets(kind))
    };
    match technique {
        XChain => is_plain && is_of_units,
        XyChain => is_plain && is_of_sets,
        XCycle | YCycle | MixedCycle => chain.is_loop && links.len() > 2,
        Aic => is_plain,
        GroupedAic => !is_plain && !is_of_als,
        AlsXz => is_of_als && links.len() == 2,
        AlsXyWing => is_of_als && links.len() == 3,
        AlsChain => is_of_als && links.len() > 3,
        _ if chain.is_loop => false,
        ForcingChain => true,
        _ if start == end => false,
        Skyscraper => (units.is_within(ROWS) || units.is_within(COLUMNS)) && is_joined_in(LINES),
        TwoStringKite => units.meets(ROWS) && units.meets(COLUMNS) && is_joined_in(BOXES),
        EmptyRectangle => chain.cross().is_some(),
        WWing => {
            matches!(links, [one, middle, other] if middle.unit().is_some() && one.unit().or(other.unit()).is_none())
                && keeps_digit
        }
        RemotePairs => keeps_digit,
        _ => true,
    }
}
