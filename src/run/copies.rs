//! For the commands that choose among whole records: each record on the page, with the form of its puzzle.

use std::ops::Range;

use super::command::Plan;
use super::reply::{Replies, Reply};
use crate::grid::PencilMarks;
use crate::input::Batch;
use crate::lanes::InstructionSet;
use crate::output::{Echo, Summary, Tally, Totals};
use crate::tools::canonical;
use crate::tools::forms::Form;

#[derive(Default)]
pub struct Copies {
    /// The records of one page, in order. A malformed one has no form. What lies between them is headers.
    pub records: Vec<(Range<usize>, Option<Form>)>,
    /// How many puzzles went which way, and the words for that.
    pub counts: Vec<(u64, String)>,
}

impl Copies {
    pub fn plan() -> Plan {
        Plan { batch_sizes: 64..=4096, echo: Echo::of_all(), ..Plan::default() }
    }

    pub fn print_all(forms: Vec<Form>, replies: Replies<Self>) {
        replies.tally.records.reserve(replies.batch.records.len());
        let mut forms = forms.into_iter();
        replies.each(|_, _, reply| Self::print(forms.next(), reply));
    }

    pub fn print(form: Option<Form>, reply: &mut Reply<Self>) {
        let start = reply.out().len();
        reply.result("");
        let place = start..reply.out().len();
        reply.tally().records.push((place, form));
    }
}

impl Tally for Copies {
    fn add(&mut self, later: &Self) {
        if self.counts.is_empty() {
            return self.counts.clone_from(&later.counts);
        }
        self.counts.iter_mut().zip(&later.counts).for_each(|((count, _), (more, _))| *count += more);
    }

    fn summary(&self, totals: &Totals) -> Summary {
        Summary::of(self.counts.iter().map(|(count, words)| (*count, words.as_str())), totals)
    }
}

/// The form of each puzzle, which its disguises share unless it `is_exact`.
pub fn forms(batch: &Batch, is_exact: bool, instructions: InstructionSet) -> Vec<Form> {
    let grids = if is_exact { &batch.puzzles } else { &canonical::forms(&batch.puzzles, instructions) };
    let mut forms: Vec<Form> = grids.iter().map(Form::of).collect();
    for (index, marks) in
        batch.marks.iter().filter(|&&(index, marks)| marks != PencilMarks::of(&batch.puzzles[index]))
    {
        forms[*index] = if is_exact { Form::of_marks(marks) } else { Form::of_any_disguise(marks) };
    }
    forms
}
