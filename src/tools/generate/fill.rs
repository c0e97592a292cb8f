//! A random solved grid.
//!
//! The solver is not asked, because the solution that it meets first depends on its batch.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::grid::Grid;
use crate::grid::random::Random;
use crate::lanes::ones;

/// How often a row is begun before the rows above it in its band get the blame.
const ROW_TRIES: usize = 6;

/// The digits of each set. A set has a bit for each digit, and a digit is a set of one.
static MEMBERS: LazyLock<[Vec<u16>; 512]> =
    LazyLock::new(|| from_fn(|set| ones(set as u64).map(|bit| 1 << bit).collect()));

/// Fills the grid with random valid digits in reading order. At a dead end it begins the row or the band
/// anew, which is quicker than backtracking. Whatever bands stand above, there is a way to fill the next.
pub fn solved_grid(random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    let mut columns = [0x1ff; 9];
    for band in grid.0.chunks_exact_mut(27) {
        columns = loop {
            if let Some(columns) = try_band(band, columns, random) {
                break columns;
            }
        };
    }
    scramble(&grid, random)
}

/// Takes the digits that each column lacks, and returns those that it lacks afterwards.
fn try_band(band: &mut [u8], mut columns: [u16; 9], random: &mut Random) -> Option<[u16; 9]> {
    let mut boxes = [0x1ff; 3];
    for row in band.chunks_exact_mut(9) {
        let allowed = from_fn(|column| columns[column] & boxes[column / 3]);
        let digits = (0..ROW_TRIES).find_map(|_| try_row(allowed, random))?;
        for (column, digit) in digits.into_iter().enumerate() {
            columns[column] ^= digit;
            boxes[column / 3] ^= digit;
            row[column] = digit.trailing_zeros() as u8 + 1;
        }
    }
    Some(columns)
}

fn try_row(mut cells: [u16; 9], random: &mut Random) -> Option<[u16; 9]> {
    let (members, mut missing) = (&*MEMBERS, 0x1ff);
    for cell in &mut cells {
        let valid = &members[usize::from(*cell & missing)];
        *cell = *random.pick(valid)?;
        missing ^= *cell;
    }
    Some(cells)
}

/// Moves the lines about, so that no part of the grid shows that it was filled first or last.
fn scramble(grid: &Grid, random: &mut Random) -> Grid {
    let mut steps = [9, 1];
    random.shuffle(&mut steps);
    let [rows, columns] = steps.map(|step| {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]].map(|band| band.map(|line| line * step));
        random.shuffle(&mut bands);
        bands.iter_mut().for_each(|band| random.shuffle(band));
        bands
    });
    Grid(std::array::from_fn(|cell| grid.0[rows.as_flattened()[cell / 9] + columns.as_flattened()[cell % 9]]))
}
