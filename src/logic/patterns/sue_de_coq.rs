//! Sue de Coq: counting digits in a box and a line at once.

use crate::logic::position::*;
use crate::logic::step::{Pattern, Scan, Step, Subset};

/// Two or three cells of the crossing, the core, have at least two digits too many. Some cells of
/// the line use up part of these, and some cells of the box another part. If that leaves just
/// enough digits to fill all the cells, each digit is used, and the rest of its unit loses it.
pub fn sue_de_coq(position: &Position, scan: &Scan) -> Option<Step> {
    let sets: Vec<Vec<Subset>> =
        Units::FULL.iter().map(|unit| Subset::all(position, unit, 2).collect()).collect();
    BOXES.iter().find_map(|block| {
        (units_meeting(cells_of(block)) & LINES).iter().find_map(|line| {
            let crossing = position.blanks(line).filter(|spot| cells_of(block).contains(cell_at(line, spot)));
            let mut cores = crossing.subsets().map(|spots| cells_at(line, spots));
            cores.find_map(|core| {
                let digits = position.digits_in(core);
                if digits.len() < core.len() + 2 {
                    return None;
                }
                // A set helps if it brings more cells than new digits.
                let helps =
                    |set: &&Subset| !set.cells.meets(core) && (set.digits - digits).len() < set.cells.len();
                sets[line.bit()].iter().filter(helps).find_map(|one| {
                    let mut others = sets[block.bit()].iter().filter(helps);
                    others.find_map(|other| step(position, core, [*one, *other], scan))
                })
            })
        })
    })
}

fn step(position: &Position, core: Cells, [line, block]: [Subset; 2], scan: &Scan) -> Option<Step> {
    let digits = position.digits_in(core);
    // A digit from outside the core can be used once in each unit.
    let supply = digits.len() + (line.digits - digits).len() + (block.digits - digits).len();
    let is_apart = !line.cells.meets(block.cells) && !digits.meets(line.digits & block.digits);
    if !is_apart || (core | line.cells | block.cells).len() != supply {
        return None;
    }
    let locked =
        |part: Subset, other: Subset| Subset { digits: part.digits | (digits - other.digits), ..part };
    let parts = [locked(line, block), locked(block, line)];
    let [in_line, in_box] = parts.map(|part| Marks::of(part.digits, cells_of(part.unit) - core - part.cells));
    scan.remove(Pattern::SueDeCoq { core, parts }, in_line | in_box, position)
}
