//! `sudoku info`.

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::grid::Symmetry;
use crate::input::Batch;
use crate::logic::{Grade, Position, Rating};
use crate::output::{Exit, Output, Page, Reply, Summary, Table, TableFormat, Value};
use crate::run::{Append, Common, Depth, answer};
use crate::search::{Search, Status, verdict};
use crate::tools::canonical;
use crate::tools::depth::{backdoor_size, depth};
use crate::tools::minimize::are_minimal;

const HELP: &str = "\
Only the chosen fields are computed, and the ratings take far longer than the
others. A fact that does not apply is empty, or null in JSON. An improper puzzle
has only a status, clues, a symmetry and a canonical form. Pencil marks have no
givens, and so no clues, minimal, symmetry, canonical, depth or backdoor.
--append adds each field under its own name, and in JSON with its own type.

At depth 0, naked and hidden singles solve the puzzle. At each further depth,
a candidate may be supposed, and is struck if solving on at one depth less ends
in a contradiction.

Examples:
  sudoku info puzzle.txt
  sudoku info --fields puzzle,clues,rating list.txt > facts.csv
  sudoku info --deep --fields minimal,rating,pearl,diamond entry.txt
  sudoku info --fields depth,backdoor --append hardest.txt
  sudoku info --fields status,solution,clues --append list.jsonl
  sudoku info --format json list.txt | jq 'select(.minimal and .clues < 24)'

Exit codes:
  0  Every puzzle is described, even if it is improper
  2  Malformed input, a file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Info {
    /// The facts to print, in this order [default: all up to canonical]
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    fields: Vec<InfoField>,

    /// How to print [default: list on a terminal, csv elsewhere]
    #[arg(long, conflicts_with = "append")]
    format: Option<TableFormat>,

    #[command(flatten)]
    append: Append,

    #[command(flatten)]
    depth: Depth,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum InfoField {
    /// 81 cells, or 729 characters of pencil marks
    Puzzle,
    /// unique, multiple, unsolvable, conflict or malformed
    Status,
    /// The only solution
    Solution,
    /// The number of givens
    Clues,
    /// Whether no given can go
    Minimal,
    /// The first that fits of rotate90, rotate180, mirror, flip, diagonal, antidiagonal and none
    Symmetry,
    /// On Sudoku Explainer's scale; a floor has a plus, or in JSON `"at_least":true`
    Rating,
    /// easy, medium, hard or diabolical
    Level,
    /// The technique of the hardest step
    Technique,
    /// The form that all disguised copies share
    Canonical,
    /// The rating up to the first placed digit, the forums' EP; a floor has `pearl_at_least` in JSON
    Pearl,
    /// The rating of the first step, the forums' ED; a floor has `diamond_at_least` in JSON
    Diamond,
    /// How deeply trial and error must nest, with singles alone; no puzzle is known beyond 3
    Depth,
    /// The fewest digits of the solution with which singles solve the puzzle
    Backdoor,
}

impl InfoField {
    const OF_GRADE: [Self; 3] = [Self::Rating, Self::Level, Self::Technique];
    const OF_OPENING: [Self; 2] = [Self::Pearl, Self::Diamond];
}

impl Info {
    pub fn run(&self) -> Result<Exit> {
        let table = Table::new(self.facts(), self.format);
        let output =
            Output { frame: table.frame(), echo: self.append.echo(&table.names()), ..Output::default() };
        let is_slow = self.is_rated() || self.wants(&[InfoField::Depth, InfoField::Backdoor]);
        let workers = self.depth.workers(&self.common.machine, if is_slow { 8..=256 } else { 512..=4096 });
        let totals = answer(self.common.input(&output)?, workers, output, |batch, search, page| {
            self.describe(&table, batch, search, page)
        });
        self.depth.note_floors(&totals);
        Ok(self.common.machine.conclude(&totals, Summary::of_read(&totals)))
    }

    fn describe(&self, table: &Table<InfoField>, batch: &Batch, search: &mut dyn Search, page: &mut Page) {
        let is_rated = self.is_rated();
        let (mut counts, mut solutions) = (Vec::new(), Vec::new());
        if self.wants(&[InfoField::Solution, InfoField::Depth, InfoField::Backdoor]) {
            counts = verdict::solve(search, batch, &mut solutions);
        } else if is_rated || self.wants(&[InfoField::Status, InfoField::Minimal]) {
            counts = verdict::count(search, batch, 1);
        }
        let is_unique = |index: usize| counts.get(index) == Some(&1);
        let has_proper_givens = |index: usize| is_unique(index) && batch.marks_of(index).is_none();
        let mut minimal = Vec::new();
        if self.wants(&[InfoField::Minimal]) {
            minimal = are_minimal(search, &batch.puzzles, has_proper_givens);
        }
        let mut forms = Vec::new();
        if self.wants(&[InfoField::Canonical]) {
            forms = canonical::forms(&batch.puzzles, self.common.machine.instruction_set());
        }

        let malformed = |reply: &mut Reply| {
            let status = Value::Word(Status::Malformed.word());
            table.reply(reply, |fact| if fact == InfoField::Status { status } else { Value::Null });
        };
        page.reply_or(batch, malformed, |index, puzzle, reply| {
            let marks = batch.marks_of(index);
            let grades =
                (is_rated && is_unique(index)).then(|| self.grades(Position::new(puzzle).within(marks)));
            table.reply(reply, |fact| match (fact, &grades) {
                (InfoField::Puzzle, _) => Value::posed(puzzle, marks),
                (InfoField::Status, _) => Value::Word(Status::of(puzzle, counts[index]).word()),
                (InfoField::Solution, _) if is_unique(index) => Value::Grid(&solutions[index]),
                (InfoField::Clues, _) if marks.is_none() => Value::Number(puzzle.givens() as u64),
                (InfoField::Minimal, _) if has_proper_givens(index) => Value::Flag(minimal[index]),
                (InfoField::Depth, _) if has_proper_givens(index) => {
                    Value::Number(depth(puzzle, &solutions[index]))
                }
                (InfoField::Backdoor, _) if has_proper_givens(index) => {
                    Value::Number(backdoor_size(puzzle, &solutions[index]))
                }
                (InfoField::Symmetry, _) if marks.is_none() => Value::Word(Symmetry::of(puzzle).name()),
                (InfoField::Diamond, Some([grade, _, _]))
                | (InfoField::Pearl, Some([_, grade, _]))
                | (InfoField::Rating, Some([.., grade])) => Value::Rating(grade),
                (InfoField::Level, Some([.., grade])) => Value::Word(grade.rating.level().word()),
                (InfoField::Technique, Some([.., Grade { hardest: Some(hardest), .. }])) => {
                    Value::Word(hardest.name())
                }
                (InfoField::Canonical, _) if marks.is_none() => Value::Grid(&forms[index]),
                _ => Value::Null,
            });
            if grades.is_some_and(|[.., grade]| grade.is_floor()) {
                self.depth.report_floor(reply);
            }
        });
    }

    fn facts(&self) -> &[InfoField] {
        if self.fields.is_empty() {
            &InfoField::value_variants()[..InfoField::Pearl as usize]
        } else {
            &self.fields
        }
    }

    /// Whether any of these is asked for.
    fn wants(&self, facts: &[InfoField]) -> bool {
        self.facts().iter().any(|fact| facts.contains(fact))
    }

    fn is_rated(&self) -> bool {
        self.wants(&InfoField::OF_GRADE) || self.wants(&InfoField::OF_OPENING)
    }

    /// The diamond, the pearl, and the grade as far as it is asked for.
    fn grades(&self, position: Position) -> [Grade; 3] {
        let mut ladder = self.depth.ladder(position);
        let [diamond, pearl] = Grade::of_opening(&mut ladder);
        let is_whole = self.wants(&InfoField::OF_GRADE);
        [diamond, pearl, if is_whole { pearl.finish(&mut ladder, Rating::ENDLESS) } else { pearl }]
    }
}
