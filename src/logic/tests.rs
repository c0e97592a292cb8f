mod following;
mod marks;
mod nesting;
mod player;
mod telling;

use super::explainer::chains::Length;
use super::ladder::StepOrder;

use super::position::{
    Candidate, Cells, Digit, Marks, Set, Spot, cell_at, cells_at, cells_of, peers, units_of,
};
use super::position::{Changes, Position};
use super::step::scale::BadDifficulty;
use super::step::{Choice, Pattern};
use super::step::{Extent, Scan};
use super::{Deduction, Difficulty, Digits, Grade, Level, Rating, Technique, explain, hint};
use crate::grid::{Cell, Grid, Unit};
use crate::search::dlx::Dlx;
use crate::search::verdict;

fn grid(text: &str) -> Grid {
    Grid::from_text(text.as_bytes().try_into().unwrap())
}

/// An empty grid with all its marks, but for the limits given. `45=27` leaves r4c5 only 2 and 7,
/// and `5r1=14` leaves the 5 of row 1 only its first and fourth cell. A whole grid may come first.
fn position(limits: &str) -> Position {
    let mut limits = limits.split(' ').peekable();
    let mut position = Position::new(&limits.next_if(|first| first.len() == 81).map_or(Grid::EMPTY, grid));
    for (subject, kept) in limits.map(|limit| limit.split_once('=').unwrap()) {
        let index = |symbol: u8| usize::from(symbol - b'1');
        let dropped = || (b'1'..=b'9').filter(|symbol| !kept.as_bytes().contains(symbol)).map(index);
        let marks = match *subject.as_bytes() {
            [row, column] => {
                Marks::of(dropped().map(Digit).collect(), Set::of(Cell(9 * index(row) + index(column))))
            }
            [digit, kind, unit] => {
                let unit = [Unit::Row, Unit::Column, Unit::Box]
                    [b"rcb".iter().position(|&k| k == kind).unwrap()](index(unit));
                Marks::of(Set::of(Digit(index(digit))), cells_at(unit, dropped().map(Spot).collect()))
            }
            _ => panic!("{subject} is neither a cell nor a digit in a unit"),
        };
        position.remove(&(marks & position.marks()));
    }
    position
}

fn first(technique: Technique) -> Scan<'static> {
    Scan::new(technique, Extent::First, Changes::ALL)
}

/// Each case is three lines: a technique and a position, the near miss, and the step that is found.
#[test]
fn each_technique_fires_on_its_pattern_and_not_on_a_near_miss() {
    let lines: Vec<&str> = include_str!("tests/cases.txt").lines().filter(|line| !line.is_empty()).collect();
    let mut untested = Technique::USUAL.to_vec();
    for case in lines.chunks(3) {
        let (name, limits) = case[0].split_once(' ').unwrap();
        let technique = Technique::ALL.into_iter().find(|technique| technique.name() == name).unwrap();
        let (_, find) =
            StepOrder::EXPLAINER.rungs.iter().rfind(|(easiest, _)| *easiest <= technique).unwrap();
        let tell = |limits| {
            let position = position(limits);
            let step = find(&position, &first(technique))?;
            let deduction = Deduction::new(step, position);
            Some(format!("{} {deduction}", deduction.step.rating))
        };
        assert_eq!(tell(limits).as_deref(), Some(case[2]));
        assert_eq!(tell(case[1].strip_prefix("but not ").unwrap()), None, "{}", case[1]);
        untested.retain(|&other| other != technique);
    }
    assert_eq!(untested, [Technique::DirectClaiming, Technique::Reveal]);
}

/// The rated puzzles and one that is beyond the techniques, each with its solution.
fn solved_puzzles() -> impl Iterator<Item = (Grid, Grid)> {
    let beyond = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let lines = include_str!("../../tests/data/rated.tsv").lines().chain([beyond]);
    let (puzzles, mut solutions): (Vec<Grid>, _) =
        (lines.map(|line| grid(&line[..81])).collect(), Vec::new());
    assert!(verdict::solve(&mut Dlx::new(), &puzzles, &mut solutions).iter().all(|&count| count == 1));
    puzzles.into_iter().zip(solutions)
}

#[test]
fn every_step_is_true_and_they_lead_to_the_solution() {
    for (puzzle, solution) in solved_puzzles() {
        let is_true = |Candidate { cell, digit }| solution.0[cell.0] == digit.value();
        let mut played = puzzle;
        for Deduction { step, position } in explain(&puzzle, &solution) {
            assert!(step.placed().is_none_or(is_true) && !step.removed().iter().any(is_true));
            assert!((step.removed() - position.marks()).is_empty());
            assert!((step.technique.least()..=step.technique.most()).contains(&step.rating));
            step.placed().inspect(|placed| played.0[placed.cell.0] = placed.digit.value());
        }
        assert_eq!(played, solution);
    }
}

#[test]
fn a_hint_keeps_the_removals_that_its_single_needs_and_no_others() {
    let mut shortened = 0;
    for (puzzle, solution) in solved_puzzles().step_by(3) {
        let is_hard = |Deduction { step, .. }: &Deduction| step.placed().is_none();
        let Some(stuck) = explain(&puzzle, &solution).find(is_hard) else { continue };
        let (all, kept) = (explain(stuck.position.grid(), &solution), hint(stuck.position.grid(), &solution));
        shortened += usize::from(kept.len() <= all.take_while(is_hard).count());

        let (Deduction { step, position }, removals) = kept.split_last().unwrap();
        if let Pattern::Single(choice) = step.pattern {
            let left = match choice {
                Choice::Cell(cell) => position.digits(cell).len(),
                Choice::Unit(unit, digit) => position.spots(unit, digit).len(),
            };
            assert_eq!(left, 1);
            assert!((removals.last().unwrap().step.removed() - step.grounds()).is_empty());
        }
    }
    assert!(shortened > 10);
}

#[test]
fn a_ceiling_only_cuts_off_harder_puzzles() {
    for (puzzle, _) in solved_puzzles().step_by(4) {
        let grade = Grade::of(&puzzle);
        assert_eq!(Grade::within(&puzzle, grade.rating), Some(grade));
        assert_eq!(Grade::within(&puzzle, Rating(grade.rating.0 - 1)), None);
        assert!(grade.is_floor() || grade.hardest.unwrap().ratings().contains(grade.rating));
    }
}

#[test]
fn a_filter_decides_as_the_whole_rating_does() {
    let filters = ["easy", "hard", "2.3,4.2-6.6", "easy,7.2+", "5.0+", "9.0+", "9.0-11.9", "9.5+", "0.0+"];
    for (puzzle, _) in solved_puzzles().step_by(4) {
        let grade = Grade::of(&puzzle);
        for difficulty in filters.map(|filter| filter.parse::<Difficulty>().unwrap()) {
            let partial = Grade::NO_STEPS.finish(&mut (&puzzle).into(), difficulty.last_bound());
            assert_eq!(partial.is_in(difficulty), grade.is_in(difficulty));
            assert_eq!(partial.may_be_in(difficulty), grade.may_be_in(difficulty));
        }
    }
}

fn steps(puzzle: &str) -> Vec<Deduction> {
    let (puzzle, mut solutions) = (grid(puzzle), Vec::new());
    verdict::solve(&mut Dlx::new(), &[puzzle], &mut solutions);
    explain(&puzzle, &solutions[0]).collect()
}

/// In each a removal that rates the same would leave this digit as a single.
#[test]
fn a_chain_places_a_digit_where_the_explainer_does() {
    for (puzzle, placed) in [
        ("7...23.86..69....313......9..4.9.....1.87..3..6.....1...8.......7..8.29.29..1....", "7.1 r1c4 = 1"),
        ("124.....73...6.5...5....2..7..3.....2...8...1...71....6....1......64..5...35..1.2", "8.5 r3c5 = 7"),
        ("..6..12...........9....63..5893..6......8..37.7..19....5...3..83.195...6..7......", "7.8 r2c1 = 2"),
    ] {
        let told = |deduction: &Deduction| format!("{} {}", deduction.step.rating, deduction.action());
        assert!(steps(puzzle).iter().any(|deduction| told(deduction) == placed), "{placed}");
    }
}

#[test]
fn an_aligned_triple_names_only_the_witnesses_that_it_needs() {
    let steps = steps(".642....5.85...............5..3......4..9.....19.5..4...1..942..9.51.38.3...26.51");
    let triple = steps.iter().find(|deduction| deduction.step.technique == Technique::AlignedTriple).unwrap();
    assert!(triple.to_string().contains("none for r1c7 (1 or 8), r4c8 (1, 7 or 9) or r5c8 (1 or 6) ("));
}

#[test]
fn the_tables_agree_with_the_grid() {
    for cell in Cell::all() {
        let mates: Cells = cell.units().iter().flat_map(|unit| unit.cells()).collect();
        assert_eq!(peers(cell), mates.without(cell));
        assert_eq!(units_of(cell), cell.units().into_iter().collect());
        assert_eq!(position("11=1").digits(cell), if cell.0 == 0 { Set::of(Digit(0)) } else { Digits::FULL });
    }
    for unit in Unit::all() {
        assert_eq!(std::array::from_fn(|spot| cell_at(unit, Spot(spot))), unit.cells());
    }
}

#[test]
fn a_stray_is_in_no_template() {
    let strays = |limits| super::explainer::chains::strays(position(limits).places(Digit::of(5)));
    assert_eq!(strays("5r1=27 5c1=27") & cells_of(Unit::Row(6)), Set::of(Cell(60)));
    assert_eq!(strays("5r1=147 5r5=15"), Cells::EMPTY);
}

#[test]
fn each_limit_that_a_length_passes_adds_a_tenth() {
    let limits = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770, 1026, 1538, 2050, 3074];
    for (claims, tenths) in limits.into_iter().zip(105..) {
        let rating = |claims| Length(claims).rating(Rating(105));
        assert_eq!([rating(claims), rating(claims + 1)], [Rating(tenths), Rating(tenths + 1)]);
    }
}

#[test]
fn levels_change_at_their_bounds() {
    let words = [14, 15, 24, 25, 49, 50].map(|tenths| Rating(tenths).level().word());
    assert_eq!(words, ["easy", "medium", "medium", "hard", "hard", "diabolical"]);
    assert_eq!(Level::ALL.map(Level::word).join(",").parse(), Ok(Difficulty::ANY));
}

#[test]
fn a_difficulty_is_levels_ratings_and_ranges() {
    let between = |least, most| Difficulty::between(Rating(least), Rating(most));
    for (text, difficulty) in [
        ("Hard", between(25, 49)),
        ("2.6", between(26, 26)),
        ("3-4.4", between(30, 44)),
        ("medium-hard", between(15, 49)),
        ("easy, 7.0+", between(0, 14) | between(70, 127)),
        ("9.0-99", between(90, 127)),
        ("12.0", between(120, 120)),
    ] {
        assert_eq!(text.parse(), Ok(difficulty));
    }
    for text in ["", "tough", "2.65", "-3", "1.2-x", "2.", "1e1", "100", "1-2-3"] {
        assert_eq!(text.parse::<Difficulty>(), Err(BadDifficulty::Unknown(text.into())));
    }
    assert_eq!("4-3".parse::<Difficulty>(), Err(BadDifficulty::Backwards("4-3".into())));
    assert_eq!("45".parse::<Difficulty>(), Err(BadDifficulty::OffTheScale("45".into())));
}

#[test]
fn some_ratings_cannot_occur() {
    let occurs =
        |text: &str| Technique::ALL.iter().any(|technique| technique.can_rate(text.parse().unwrap()));
    assert_eq!(
        ["1.3-1.4", "1.9", "6.3-6.4", "1.5", "6.3-6.5"].map(occurs),
        [false, false, false, true, true]
    );
}
