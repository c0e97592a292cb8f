//! The deep techniques.

use std::time::Duration;

use super::*;
use crate::grid::pencil::PencilMarks;
use crate::logic::explainer::chains::{AllowedLinks, Graph, Reach, Vertex};
use crate::logic::explainer::finding::Finding;
use crate::logic::explainer::inner::{self, Confinement};
use crate::logic::explainer::simple::all_chains;
use crate::logic::step::{Node, StrongLink, Supposition};
use crate::logic::words::links::Inference;
use crate::logic::{Ladder, Link};

/// Each puzzle of the fixture, its solution, and the ratings that the Explainer gives its steps from 8.5.
fn deep_puzzles() -> impl Iterator<Item = (Position, Grid, &'static str)> {
    include_str!("../../../tests/data/deep.tsv").lines().map(|line| {
        let [puzzle, solution, _, ratings] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let position = match puzzle.len() {
            81 => Position::new(&grid(puzzle)),
            _ => {
                let digits = |cell| {
                    (0..9).map(|digit| u16::from(puzzle.as_bytes()[9 * cell + digit] != b'.') << digit).sum()
                };
                let marks = PencilMarks(std::array::from_fn(digits));
                Position::new(&marks.filled()).within(Some(&marks))
            }
        };
        (position, grid(solution), ratings)
    })
}

#[test]
fn deep_steps_are_true_and_proved_and_rate_as_in_the_explainer() {
    let mut unused = Vec::from_iter(Technique::ALL.into_iter().filter(|technique| technique.is_deep()));
    for (position, solution, expected) in deep_puzzles() {
        let is_true = |Candidate { cell, digit }| solution.0[cell.0] == digit.value();
        let mut ratings = Vec::new();
        for deduction in explain(Ladder::from(position).deep(None), &solution) {
            let step = &deduction.step;
            assert!(step.placed().is_none_or(is_true) && !step.removed().iter().any(is_true));
            assert!(step.technique != Technique::Reveal && step.is_nested() == step.technique.is_deep());
            check_proof(&deduction, deduction.position.marks());
            ratings.extend((step.rating >= Rating(85)).then(|| step.rating.to_string()));
            unused.retain(|&technique| technique != step.technique);
            if ratings.len() == expected.split(' ').count() {
                break;
            }
        }
        assert_eq!(ratings.join(" "), expected);
    }
    assert_eq!(unused, []);
}

/// Follows a step as a reader does, who knows only that all but the marks `left` are false.
fn check_proof(Deduction { step, position }: &Deduction, left: Marks) {
    assert!(((step.grounds() & left) - position.marks()).is_empty(), "it rests on what was not told");
    match &step.pattern {
        Pattern::Absurd { case, clash } => {
            let (truths, left) = follow(case, position, left, Marks::EMPTY);
            let is_true = |candidate| truths.contains(&candidate);
            assert!(match *clash {
                Some([one, other]) if one == other => is_true(one) && !left[one.digit].contains(one.cell),
                Some([one, other]) =>
                    is_true(one) && is_true(other) && Node::from(one).excludes(other.into()),
                None => !case.is_true && is_true(case.candidate),
            });
        }
        Pattern::Cases { cases, .. } => {
            for case in cases {
                let (truths, left) = follow(case, position, left, step.removed());
                assert!(step.placed().is_none_or(|placed| truths.contains(&placed)));
                assert_eq!(left & step.removed(), Marks::EMPTY);
            }
        }
        _ => {}
    }
}

/// The candidates that a case is told to make true, and the marks that it leaves.
fn follow(
    case: &Supposition,
    position: &Position,
    mut left: Marks,
    targets: Marks,
) -> (Vec<Candidate>, Marks) {
    let mut truths = Vec::from_iter(case.is_true.then_some(case.candidate));
    left = if case.is_true { left } else { left - case.candidate.into() };
    for inference in case.inferences(position, targets) {
        match inference {
            Inference::Link(Link { from, to, within }) => {
                let [from, to] = [from, to].map(|marks| marks.iter().next().unwrap());
                if let Some(within) = within {
                    let choice = StrongLink { from: from.into(), to: to.into(), within }.grounds();
                    assert_eq!((choice & left) - to.into(), Marks::EMPTY);
                    truths.push(to);
                } else {
                    assert!(truths.contains(&from) && Node::from(from).excludes(to.into()));
                    left = left - to.into();
                }
            }
            Inference::Lemma(lemma) => {
                check_proof(lemma, left);
                let in_cell = |placed: Candidate| Choice::Cell(placed.cell).marks() - placed.into();
                left = left - lemma.step.placed().map_or(lemma.step.removed(), in_cell);
            }
        }
    }
    (truths, left)
}

#[test]
fn a_ceiling_or_a_timeout_leaves_a_floor() {
    for (position, _, _) in deep_puzzles().take(2) {
        let deep = |timeout| Ladder::from(position.clone()).deep(timeout);
        let grade = Grade::of(deep(None));
        assert_eq!(Grade::within(deep(None), grade.rating), Some(grade));
        assert_eq!(Grade::within(deep(None), Rating(grade.rating.0 - 1)), None);
        assert_eq!(Grade::of(deep(Some(Duration::MAX))), grade);
        assert_eq!(Grade::of(deep(Some(Duration::ZERO))), Grade::of(position));
    }
}

#[test]
fn a_rating_beyond_the_hardest_known_is_like_any_other() {
    for (tenths, text) in [(120, "12.0"), (131, "13.1")] {
        let mut grade = Grade::NO_STEPS;
        grade.add(Technique::NestedDynamic, Rating(tenths));
        assert_eq!(grade.to_string(), text);
        let is_in = |difficulty: &str| grade.is_in(difficulty.parse().unwrap());
        assert_eq!(["diabolical", "12.0+", "9.0-11.9", "12.1"].map(is_in), [true, true, false, false]);
    }
    assert_eq!("9.0+".parse().map(Difficulty::most), Ok(Rating::ENDLESS));
}

/// What a finder rules out in a trial that has come from one position to another.
fn removals(find: fn(&Graph, &Position) -> Vec<Confinement>, outside: &str, limits: &str) -> Vec<String> {
    let (inside, outside) = (position(&format!("{outside} {limits}")), position(outside));
    let graph = Graph::new(&inside);
    let told = |found: Confinement| Deduction { step: found.step(&graph), position: inside.clone() }.action();
    find(&graph, &outside).into_iter().map(told).collect()
}

/// The digits of the first row, and an empty grid under it.
fn under(row: &str) -> String {
    format!("{row:.<81}")
}

#[test]
fn inner_patterns_come_all_at_once_and_in_order() {
    let locked = removals(|graph, _| inner::locked(graph), &under(""), "1r9=12 3b1=14 2b3=14");
    let columns =
        |column| format!("r4c{column}, r5c{column}, r6c{column}, r7c{column}, r8c{column} and r9c{column}");
    let box_7 = "remove 1 from r7c1, r7c2, r7c3, r8c1, r8c2 and r8c3".to_owned();
    assert_eq!(
        locked,
        [format!("remove 2 from {}", columns(7)), format!("remove 3 from {}", columns(1)), box_7]
    );
    let pairs = removals(inner::naked_pairs, &under(""), "11=12 15=12 88=34 99=34");
    assert_eq!(
        pairs.iter().map(|pair| &pair[..14]).collect::<Vec<_>>(),
        ["remove 3 and 4", "remove 1 and 2"]
    );
    assert_eq!(removals(inner::x_wings, &under(""), "5r1=14 5r5=14").len(), 1);
    assert_eq!(removals(inner::x_wings, &under(""), "5r1=14 5r5=15"), [""; 0]);
}

#[test]
fn the_removals_of_a_finding_come_by_their_slots_in_a_table_of_sixteen() {
    let graph = Graph::new(&position("3b1=14"));
    let removals = Finding::of_pattern(inner::locked(&graph)[0]).removals(graph.vertices());
    let cells: Vec<usize> = removals.into_iter().map(|vertex| Vertex::candidate(vertex).cell.0).collect();
    assert_eq!(cells, [36, 54, 72, 27, 45, 63]);
}

#[test]
fn an_inner_chain_from_a_true_candidate_is_not_that_from_a_false_one() {
    // The 1 of r1c1 is both false and true by the same six candidates, in the same order.
    let graph = Graph::new(&position("1b1=18 1r3=29 1c9=37 1r7=19 1c1=17"));
    let chains = all_chains(&graph, &Reach::closed(&graph, AllowedLinks::All));
    let mut prints: Vec<u64> =
        chains.into_iter().map(|chain| Finding::of_chain(chain).surcharge.fingerprint).collect();
    prints.sort_unstable();
    assert!(prints.len() > 1 && prints.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn inner_pairs_need_enough_blanks_outside_the_trial() {
    let hidden = |row| removals(inner::hidden_pairs, &under(row), "1r1=14 2r1=14");
    assert_eq!(hidden(".9..8.7.6"), ["remove 3, 4 and 5 from r1c1 and r1c4"]);
    assert_eq!(hidden(".95.8.7.6"), [""; 0]);
    let naked = |row| removals(inner::naked_pairs, &under(row), "11=12 14=12");
    assert_eq!(naked(".95.8.7.6"), ["remove 1 and 2 from r1c6 and r1c8"]);
    assert_eq!(naked(".95.847.6"), [""; 0]);
}
