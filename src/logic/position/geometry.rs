//! How cells and units lie to each other, from tables.

use crate::grid::{CELLS, Cell, Unit};
use crate::logic::position::sets::{Cells, Member, Set, Spot, Spots, Units};

pub const BOXES: Units = Set(0x1ff);
pub const COLUMNS: Units = Set(0x1ff << 9);
pub const ROWS: Units = Set(0x1ff << 18);
pub const LINES: Units = Set(COLUMNS.0 | ROWS.0);

/// Nine spots in threes: the triads of a line or across a box, or the lines of each band or stack.
pub const THIRDS: [Spots; 3] = [Set(0o007), Set(0o070), Set(0o700)];
/// The triads that run down a box.
pub const BOX_COLUMNS: [Spots; 3] = [Set(0o111), Set(0o222), Set(0o444)];

/// Whether there are several spots, all in one of the triads. It has no branch.
pub fn is_confined(spots: Spots, triads: [Spots; 3]) -> bool {
    spots.has_several() & triads.iter().fold(false, |any, &triad| any | spots.is_within(triad))
}

pub fn cells_of(unit: Unit) -> Cells {
    TABLES.cells_of[unit.bit()]
}

pub fn units_of(cell: Cell) -> Units {
    TABLES.units_of[cell.0]
}

/// The twenty other cells that share a unit with this one.
pub fn peers(cell: Cell) -> Cells {
    TABLES.peers[cell.0]
}

/// The units that hold any of the cells. Each band is looked at as a whole.
pub fn units_meeting(Set(cells): Cells) -> Units {
    // The three bits that say which thirds of nine bits have any.
    let thirds = |bits: u32| (((bits | bits >> 1 | bits >> 2) & 0o111) * 0b10101) >> 4 & 7;
    (0..3).fold(Units::EMPTY, |units, band| {
        let rows = [0, 1, 2].map(|row| (cells >> (27 * band + 9 * row)) as u32 & 0x1ff);
        let columns = rows[0] | rows[1] | rows[2];
        let rows = rows.iter().rfold(0, |bits, &row| bits << 1 | u32::from(row != 0));
        units | Set(thirds(columns) << (3 * band) | columns << 9 | rows << (18 + 3 * band))
    })
}

pub fn cell_at(unit: Unit, spot: Spot) -> Cell {
    Cell(TABLES.cell_at[unit.bit()][spot.0].into())
}

pub fn cells_at(unit: Unit, spots: Spots) -> Cells {
    spots.iter().map(|spot| cell_at(unit, spot)).collect()
}

/// The cell's box, column and row, each by its bit in [`Units`], and the cell's spot in it.
pub fn memberships(cell: Cell) -> [(usize, Spot); 3] {
    TABLES.memberships[cell.0].map(|(unit, spot)| (unit.into(), Spot(spot.into())))
}

struct UnitTables {
    cells_of: [Cells; 27],
    cell_at: [[u8; 9]; 27],
    units_of: [Units; CELLS],
    memberships: [[(u8, u8); 3]; CELLS],
    peers: [Cells; CELLS],
}

static TABLES: UnitTables = {
    let mut tables = UnitTables {
        cells_of: [Set::EMPTY; 27],
        cell_at: [[0; 9]; 27],
        units_of: [Set::EMPTY; CELLS],
        memberships: [[(0, 0); 3]; CELLS],
        peers: [Set::EMPTY; CELLS],
    };
    let mut index = 0;
    while index < 3 * CELLS {
        let (cell, kind) = (index / 3, index % 3);
        let (row, column) = (cell / 9, cell % 9);
        let in_box = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        let (unit, spot) = [in_box, (9 + column, row), (18 + row, column)][kind];
        tables.cells_of[unit].0 |= 1 << cell;
        tables.cell_at[unit][spot] = cell as u8;
        tables.units_of[cell].0 |= 1 << unit;
        tables.memberships[cell][kind] = (unit as u8, spot as u8);
        index += 1;
    }
    while index > 0 {
        index -= 1;
        let (cell, kind) = (index / 3, index % 3);
        tables.peers[cell].0 |= tables.cells_of[tables.memberships[cell][kind].0 as usize].0 ^ 1 << cell;
    }
    tables
};
