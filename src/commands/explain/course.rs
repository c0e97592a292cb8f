//! The way from where a player stands to the solution.

use crate::grid::{Grid, counted};
use crate::logic::{self, Deduction, Grade, Technique};
use crate::run::{Depth, WhoseSteps};
use crate::tools::standing::{Assessment, Standing};

pub struct Course {
    pub steps: Vec<Deduction>,
    /// Always from the Explainer's steps.
    pub grade: Grade,
    pub solution: Grid,
    order: WhoseSteps,
}

/// What is told in one go: a step, or a run of singles.
pub struct StepGroup<'a> {
    /// As in `3`, or `3-17`.
    pub numbers: String,
    pub steps: &'a [Deduction],
    pub grid_after: &'a Grid,
}

impl Course {
    pub fn of(standing: &Standing, depth: &Depth, order: WhoseSteps) -> Option<Self> {
        let Assessment::Sound { solution } = standing.assessment else { return None };
        let ladder = || depth.ladder(standing.position());
        let steps = Vec::from_iter(logic::explain(ladder().in_order(order.into()), &solution));
        let mut grade = Grade::NO_STEPS;
        match order {
            WhoseSteps::Player => grade = Grade::of(ladder()),
            WhoseSteps::Explainer => {
                for Deduction { step, .. } in &steps {
                    grade.add(step.technique, step.rating);
                }
            }
        }
        Some(Self { steps, grade, solution, order })
    }

    pub fn summary(&self) -> String {
        let level = self.grade.rating.level().word();
        format!("{} {level}, in {}", self.grade, counted(self.steps.len(), "step"))
    }

    /// A heading, and a line for each of a player's steps that is beyond the basic techniques.
    /// If none is, the steps that matter are those beyond singles.
    pub fn overview(&self) -> Vec<String> {
        if self.order == WhoseSteps::Explainer || self.steps.is_empty() {
            return Vec::new();
        }
        let is_all_basic = self.steps.iter().all(|taken| taken.step.technique.is_basic());
        let is_routine = if is_all_basic { Technique::is_single } else { Technique::is_basic };
        let mut lines = vec!["the steps that matter:".to_owned()];
        for (taken, number) in self.steps.iter().zip(1..) {
            if !is_routine(taken.step.technique) {
                lines.push(format!("step {number}, {}: {}", taken.title(), taken.action()));
            }
        }
        if lines.len() == 1 {
            vec!["only singles are needed; --steps explainer gives a reason for each".to_owned()]
        } else {
            lines
        }
    }

    /// The Explainer's singles are not folded, since each shows a rating.
    pub fn groups(&self) -> Vec<StepGroup<'_>> {
        let is_folded =
            |taken: &Deduction| self.order == WhoseSteps::Player && taken.step.technique.is_single();
        let mut groups = Vec::new();
        let mut told = 0;
        for steps in self.steps.chunk_by(|one, next| is_folded(one) && is_folded(next)) {
            let first = told + 1;
            told += steps.len();
            let numbers = if first == told { first.to_string() } else { format!("{first}-{told}") };
            let grid_after = self.steps.get(told).map_or(&self.solution, |next| next.position.grid());
            groups.push(StepGroup { numbers, steps, grid_after });
        }
        groups
    }
}
