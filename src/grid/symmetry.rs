//! The shapes that the givens of a puzzle can keep, as maps from cells to cells.

use std::iter::successors;

use crate::grid::{Cell, Grid};

/// Cells that a symmetry maps onto each other, and which are thus given or blank together.
pub type Orbit = Vec<Cell>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    None,
    Rotate180,
    Rotate90,
    Mirror,
    Flip,
    Diagonal,
    Antidiagonal,
}

impl Symmetry {
    pub const ALL: [Self; 7] = [
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::Antidiagonal,
    ];

    /// The symmetry of the givens. Of several, a quarter turn comes first, since it implies the half turn.
    pub fn of(grid: &Grid) -> Self {
        let ranked =
            [Self::Rotate90, Self::Rotate180, Self::Mirror, Self::Flip, Self::Diagonal, Self::Antidiagonal];
        ranked.into_iter().find(|symmetry| symmetry.shapes(grid)).unwrap_or(Self::None)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
        }
    }

    fn image(self, cell: Cell) -> Cell {
        let (row, column) = (cell.0 / 9, cell.0 % 9);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (8 - row, 8 - column),
            Self::Rotate90 => (column, 8 - row),
            Self::Mirror => (row, 8 - column),
            Self::Flip => (8 - row, column),
            Self::Diagonal => (column, row),
            Self::Antidiagonal => (8 - column, 8 - row),
        };
        Cell(9 * row + column)
    }

    /// In the order of their first cells.
    pub fn orbits(self) -> Vec<Orbit> {
        let orbit = |first: Cell| {
            let cells = successors(Some(first), |&cell| Some(self.image(cell)).filter(|&next| next != first));
            cells.collect::<Orbit>()
        };
        Cell::all().map(orbit).filter(|orbit| orbit.iter().all(|cell| cell.0 >= orbit[0].0)).collect()
    }

    /// Whether the givens have this shape.
    pub fn shapes(self, grid: &Grid) -> bool {
        Cell::all().all(|cell| (grid.0[cell.0] == 0) == (grid.0[self.image(cell).0] == 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_symmetry_pairs_r1c2_with_the_right_cells() {
        let partners = Symmetry::ALL
            .map(|symmetry| symmetry.orbits()[1].iter().map(Cell::to_string).collect::<Vec<_>>().join(" "));
        assert_eq!(
            partners,
            ["r1c2", "r1c2 r9c8", "r1c2 r2c9 r9c8 r8c1", "r1c2 r1c8", "r1c2 r9c2", "r1c2 r2c1", "r1c2 r8c9"]
        );
    }

    #[test]
    fn the_orbits_hold_each_cell_once() {
        assert_eq!(Symmetry::ALL.map(|symmetry| symmetry.orbits().len()), [81, 41, 21, 45, 45, 45, 45]);
        for symmetry in Symmetry::ALL {
            let mut cells = symmetry.orbits().concat();
            cells.sort_by_key(|cell| cell.0);
            assert!(cells.into_iter().eq(Cell::all()));
        }
    }
}
