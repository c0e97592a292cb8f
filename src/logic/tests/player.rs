//! The steps of players: their shapes, their order, and what can be asked about them.

use fastrand::Rng;

use super::marks::{scribbled, without_givens};
use super::*;
use crate::grid::pencil::PencilMarks;
use crate::logic::step::Within;
use crate::logic::{Ladder, open_steps, practice, settle, steps_of};

fn player(puzzle: impl Into<Ladder>) -> Ladder {
    puzzle.into().in_order(StepOrder::PLAYER)
}

fn named(name: &str) -> Technique {
    Technique::ALL.into_iter().find(|technique| technique.name() == name).expect(name)
}

fn read_back(marks: &PencilMarks) -> Position {
    Position::new(&marks.filled()).within(Some(marks))
}

fn assert_true(deduction @ Deduction { step, position }: &Deduction, solution: &Grid) {
    let is_true = |Candidate { cell, digit }| solution.0[cell.0] == digit.value();
    assert!(step.placed().map_or(!step.removed().is_empty(), is_true), "{deduction}");
    assert!(!step.removed().iter().any(is_true), "{deduction}");
    assert!((step.removed() - position.marks()).is_empty(), "{deduction}");
}

/// The step can be seen in its own position, though steps before it have been left out.
fn assert_visible(deduction @ Deduction { step, position }: &Deduction) {
    if let Pattern::Chain(chain) = &step.pattern {
        assert!(chain.joints().all(|[one, other]| one.excludes(other)), "{deduction}");
        for link in &chain.links {
            let there = link.grounds() & position.marks();
            match link.within {
                Within::Unit(_) => assert_eq!(there, link.from.marks() | link.to.marks(), "{deduction}"),
                Within::Cells(set) => assert_eq!(there.all_digits().len(), set.len() + 1, "{deduction}"),
            }
        }
    } else if Technique::PLAYERS.contains(&step.technique) {
        let open = steps_of(step.technique, position);
        assert!(open.iter().any(|other| other.step.effect == step.effect), "{deduction}");
    }
}

/// Each case is three lines: a technique and a position, the near miss, and the first step listed.
#[test]
fn each_name_is_found_in_its_shape_and_not_in_a_near_miss() {
    let lines: Vec<&str> = include_str!("shapes.txt").lines().filter(|line| !line.is_empty()).collect();
    let mut untested = Technique::PLAYERS.to_vec();
    untested.retain(|technique| !Technique::USUAL.contains(technique));
    for case in lines.chunks(3) {
        let (name, limits) = case[0].split_once(' ').unwrap();
        let tell = |limits| steps_of(named(name), &position(limits)).first().map(Deduction::to_string);
        assert_eq!(tell(limits).as_deref(), Some(case[2]));
        assert_eq!(tell(case[1].strip_prefix("but not ").unwrap()), None, "{}", case[1]);
        untested.retain(|technique| technique.name() != name);
    }
    assert_eq!(untested, []);
}

/// Each row is pencil marks, a technique, and the candidates that HoDoKu removes with it.
#[test]
fn the_list_of_a_technique_has_the_step_that_another_solver_takes() {
    for row in include_str!("patterns.tsv").lines() {
        let [marks, name, removed] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let digits =
            |cell| (0..9).map(|digit| u16::from(marks.as_bytes()[9 * cell + digit] != b'.') << digit).sum();
        let steps = steps_of(named(name), &read_back(&PencilMarks(std::array::from_fn(digits))));
        let all = steps.iter().fold(Marks::EMPTY, |all, deduction| all | deduction.step.removed());
        let number = |Candidate { cell, digit }| format!("{digit}{}{}", cell.0 / 9 + 1, cell.0 % 9 + 1);
        assert!(all.iter().any(|candidate| removed.contains(&number(candidate))), "{name} {removed}");
        assert!(steps.iter().all(|deduction| deduction.step.technique == named(name)));
    }
}

#[test]
fn every_step_is_true_and_visible_and_needed_and_singles_come_first() {
    for (puzzle, solution) in solved_puzzles() {
        let steps: Vec<Deduction> = explain(player(&puzzle), &solution).collect();
        for (index, deduction @ Deduction { step, position }) in steps.iter().enumerate() {
            assert_true(deduction, &solution);
            assert_visible(deduction);
            if step.placed().is_none() {
                let singles = [Technique::HiddenSingle, Technique::NakedSingle];
                assert!(singles.iter().all(|&single| steps_of(single, position).is_empty()));
                // A candidate that a digit rules out in time needs no step.
                let mut left = step.removed();
                let needs = |later: &Deduction| {
                    let is_needed = !(later.step.grounds() & left).is_empty();
                    left = left - later.step.placed().map_or(Marks::EMPTY, |_| later.step.rules_out());
                    is_needed
                };
                assert!(steps[index + 1..].iter().any(needs), "{deduction}");
            }
        }
        let placed = steps.iter().filter(|deduction| deduction.step.placed().is_some());
        assert_eq!(placed.count(), 81 - puzzle.givens());
    }
}

#[test]
fn every_step_taken_or_listed_from_random_sound_marks_is_true() {
    let (mut random, mut unused) = (Rng::with_seed(26), Technique::PLAYERS.to_vec());
    for (puzzle, solution) in solved_puzzles().step_by(2) {
        let hardest = explain(&puzzle, &solution).max_by_key(|deduction| deduction.step.rating).unwrap();
        let all = vec![
            scribbled(&hardest.position, &solution, &mut random),
            without_givens(&solution, &mut random),
        ];
        let counts = verdict::count(&mut Dlx::new(), all.clone(), 1);
        for (marks, _) in all.iter().zip(counts).filter(|&(_, count)| count == 1) {
            let start = read_back(marks);
            let listed = unused.iter().chain(&[Technique::UniqueRectangle, Technique::HiddenRectangle]);
            let listed: Vec<_> = listed.flat_map(|&technique| steps_of(technique, &start)).collect();
            for deduction in explain(player(start), &solution).chain(listed) {
                assert_true(&deduction, &solution);
                unused.retain(|&technique| technique != deduction.step.technique);
            }
        }
    }
    assert!(unused.iter().all(|&technique| technique == Technique::BivalueGrave), "{unused:?}");
}

/// Without the 2 of r2c4 there is no second solution, unless the filled cells have one as well.
#[test]
fn a_rectangle_may_lack_a_candidate_only_if_the_filled_cells_have_one_solution() {
    assert!(steps_of(Technique::UniqueRectangle, &position("11=12 21=12 14=12 24=13")).is_empty());
    let steps =
        solved_puzzles().flat_map(|(puzzle, solution)| explain(&puzzle, &solution).collect::<Vec<_>>());
    let mut rectangles = steps.filter(|deduction| deduction.step.technique == Technique::UniqueRectangle);
    let Deduction { step, mut position } = rectangles
        .find(|found| found.step.removed().all_digits().len() == 2 && found.step.removed().cells().len() == 1)
        .unwrap();
    let erased = step.removed().iter().next().unwrap().into();
    position.remove(&erased);
    let listed = steps_of(Technique::UniqueRectangle, &position);
    assert!(listed.iter().any(|found| found.step.removed() == step.removed() - erased));
}

#[test]
fn of_equal_steps_the_one_that_leads_to_a_digit_is_taken() {
    // Both boxes point, and only the 7s leave r5c9 a single.
    let mut ladder = player(position("5b1=12 7b4=45 59=78"));
    assert_eq!(
        ladder.easiest(Rating::ENDLESS).ok().unwrap().removed().all_digits(),
        Digits::of(Digit::of(7))
    );
}

#[test]
fn a_chain_is_taken_only_if_no_easier_family_has_one() {
    use Technique::{Aic, AlsChain, AlsXyWing, AlsXz, GroupedAic, XChain, XyChain};
    let families = [XChain, XyChain, Aic, GroupedAic, AlsXz, AlsXyWing, AlsChain];
    let mut unused = families.to_vec();
    for (puzzle, _) in solved_puzzles() {
        let mut ladder = player(&puzzle);
        while let Ok(step) = ladder.easiest(Rating::ENDLESS) {
            if let Some(rank) = families.iter().position(|&family| family == step.technique) {
                assert!(
                    families[..rank].iter().all(|&easier| steps_of(easier, ladder.position()).is_empty())
                );
                unused.retain(|&family| family != step.technique);
            }
            ladder.take(&step);
        }
    }
    assert_eq!(unused, []);
}

#[test]
fn open_steps_come_from_the_easiest_with_a_result_each_and_at_most_twenty_of_a_technique() {
    let mut fullest = 0;
    for (puzzle, solution) in solved_puzzles().step_by(25) {
        let open = open_steps(player(&puzzle));
        let rank =
            |found: &Deduction| Technique::PLAYERS.iter().position(|&other| other == found.step.technique);
        assert!(open.is_sorted_by_key(rank));
        for (index, found) in open.iter().enumerate() {
            assert!(open[..index].iter().all(|earlier| earlier.step.effect != found.step.effect), "{found}");
        }
        open.iter().for_each(|deduction| assert_true(deduction, &solution));
        fullest =
            open.chunk_by(|one, other| rank(one) == rank(other)).map(<[_]>::len).fold(fullest, usize::max);
    }
    assert_eq!(fullest, 20);
}

#[test]
fn the_steps_that_settle_a_cell_end_in_it_and_leave_the_others_out() {
    let (mut kept, mut all) = (0, 0);
    for ((puzzle, solution), cell) in solved_puzzles().step_by(3).zip((0..81).map(Cell).cycle()) {
        let steps = settle(player(&puzzle), &solution, cell);
        let last = steps.last().and_then(|last| last.step.placed());
        assert_eq!(last.map(|placed| placed.cell), (puzzle.0[cell.0] == 0).then_some(cell));
        steps.iter().for_each(assert_visible);
        kept += steps.len();
        let fills = |deduction: Deduction| deduction.step.placed().is_some_and(|placed| placed.cell == cell);
        all += explain(player(&puzzle), &solution).position(fills).unwrap_or(0);
    }
    assert!(3 * kept < 2 * all, "{kept} of {all}");
}

#[test]
fn a_practice_puzzle_needs_its_technique_and_nothing_else_that_is_hard() {
    for technique in [Technique::NakedSingle, Technique::Pointing, Technique::Skyscraper, Technique::WWing] {
        let mut count = 0;
        for (puzzle, solution) in solved_puzzles() {
            let Some(position) = practice(technique, &puzzle, &solution) else { continue };
            assert_eq!(
                hint(player(read_back(&position.pencil_marks())), &solution)[0].step.technique,
                technique
            );
            let used: Vec<_> =
                explain(player(&puzzle), &solution).map(|found| found.step.technique).collect();
            assert!(
                used.contains(&technique) && used.iter().all(|&used| used == technique || used.is_basic())
            );
            count += 1;
        }
        assert!(count > 0, "{technique:?}");
    }
}

#[test]
fn a_picture_is_given_groups_sets_fins_and_links_in_order() {
    let first = |name, limits| steps_of(named(name), &position(limits)).remove(0);
    let rectangle = first("empty-rectangle", "5b1=12347 5c5=15");
    assert_eq!(rectangle.groups().iter().map(|group| group.cells().len()).collect::<Vec<_>>(), [3, 3]);
    let links = rectangle.chain_links();
    assert_eq!(links.iter().map(|link| link.is_strong()).collect::<Vec<_>>(), [true, false, true]);
    assert!(links.windows(2).all(|pair| pair[0].to == pair[1].from));
    assert_eq!(
        first("finned-x-wing", "5r1=14 5r5=1456").fins().cells(),
        [Cell(40), Cell(41)].into_iter().collect()
    );
    assert_eq!(first("sue-de-coq", "11=1234 12=1234 15=12 31=34").sets().len(), 3);
    assert_eq!(first("als-xz", "11=12 51=134 55=23 59=34").sets().len(), 2);
}

#[test]
fn a_technique_is_summed_up_in_half_a_line() {
    assert!(Technique::ALL.iter().all(|technique| (10..=44).contains(&technique.summary().len())));
}
