//! Connects input, search and output for the commands that read puzzles.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::thread;

use crate::cli::{Algorithm, Color, Common, Solve};
use crate::input::{Batch, Input};
use crate::lanes::InstructionSet;
use crate::output::{Format, Style};
use crate::pipeline::{self, Settings, Source};
use crate::progress::Progress;
use crate::report::{Exit, Page, Report, tell};
use crate::search::Search;
use crate::search::dlx::Dlx;
use crate::search::textbook::Textbook;
use crate::solver::Wide;
use crate::task::{Task, Worker};

pub fn solve(options: &Solve) -> Exit {
    let is_terminal = io::stdout().is_terminal();
    let style = Style {
        format: options.format.unwrap_or(if is_terminal { Format::Grid } else { Format::Line }),
        color: match options.color {
            Color::Auto => is_terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            Color::Always => true,
            Color::Never => false,
        },
    };
    let task = match options.all {
        true => Task::List { style, limit: options.limit },
        false => Task::Solve { style, unique: options.unique },
    };
    answer(task, options.algorithm, &options.common)
}

pub fn answer(task: Task, algorithm: Algorithm, common: &Common) -> Exit {
    let (input, mut report) = begin(task, common);
    let threads =
        common.threads.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let sizes = task.batch_sizes();
    let batch_sizes = if algorithm == Algorithm::Wide { sizes } else { 1..=*sizes.end() };
    let new_worker = || {
        let mut worker = Worker::new(task, new_search(algorithm, common));
        move |batch: &Batch, page: &mut Page| worker.answer(batch, page)
    };
    pipeline::run(Settings { threads, batch_sizes }, input, new_worker, |page| report.add(page));

    let exit = finish(&report, algorithm, common);
    match task {
        Task::Filter { only } if report.count(only) == 0 => exit.max(Exit::Failure),
        _ => exit,
    }
}

/// A trace has no end in sight, so it is printed as it goes, one puzzle after the other.
pub fn trace(common: &Common) -> Exit {
    let task = Task::Solve { style: Style::LINE, unique: false };
    let (mut input, mut report) = begin(task, common);
    let mut worker = Worker::new(task, new_search(Algorithm::Wide, common));
    let (mut batch, mut page) = (Batch::default(), Page::default());
    while !input.is_finished() {
        input.fill(&mut batch, 1);
        worker.answer(&batch, &mut page);
        page.guesses =
            batch.puzzles.iter().map(|puzzle| crate::trace::trace(puzzle, |text| report.print(text))).sum();
        report.add(&page);
    }
    finish(&report, Algorithm::Textbook, common)
}

fn begin(task: Task, common: &Common) -> (Input, Report) {
    let input = Input::new(common.files.clone(), matches!(task, Task::Filter { .. }));
    if common.files.is_empty() && input.is_interactive() {
        let end_of_input = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        tell(&format!("Paste a puzzle, as one line or nine rows. {end_of_input} ends.\n"));
    }
    let is_watched = io::stderr().is_terminal() && !io::stdout().is_terminal() && !input.is_interactive();
    let progress = if is_watched { Progress::start(input.size()) } else { Progress::default() };
    (input, Report::begin(task.style(), progress))
}

fn finish(report: &Report, algorithm: Algorithm, common: &Common) -> Exit {
    let exit = report.finish();
    if common.stats {
        report.print_stats(instruction_set(algorithm, common).name());
    }
    exit
}

fn instruction_set(algorithm: Algorithm, common: &Common) -> InstructionSet {
    if algorithm == Algorithm::Wide { common.simd.available() } else { InstructionSet::Portable }
}

fn new_search(algorithm: Algorithm, common: &Common) -> Box<dyn Search> {
    match algorithm {
        Algorithm::Wide => instruction_set(algorithm, common).build::<Wide>(),
        Algorithm::Textbook => Box::new(Textbook::default()),
        Algorithm::Dlx => Box::new(Dlx::new()),
    }
}
