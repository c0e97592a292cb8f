use std::collections::HashSet;
use std::sync::LazyLock;

use super::order::{Hardness, Impossible};
use super::picker::Picker;
use super::shape::{BadShape, Shape};
use super::*;
use crate::grid::CELLS;
use crate::grid::symmetry::Symmetry;
use crate::lanes::{InstructionSet, build_all};
use crate::logic::{Difficulty, Grade, Level, Rating, Technique};
use crate::search::Wide;
use crate::search::dlx::Dlx;
use crate::tools::canonical;
use crate::tools::minimize::tests::{assert_thinned, givens};

fn minimal(min_givens: usize) -> Shape {
    Shape::thinned(Symmetry::None, min_givens)
}

fn order_of(shape: Shape, difficulty: Difficulty, technique: Option<Technique>) -> Result<Order, Impossible> {
    Order::new(shape, Hardness { difficulty, technique, practice: None, is_deep: false })
}

fn judged(seed: u64, numbers: Range<u64>, order: Order) -> Vec<Judged> {
    let instructions = InstructionSet::Avx512;
    Series::new(seed, order, u64::MAX, instructions).make(numbers, &mut *instructions.build::<Wide>())
}

fn all(seed: u64, count: u64, shape: Shape) -> Vec<SolvedPuzzle> {
    let order = order_of(shape, Difficulty::ANY, None).unwrap();
    judged(seed, 0..count, order).into_iter().map(Result::unwrap).collect()
}

static MANY: LazyLock<Vec<SolvedPuzzle>> = LazyLock::new(|| all(1, 10_000, minimal(0)));

#[test]
fn puzzles_are_unique_symmetric_and_as_thin_as_their_shape_allows() {
    for symmetry in Symmetry::ALL {
        for min_givens in [0, 30, 31, 80] {
            for SolvedPuzzle { puzzle, solution } in all(2, 12, Shape::thinned(symmetry, min_givens)) {
                assert!(solution.is_complete() && solution.clash().is_none());
                assert!(symmetry.shapes(&puzzle) && givens(&puzzle) >= min_givens, "{puzzle:?}");
                assert_thinned(&puzzle, &solution, symmetry, min_givens);
            }
        }
    }
}

#[test]
fn a_puzzle_depends_on_neither_its_batch_nor_the_instruction_set() {
    for instructions in InstructionSet::ALL {
        let order = order_of(minimal(0), Difficulty::ANY, None).unwrap();
        let series = Series::new(1, order, u64::MAX, instructions);
        let mut search = instructions.build::<Wide>();
        for numbers in [0..1, 7..10, 300..600] {
            let expected = MANY[numbers.start as usize..numbers.end as usize].iter().copied().map(Ok);
            assert!(series.make(numbers, &mut *search).into_iter().eq(expected));
        }
    }
}

#[test]
fn no_two_puzzles_or_solutions_are_alike() {
    let grids: Vec<_> = MANY.iter().flat_map(|solved| [solved.puzzle, solved.solution]).collect();
    let forms = canonical::forms(&grids, InstructionSet::Avx512);
    assert_eq!(forms.iter().map(|form| form.0).collect::<HashSet<_>>().len(), 20_000);
}

#[test]
fn puzzles_have_the_usual_number_of_givens() {
    let mean = MANY.iter().map(|solved| givens(&solved.puzzle)).sum::<usize>() as f64 / 10_000.0;
    assert!((24.3..24.45).contains(&mean), "{mean}");
}

/// That no count is over four standard deviations from their mean.
fn assert_even(counts: &[usize]) {
    let mean = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
    let deviation = (mean * (1.0 - mean / 10_000.0)).sqrt();
    assert!(counts.iter().all(|&count| (count as f64 - mean).abs() < 4.0 * deviation), "{counts:?}");
}

#[test]
fn givens_and_digits_are_spread_evenly_over_the_cells() {
    let mut counts = [[[0; CELLS]; 10]; 2];
    for SolvedPuzzle { puzzle, solution } in MANY.iter() {
        for (counts, grid) in counts.iter_mut().zip([puzzle, solution]) {
            (0..CELLS).for_each(|cell| counts[usize::from(grid.0[cell])][cell] += 1);
        }
    }
    let [[blanks, givens @ ..], [_, digits @ ..]] = counts;
    assert_even(&blanks);
    assert_even(givens.as_flattened());
    assert_even(digits.as_flattened());
}

#[test]
fn an_order_takes_exactly_the_puzzles_that_a_full_rating_would() {
    let difficulties =
        ["easy", "1.5", "medium", "hard", "diabolical", "3.0-4.4", "easy,7.2+", "8.0-8.5", "9.0+"];
    let techniques = [Technique::HiddenSingle, Technique::Pointing, Technique::ForcingChain];
    let asked = difficulties.map(|text| (text.parse().unwrap(), None)).into_iter();
    let asked: Vec<_> = asked.chain(techniques.map(|technique| (Difficulty::ANY, Some(technique)))).collect();
    for symmetry in [Symmetry::None, Symmetry::Rotate90] {
        let shape = || Shape::thinned(symmetry, 0);
        let graded: Vec<_> =
            all(3, 200, shape()).into_iter().map(|one| (one, Grade::of(&one.puzzle))).collect();
        for &(difficulty, technique) in &asked {
            let suits = |grade: Grade| {
                grade.is_in(difficulty) && technique.is_none_or(|_| grade.hardest == technique)
            };
            let expected = graded.iter().map(|&(solved, grade)| suits(grade).then_some(solved));
            let order = order_of(shape(), difficulty, technique).unwrap();
            assert!(
                judged(3, 0..200, order).into_iter().map(Result::ok).eq(expected),
                "{difficulty:?} {technique:?}"
            );
        }
    }
}

#[test]
fn orders_are_refused_just_beyond_what_is_possible() {
    let refusal = |min_givens, difficulty: &str, technique| {
        order_of(minimal(min_givens), difficulty.parse().unwrap(), technique).err()
    };
    let x_wing = Some(Technique::XWing);
    assert_eq!(refusal(0, "hard", x_wing), None);
    assert_eq!(refusal(0, "medium", x_wing), Some(Impossible::OtherDifficulty(Technique::XWing)));
    assert_eq!(refusal(0, "1.3-1.5", None), None);
    assert_eq!(refusal(0, "1.3-1.4", None), Some(Impossible::NoSuchRating));
    assert_eq!(refusal(60, "1.0", None), None);
    assert_eq!(refusal(59, "1.0", None), Some(Impossible::TooFewGivens));
    assert_eq!(refusal(75, "medium", None), None);
    assert_eq!(refusal(76, "medium", None), Some(Impossible::TooManyGivens(76, Rating(12))));
    assert_eq!(refusal(77, "1.2", None), None);
    assert_eq!(refusal(78, "1.2", None), Some(Impossible::TooManyGivens(78, Rating(10))));
    assert_eq!(refusal(81, "easy", None), None);
    assert_eq!(refusal(81, "1.0", None), Some(Impossible::TooManyGivens(81, Rating(0))));
}

#[test]
fn picking_ends_after_so_many_misses_in_a_row() {
    let [easy, hard] = [12, 34].map(|tenths| Err(Miss::Rated(Rating(tenths))));
    let series = [easy, hard, Ok('a'), hard, easy, Ok('b'), hard, Err(Miss::TooHard), easy, Ok('c')];
    let pick = |wanted, patience| {
        let mut picker = Picker::new(wanted, patience);
        let taken: String = series.iter().filter_map(|&judged| picker.take(judged)).collect();
        (taken, picker.tried, picker.failure().map(ToString::to_string))
    };
    assert_eq!(pick(3, 4), ("abc".into(), 10, None));
    assert_eq!(pick(1, 3), ("a".into(), 3, None));
    assert_eq!(pick(3, 3), ("ab".into(), 9, Some("1 easy, 1 hard (up to 3.4), 1 too hard".into())));
}

#[test]
fn each_step_of_a_lost_walk_counts_as_a_candidate() {
    let mut picker = Picker::new(2, 10);
    let series = [Err(Miss::Lost(9)), Ok('a'), Err(Miss::OtherShape), Err(Miss::Lost(12)), Ok('b')];
    assert_eq!(String::from_iter(series.map(|judged| picker.take(judged)).iter().flatten()), "a");
    assert_eq!(picker.tried, 23);
    assert_eq!(picker.failure().unwrap().to_string(), "1 of another shape, 12 on walks");
}

#[test]
fn counts_are_refused_just_beyond_what_a_symmetry_can_make() {
    for symmetry in Symmetry::ALL {
        for count in 0..=CELLS {
            let below = count / 4 * 4 + 1;
            let expected = match count {
                ..17 => Some(BadShape::TooFewGivens(count)),
                _ if symmetry == Symmetry::Rotate90 && count > below => {
                    Some(BadShape::BetweenCounts(symmetry, below, below + 3))
                }
                _ => None,
            };
            assert_eq!(Shape::counted(symmetry, count..=count).err(), expected);
        }
    }
    let shape = Shape::counted(Symmetry::Rotate90, 10..=23).unwrap();
    assert_eq!((shape.fewest_givens(), shape.most_givens()), (17, 21));
}

#[test]
fn a_walk_depends_on_nothing_but_the_counts_of_solutions() {
    let (shape, start) = (Shape::counted(Symmetry::None, 19..=19).unwrap(), MANY[0].puzzle);
    let path = |search: &mut dyn Search| {
        let stops = Walk::new(search, &shape, start, Random::new(1)).take(12);
        stops.map(|stop| (stop.grid, stop.solutions)).collect::<Vec<_>>()
    };
    let expected = path(&mut Dlx::new());
    assert!(expected.len() == 12 && givens(&expected[11].0) < givens(&start));
    for mut search in build_all::<Wide>() {
        assert_eq!(path(&mut *search), expected);
    }
}

#[test]
fn the_quick_test_for_an_easy_puzzle_agrees_with_its_rating() {
    for min_givens in [0, 30, 36] {
        let puzzles: Vec<_> = all(2, 1000, minimal(min_givens)).iter().map(|solved| solved.puzzle).collect();
        let rates_easy = |puzzle| Grade::of(puzzle).rating.level() == Level::Easy;
        let expected: Vec<_> = puzzles.iter().map(rates_easy).collect();
        assert!(expected.contains(&true) && expected.contains(&false));
        for instructions in InstructionSet::ALL {
            assert_eq!(easy::are_easy(&puzzles, instructions), expected);
        }
    }
}
