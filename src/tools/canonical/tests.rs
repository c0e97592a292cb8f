use fastrand::Rng;

use super::*;

fn grid(text: &str) -> Grid {
    Grid::from_text(text.as_bytes().try_into().unwrap())
}

fn cases() -> Vec<(Grid, Grid)> {
    let rows = include_str!("../../../tests/data/canonical.tsv").lines();
    rows.map(|row| row.split_once('\t').map(|(given, form)| (grid(given), grid(form))).unwrap()).collect()
}

/// The form, which every instruction set has to agree on.
fn form(grid: &Grid) -> Grid {
    let [first, others @ ..] = InstructionSet::ALL.map(|instructions| forms(&[*grid], instructions)[0]);
    assert_eq!(others, [first; 2], "{grid:?}");
    first
}

/// The 1,296 orders of nine lines, found without the code under test.
fn line_orders() -> Vec<Vec<usize>> {
    (0..9).fold(vec![Vec::new()], |orders, place| {
        let fits = |order: &[usize], line: usize| {
            !order.contains(&line) && (place % 3 == 0 || order[place - 1] / 3 == line / 3)
        };
        let longer = |order: &Vec<usize>| -> Vec<_> {
            (0..9).filter(|&line| fits(order, line)).map(|line| [&order[..], &[line]].concat()).collect()
        };
        orders.iter().flat_map(longer).collect()
    })
}

/// The cells in reading order, after moving them and naming their digits in order of appearance.
fn arrange(grid: &Grid, rows: &[usize], columns: &[usize], transpose: bool) -> impl Iterator<Item = u8> {
    let (down, across) = if transpose { (1, 9) } else { (9, 1) };
    let (mut names, mut count) = ([0; 10], 0);
    (0..CELLS).map(move |cell| {
        let digit = usize::from(grid.0[down * rows[cell / 9] + across * columns[cell % 9]]);
        if digit != 0 && names[digit] == 0 {
            count += 1;
            names[digit] = count;
        }
        names[digit]
    })
}

fn brute_force(grid: &Grid) -> Grid {
    let orders = line_orders();
    let mut smallest = vec![9; CELLS];
    for (rows, transpose) in orders.iter().flat_map(|rows| [(rows, false), (rows, true)]) {
        for columns in &orders {
            if arrange(grid, rows, columns, transpose).lt(smallest.iter().copied()) {
                smallest = arrange(grid, rows, columns, transpose).collect();
            }
        }
    }
    Grid(smallest.try_into().unwrap())
}

fn disguise(grid: &Grid, orders: &[Vec<usize>], rng: &mut Rng) -> Grid {
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut digits[1..]);
    let [rows, columns] = [(); 2].map(|()| rng.choice(orders).unwrap());
    let cells = arrange(grid, rows, columns, rng.bool()).map(|digit| digits[usize::from(digit)]);
    Grid(cells.collect::<Vec<_>>().try_into().unwrap())
}

/// A grid of few digits and many repeated lines, whose givens nearly always clash.
fn scribble(rng: &mut Rng) -> Grid {
    let (digits, blanks) = (rng.u8(1..=9), rng.f32());
    let source = [(); CELLS].map(|()| if rng.f32() < blanks { 0 } else { rng.u8(1..=digits) });
    let [rows, columns] =
        [rng.usize(2..=20), rng.usize(2..=20)].map(|kinds| [(); 9].map(|()| rng.usize(..kinds) % 9));
    Grid(std::array::from_fn(|cell| source[9 * rows[cell / 9] + columns[cell % 9]]))
}

/// One of the fixture's solved grids, with anything from none to all of its cells blanked.
fn thinned(solved: &[Grid], rng: &mut Rng) -> Grid {
    let blanks = rng.f32() * 1.2 - 0.2;
    Grid(rng.choice(solved).unwrap().0.map(|digit| if rng.f32() < blanks { 0 } else { digit }))
}

fn random_grids(count: usize, rng: &mut Rng) -> Vec<Grid> {
    let solved: Vec<_> = cases().into_iter().map(|(grid, _)| grid).filter(Grid::is_complete).collect();
    (0..count).map(|index| if index % 2 == 0 { scribble(rng) } else { thinned(&solved, rng) }).collect()
}

#[test]
fn the_fixture_has_its_known_forms_under_any_disguise() {
    let (orders, mut rng) = (line_orders(), Rng::with_seed(1));
    for (grid, known) in cases() {
        assert_eq!(form(&grid), known);
        for _ in 0..5 {
            assert_eq!(form(&disguise(&grid, &orders, &mut rng)), known);
        }
    }
}

#[test]
fn the_form_is_the_smallest_of_all_arrangements() {
    assert_eq!(2 * line_orders().len().pow(2), 3_359_232);
    for grid in random_grids(12, &mut Rng::with_seed(2)) {
        assert_eq!(form(&grid), brute_force(&grid), "{grid:?}");
    }
}

#[test]
fn disguises_of_random_grids_share_a_form() {
    let (orders, mut rng) = (line_orders(), Rng::with_seed(3));
    for grid in random_grids(400, &mut rng) {
        assert_eq!(form(&disguise(&grid, &orders, &mut rng)), form(&grid), "{grid:?}");
    }
}

#[test]
fn grids_in_which_everything_ties_are_their_own_forms() {
    let stripes: String = "123456789".chars().flat_map(|digit| [digit; 9]).collect();
    for text in ["1".repeat(CELLS), ".".repeat(CELLS), stripes] {
        assert_eq!(form(&grid(&text)), grid(&text));
    }
}

#[test]
fn a_grid_leaves_no_trace_on_the_next() {
    let (grids, known): (Vec<_>, Vec<_>) = cases().into_iter().unzip();
    assert_eq!(forms(&grids, InstructionSet::Avx512), known);
}
