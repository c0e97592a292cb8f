//! How well the attempts of a run did, for `--stats` and `--summary`.

use std::collections::{BTreeMap, BTreeSet};

use clap::ValueEnum;
use serde::Serialize;

use crate::grid::counted;
use crate::logic::Level;
use crate::output::{Summary, Totals, json};
use crate::tools::verify::{Case, Judgement};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Verdict {
    /// Full, by the rules, and with every given
    Correct,
    /// Blanks remain, and it can still be finished
    Incomplete,
    /// A given is changed, digits clash, or it cannot be finished
    Wrong,
    /// No attempt, an empty one, or a status word in its place
    Missing,
    /// The puzzle or the attempt is not readable as a 9x9 grid
    Malformed,
}

impl Verdict {
    const WORDS: [&str; 5] = ["correct", "incomplete", "wrong", "missing", "malformed"];

    pub fn of(case: &Case) -> Self {
        match case.judgement {
            Judgement::Correct => Self::Correct,
            Judgement::Incomplete => Self::Incomplete,
            Judgement::Wrong(_) => Self::Wrong,
            Judgement::Missing => Self::Missing,
        }
    }

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

/// The counts of some records.
#[derive(Default)]
pub struct Score {
    pub verdicts: [u64; Verdict::WORDS.len()],
    /// The records whose right cells could be counted, their blanks, and those cells.
    scored: u64,
    blanks: u64,
    right: u64,
}

impl Score {
    /// There is no case if the puzzle is malformed.
    pub fn of(verdict: Verdict, case: Option<&Case>) -> Self {
        let cells = case.and_then(|case| Some((1, case.blanks(), case.right?)));
        let (scored, blanks, right) = cells.unwrap_or_default();
        let mut score = Self { scored, blanks, right, ..Self::default() };
        score.verdicts[verdict as usize] = 1;
        score
    }

    pub fn add(&mut self, more: &Self) {
        self.verdicts.iter_mut().zip(more.verdicts).for_each(|(count, more)| *count += more);
        self.scored += more.scored;
        self.blanks += more.blanks;
        self.right += more.right;
    }

    fn records(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    fn correct_puzzles(&self) -> String {
        percentage(self.verdicts[Verdict::Correct as usize], self.records())
    }

    fn right_cells(&self) -> String {
        percentage(self.right, self.blanks)
    }
}

#[derive(Default)]
pub struct Scores {
    pub all: Score,
    /// For each value of the field that `--by` names.
    pub groups: BTreeMap<Option<String>, Score>,
    /// The names of the fields that held the attempts. Each file has one.
    pub fields: BTreeSet<String>,
}

/// One line of `--summary`. A share of nothing is null.
#[derive(Serialize)]
struct SummaryObject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a Option<String>>,
    records: u64,
    correct: u64,
    incomplete: u64,
    wrong: u64,
    missing: u64,
    malformed: u64,
    correct_share: f64,
    blanks: u64,
    right: u64,
    right_share: f64,
    field: Option<String>,
}

impl Scores {
    pub fn add(&mut self, later: Self) {
        self.all.add(&later.all);
        for (value, score) in later.groups {
            self.groups.entry(value).or_default().add(&score);
        }
        self.fields.extend(later.fields);
    }

    /// Numbers and levels come in their order, and before all other values.
    fn sorted_groups(&self) -> Vec<(&Option<String>, &Score)> {
        let rank = |value: &Option<String>| {
            let value = value.as_deref().unwrap_or_default();
            let level = Level::ALL.iter().position(|level| level.word() == value);
            level.map(|level| level as f64).or(value.parse().ok()).unwrap_or(f64::INFINITY)
        };
        let mut groups = Vec::from_iter(&self.groups);
        groups.sort_by(|(one, _), (other, _)| rank(one).total_cmp(&rank(other)));
        groups
    }

    fn graded_field(&self) -> Option<String> {
        let names = Vec::from_iter(self.fields.iter().take(10).map(String::as_str));
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// An object for each group, or else one for all records.
    pub fn as_json(&self) -> Vec<u8> {
        let groups = self.sorted_groups().into_iter().map(|(value, score)| (Some(value), score));
        let all = self.groups.is_empty().then_some((None, &self.all));
        let mut lines = Vec::new();
        for (group, score) in groups.chain(all) {
            let &Score { verdicts: [correct, incomplete, wrong, missing, malformed], blanks, right, .. } =
                score;
            let object = SummaryObject {
                group,
                records: score.records(),
                correct,
                incomplete,
                wrong,
                missing,
                malformed,
                correct_share: correct as f64 / score.records() as f64,
                blanks,
                right,
                right_share: right as f64 / blanks as f64,
                field: self.graded_field(),
            };
            json::write(&object, &mut lines);
            lines.push(b'\n');
        }
        lines
    }

    pub fn in_words(&self, totals: &Totals) -> Summary {
        let left_out = match self.all.records() - self.all.scored {
            0 => String::new(),
            count => {
                format!(", leaving out {} with no one solution to count against", counted(count, "record"))
            }
        };
        let mut lines = vec![
            format!("correct puzzles: {}", self.all.correct_puzzles()),
            format!("right cells: {}{left_out}", self.all.right_cells()),
        ];
        for (value, score) in self.sorted_groups() {
            let value = value.as_deref().filter(|value| !value.is_empty()).unwrap_or("(none)").escape_debug();
            let (puzzles, cells) = (score.correct_puzzles(), score.right_cells());
            lines.push(format!("  {value}: correct puzzles {puzzles}, right cells {cells}"));
        }
        lines.extend(self.graded_field().map(|names| format!("graded field: {}", names.escape_debug())));
        let readable = self.all.verdicts.into_iter().zip(Verdict::WORDS).take(Verdict::Malformed as usize);
        Summary { lines, ..Summary::of(readable, totals) }
    }
}

/// As in `66.67% (2 of 3)`.
fn percentage(part: u64, whole: u64) -> String {
    match whole {
        0 => "0 of 0".to_owned(),
        _ => format!("{:.2}% ({part} of {whole})", 100.0 * part as f64 / whole as f64),
    }
}
