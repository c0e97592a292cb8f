//! `sudoku rate`.

use std::collections::BTreeMap;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::{Serialize, Serializer};

use crate::grid::{Grid, Posed, counted};
use crate::input::Batch;
use crate::logic::{Difficulty, Grade, Level, Position, Rating, Technique};
use crate::output::steps::{RatingKeys, json_line};
use crate::output::{Exit, Filter, Output, Page, Reply, Summary, stdio};
use crate::run::{Common, Depth, DifficultyParser, Selection, run};
use crate::search::{Search, Status, verdict};

const HELP: &str = "\
A puzzle is solved as a person would, always by the easiest step there is. Its
rating is the hardest of those steps, on the scale of Sudoku Explainer 1.2.1.
Where the techniques run out, the rating is a floor, shown with a plus (9.0+),
and --deep goes on to the hardest puzzles known. An improper puzzle gets its
status word. Pencil marks get the rating of what is left to do. --append adds
the rating without its level.

The ratings are those of SukakuExplainer's `serate` with the techniques of
1.2.1. Unique rectangles and loops of type 3 follow Sukaku's corrected rule;
where one decides, 1.2.1 itself rates 0.1 to 0.3 higher. Disguised copies of a
puzzle seldom rate differently, but they can, by up to 0.9, here as in
`serate`. With --deep a puzzle takes up to a few seconds, and sparse pencil
marks can take hours: --timeout settles for the floor reached by then.

Levels:
  easy        under 1.5    hidden singles in boxes
  medium      1.5 to 2.4   any singles, and patterns that leave one at once
  hard        2.5 to 4.9   locked candidates, subsets, fish, wings, rectangles
  diabolical  from 5.0     sets of four, cycles and chains

Examples:
  sudoku rate puzzle.txt
  sudoku rate --only easy,medium list.txt > gentle.txt
  sudoku rate --only 3.0-4.4 list.txt
  sudoku rate --deep --timeout 60 hardest.txt
  sudoku rate --deep --only 9.0+ --format forum found.txt
  sudoku rate --append list.csv
  sudoku rate --stats list.txt > /dev/null

Exit codes:
  0  Every puzzle is rated. With --only: a puzzle matched
  1  A puzzle has no solution or several. With --only: no puzzle matched
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// The length of the histogram's longest bar.
const BAR: u64 = 40;

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Rate {
    /// Print only the puzzles of this difficulty: levels, ratings and ranges (3.0-4.4, 7.0+), with commas
    /// between
    ///
    /// They are printed as they were read, unless --format is forum or json.
    #[arg(long, value_name = "DIFFICULTY", value_parser = DifficultyParser, hide_possible_values = true)]
    only: Option<Difficulty>,

    /// How to print each rating
    #[arg(long, default_value = "line", conflicts_with_all = ["header", "append"])]
    format: RatingFormat,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    depth: Depth,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RatingFormat {
    /// The rating and its level, or a status word
    Line,
    /// One object a line, which also names the hardest technique and counts the steps of each
    Json,
    /// The puzzle and `ED=9.3/1.2/1.2`: its rating, that up to the first placed digit, and that of the first step
    Forum,
}

impl Rate {
    pub fn run(&self) -> Result<Exit> {
        let filter = self.only.map(|_| Filter { keeps_malformed: false });
        let mut echo = self.selection.echo(&["rate"], filter);
        echo.is_on &= self.format == RatingFormat::Line;
        let output = Output { echo, ..Output::default() };
        let workers = self.depth.workers(&self.common.machine, 8..=256);
        let malformed = |reply: &mut Reply| self.unrated(None, Status::Malformed, reply);
        let work = |batch: &Batch, search: &mut dyn Search, page: &mut Page| {
            let counts = verdict::count(search, batch, 1);
            let mut ratings = Ratings::default();
            page.reply_or(batch, malformed, |index, puzzle, reply| {
                let status = Status::of(puzzle, counts[index]);
                reply.count(status);
                if status == Status::Unique {
                    self.rate(puzzle, &mut ratings, reply);
                } else if self.only.is_none() {
                    self.unrated(Some(Posed::new(puzzle, reply.marks())), status, reply);
                    reply.fail_as_improper(status);
                }
            });
            ratings
        };
        let mut ratings = Ratings::default();
        let totals = run(self.common.input(&output)?, workers, output, work, |_, more, _| ratings.add(&more));
        if ratings.undecided > 0 {
            let remedy = if self.depth.is_deep { "" } else { "; --deep goes further" };
            let puzzles = counted(ratings.undecided, "puzzle");
            stdio::warn(&format!("--only left out {puzzles} that a floor could not decide{remedy}"));
        } else {
            self.depth.note_floors(&totals);
        }
        let summary = Summary { lines: ratings.histogram(), ..Summary::of_statuses(&totals) };
        Ok(self.common.machine.conclude(&totals, summary))
    }

    /// As a field of the input line, the rating goes without its level.
    fn rate(&self, puzzle: &Grid, ratings: &mut Ratings, reply: &mut Reply) {
        let has_result = self.only.is_none() || self.format != RatingFormat::Line || reply.appends();
        // A filter rates no further than it takes to decide, unless the rating is printed or counted.
        let ceiling = match self.only {
            Some(only) if !self.common.machine.stats && has_result => only.most(),
            Some(only) if !self.common.machine.stats => only.last_bound(),
            _ => Rating::ENDLESS,
        };
        let mut ladder = self.depth.ladder(Position::new(puzzle).within(reply.marks()));
        let [diamond, pearl] = match self.format {
            RatingFormat::Forum => Grade::of_opening(&mut ladder),
            _ => [Grade::NO_STEPS; 2],
        };
        let grade = pearl.finish(&mut ladder, ceiling);
        *ratings.counts.entry((grade.rating, grade.is_floor())).or_default() += 1;
        let is_wanted = self.only.is_none_or(|only| grade.is_in(only));
        let is_undecided = !is_wanted && self.only.is_some_and(|only| grade.may_be_in(only));
        ratings.undecided += u64::from(is_undecided);
        if is_wanted {
            let posed = Posed::new(puzzle, reply.marks());
            match self.format {
                RatingFormat::Forum => reply.result(format!("{posed} ED={grade}/{pearl}/{diamond}")),
                RatingFormat::Json => {
                    json_line(Some(posed), Status::Unique, RateKeys::of(&grade), reply.new_result())
                }
                RatingFormat::Line if reply.appends() => reply.result(grade.to_string()),
                RatingFormat::Line => reply.result(format!("{grade} {}", grade.rating.level().word())),
            }
        }
        if grade.is_floor() && (is_wanted && has_result || is_undecided) {
            self.depth.report_floor(reply);
        }
    }

    fn unrated(&self, puzzle: Option<Posed>, status: Status, reply: &mut Reply) {
        match (self.format, puzzle) {
            (RatingFormat::Forum, Some(puzzle)) => reply.result(format!("{puzzle} {}", status.word())),
            (RatingFormat::Line | RatingFormat::Forum, _) => reply.result(status.word()),
            (RatingFormat::Json, _) => json_line(puzzle, status, RateKeys::default(), reply.out()),
        }
    }
}

/// The default is for a puzzle that has no rating.
#[derive(Default, Serialize)]
struct RateKeys {
    #[serde(flatten)]
    rating: RatingKeys,
    level: Option<&'static str>,
    technique: Option<&'static str>,
    /// From the easiest technique.
    #[serde(serialize_with = "as_object")]
    steps: Vec<(&'static str, u16)>,
}

impl RateKeys {
    fn of(grade: &Grade) -> Self {
        Self {
            rating: RatingKeys::of(grade),
            level: Some(grade.rating.level().word()),
            technique: grade.hardest.map(Technique::name),
            steps: grade.counts().map(|(technique, count)| (technique.name(), count)).collect(),
        }
    }
}

fn as_object<S: Serializer>(entries: &[(&str, u16)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().copied())
}

/// The ratings of the unique puzzles.
#[derive(Default)]
struct Ratings {
    /// By rating, and by whether that is a floor.
    counts: BTreeMap<(Rating, bool), u64>,
    /// The floors that may or may not match `--only`.
    undecided: u64,
}

impl Ratings {
    fn add(&mut self, later: &Self) {
        self.undecided += later.undecided;
        for (&rating, more) in &later.counts {
            *self.counts.entry(rating).or_default() += more;
        }
    }

    /// A line for each level, and under it a bar for each of its ratings that occurs.
    fn histogram(&self) -> Vec<String> {
        let most = self.counts.values().copied().fold(1, u64::max);
        let width = most.to_string().len();
        let label_width =
            self.counts.keys().next_back().map_or(0, |(rating, _)| rating.to_string().len() + 1);
        let mut lines = Vec::new();
        for level in Level::ALL {
            let bars = self.counts.iter().filter(|((rating, _), _)| rating.level() == level);
            lines.push(format!("{}: {}", level.word(), bars.clone().map(|(_, count)| count).sum::<u64>()));
            for (&(rating, is_floor), count) in bars {
                let label = format!("{rating}{}", if is_floor { '+' } else { ' ' });
                let bar = "#".repeat((count * BAR).div_ceil(most) as usize);
                lines.push(format!("  {label:>label_width$} {count:width$} {bar}"));
            }
        }
        lines
    }
}
