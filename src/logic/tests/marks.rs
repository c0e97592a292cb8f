//! Steps from pencil marks, which need not be those that any givens leave.

use fastrand::Rng;

use super::*;
use crate::grid::pencil::PencilMarks;

/// Some false candidates are erased, and some filled cells get one more, so that they are blanks.
pub fn scribbled(position: &Position, solution: &Grid, random: &mut Rng) -> PencilMarks {
    let (erased, opened) = (random.u8(..12), random.u8(..40));
    let mut marks = position.pencil_marks();
    for (digits, digit) in marks.0.iter_mut().zip(solution.0) {
        let other = 1 << random.u8(..9) & !(1 << (digit - 1));
        match digits.is_power_of_two() {
            true if random.u8(..100) < opened => *digits |= other,
            false if random.u8(..100) < erased => *digits &= !other,
            _ => {}
        }
    }
    marks
}

/// Every cell has its digit and two or three others, so no cell is given.
pub fn without_givens(solution: &Grid, random: &mut Rng) -> PencilMarks {
    PencilMarks(solution.0.map(|digit| {
        let mut digits: u16 = 1 << (digit - 1);
        let count = random.u32(3..=4);
        while digits.count_ones() < count {
            digits |= 1 << random.u8(..9);
        }
        digits
    }))
}

#[test]
fn every_step_from_random_sound_marks_is_sound() {
    let (mut random, mut used) = (Rng::with_seed(18), Vec::new());
    for (puzzle, solution) in solved_puzzles() {
        let hardest = explain(&puzzle, &solution).max_by_key(|deduction| deduction.step.rating).unwrap();
        let all = vec![
            scribbled(&Position::new(&puzzle), &solution, &mut random),
            scribbled(&hardest.position, &solution, &mut random),
            without_givens(&solution, &mut random),
        ];
        let counts = verdict::count(&mut Dlx::new(), all.clone(), 1);
        for (marks, _) in all.iter().zip(counts).filter(|&(_, count)| count == 1) {
            let start = Position::new(&marks.filled()).within(Some(marks));
            assert!(start.marks().iter().all(|Candidate { cell, digit }| marks.allows(cell, digit.value())));
            let is_true = |Candidate { cell, digit }| solution.0[cell.0] == digit.value();
            let mut played = marks.filled();
            for Deduction { step, position } in
                hint(start.clone(), &solution).into_iter().chain(explain(start, &solution))
            {
                assert!(step.placed().is_none_or(is_true) && !step.removed().iter().any(is_true));
                assert!((step.removed() - position.marks()).is_empty());
                step.placed().inspect(|placed| played.0[placed.cell.0] = placed.digit.value());
                used.push(step.technique);
            }
            assert_eq!(played, solution);
        }
    }
    use Technique::{BivalueGrave, DynamicChains, UniqueLoop, UniqueRectangle};
    assert!(
        [UniqueRectangle, UniqueLoop, BivalueGrave, DynamicChains]
            .iter()
            .all(|technique| used.contains(technique))
    );
}

/// The swap that makes a second solution must keep to the marks, or there is no second solution.
#[test]
fn a_rectangle_that_has_lost_a_candidate_is_not_deadly() {
    let find = |limits| {
        crate::logic::patterns::deadly::unique_loop(&position(limits), &first(Technique::UniqueRectangle))
            .is_some()
    };
    assert!(find("11=12 21=12 14=12 24=123"));
    assert!(!find("11=12 21=12 14=12 24=13"));
}

#[test]
fn a_stale_mark_is_struck_and_an_erased_one_stays_away() {
    let mut marks = PencilMarks::of(&Grid::EMPTY);
    marks.0[..3].copy_from_slice(&[0b001, 0b011, 0b1101]);
    let position = Position::new(&marks.filled()).within(Some(&marks));
    assert_eq!(position.pencil_marks().0[..4], [0b001, 0b010, 0b1100, 0x1fe]);
    assert_eq!(position.grid().givens(), 1);
}
