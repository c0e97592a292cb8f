//! What each command makes of a batch: its output, its messages and its exit status.

use std::fmt::Display;
use std::io::Write;
use std::ops::RangeInclusive;

use crate::grid::Grid;
use crate::input::{Batch, FileFault, Record};
use crate::output::{Answer, Format, Style};
use crate::report::{Exit, Page};
use crate::search::Search;
use crate::search::verdict::{self, Status};

#[derive(Clone, Copy)]
pub enum Task {
    Solve { style: Style, unique: bool },
    List { style: Style, limit: u64 },
    Check,
    Filter { only: Status },
    Count { limit: u64 },
}

impl Task {
    pub fn style(self) -> Style {
        match self {
            Self::Solve { style, .. } | Self::List { style, .. } => style,
            _ => Style::LINE,
        }
    }

    /// A batch must be large to fill the solver's lanes, but its output has to fit in memory, and
    /// where one puzzle can take long, the first batches must be small.
    pub fn batch_sizes(self) -> RangeInclusive<usize> {
        let most = if self.style().format == Format::Grid { 1024 } else { 4096 };
        match self {
            Self::List { limit, .. } => 1..=(8 * most as u64 / limit).clamp(1, most as u64) as usize,
            Self::Count { .. } => 1..=most,
            _ => 512..=most,
        }
    }
}

pub struct Worker {
    task: Task,
    search: Box<dyn Search>,
    solutions: Vec<Grid>,
}

impl Worker {
    pub fn new(task: Task, search: Box<dyn Search>) -> Self {
        Self { task, search, solutions: Vec::new() }
    }

    pub fn answer(&mut self, batch: &Batch, page: &mut Page) {
        let (search, puzzles) = (&mut *self.search, &batch.puzzles[..]);
        page.reset(batch.position);
        let counts = match self.task {
            Task::Solve { .. } => verdict::solve(search, puzzles, &mut self.solutions),
            Task::Check | Task::Filter { .. } => verdict::count(search, puzzles, 1),
            Task::List { limit, .. } | Task::Count { limit } => verdict::count(search, puzzles, limit.max(1)),
        };
        let mut lists = Vec::new();
        match self.task {
            Task::Solve { unique: false, .. } => {
                verdict::lower_to_smallest(search, puzzles, &counts, &mut self.solutions)
            }
            Task::List { limit, .. } => lists = verdict::list(search, puzzles, &counts, limit),
            _ => {}
        }
        page.guesses = search.take_guesses();

        for (index, ((record, puzzle), &count)) in batch.records.iter().zip(puzzles).zip(&counts).enumerate()
        {
            let status = if record.fault.is_some() { Status::Malformed } else { Status::of(puzzle, count) };
            page.statuses[status as usize] += 1;
            let mut entry = Entry { file: &batch.file, record, puzzle, status, page };
            match self.task {
                Task::Solve { style, unique } => entry.solve(style, unique, &self.solutions[index]),
                Task::List { style, limit } => entry.list(style, limit, &lists[index]),
                Task::Check => entry.check(),
                Task::Filter { only } => entry.filter(only),
                Task::Count { limit } => entry.count(count, limit),
            }
        }

        match &batch.ending {
            None => {}
            Some(fault @ FileFault::Empty) => {
                page.say(Exit::Success, format_args!("{}: warning: {fault}", batch.file))
            }
            Some(fault) => {
                let line = fault.line().map(|line| format!(":{line}")).unwrap_or_default();
                page.say(Exit::Trouble, format_args!("{}{line}: {fault}", batch.file));
            }
        }
    }
}

/// One puzzle on its way onto a page.
struct Entry<'a> {
    file: &'a str,
    record: &'a Record,
    puzzle: &'a Grid,
    status: Status,
    page: &'a mut Page,
}

impl Entry<'_> {
    fn solve(&mut self, style: Style, unique: bool, solution: &Grid) {
        match self.status {
            Status::Unique => self.print(style, Some(solution)),
            Status::Multiple if !unique => {
                self.page
                    .first_ambiguous
                    .get_or_insert_with(|| format!("{}:{}", self.file, self.record.line));
                self.print(style, Some(solution));
            }
            _ => {
                self.explain();
                self.print(style, None);
            }
        }
    }

    fn list(&mut self, style: Style, limit: u64, solutions: &[Grid]) {
        solutions.iter().for_each(|solution| self.print(style, Some(solution)));
        if solutions.is_empty() {
            match self.status {
                Status::Multiple => {
                    self.fail(format_args!("more than {limit} solutions; --limit allows more"))
                }
                _ => self.explain(),
            }
            self.print(style, None);
        }
        if style.format == Format::Line {
            self.page.out.push(b'\n');
        }
    }

    fn check(&mut self) {
        match self.status {
            Status::Unique => {}
            Status::Multiple | Status::Unsolvable => self.page.exit = self.page.exit.max(Exit::Failure),
            Status::Conflict | Status::Malformed => self.explain(),
        }
        self.print(Style::LINE, None);
    }

    /// Whether anything matched is for the whole run to say.
    fn filter(&mut self, only: Status) {
        if self.status == only {
            match &self.record.text {
                Some(text) => self.page.out.extend(text),
                None if only == Status::Malformed => self.page.out.extend(only.word().as_bytes()),
                None => self.page.out.extend(self.puzzle.text()),
            }
            self.page.out.push(b'\n');
            if matches!(only, Status::Conflict | Status::Malformed) {
                let exit = self.page.exit;
                self.explain();
                self.page.exit = exit;
            }
        } else if self.status == Status::Malformed {
            self.explain();
        }
    }

    fn count(&mut self, count: u64, limit: u64) {
        if self.status == Status::Malformed {
            self.explain();
            return self.print(Style::LINE, None);
        }
        // Writing to memory cannot fail.
        let _ = writeln!(self.page.out, "{}{}", count.min(limit), if count > limit { "+" } else { "" });
    }

    #[inline]
    fn print(&mut self, style: Style, solution: Option<&Grid>) {
        let puzzle = (self.status != Status::Malformed).then_some(self.puzzle);
        style.write(&Answer { puzzle, solution, status: self.status }, &mut self.page.out);
    }

    /// Fails a puzzle that is not unique, with the reason.
    fn explain(&mut self) {
        match (&self.record.fault, self.puzzle.clash()) {
            (Some(fault), _) => self.fail(fault),
            (_, Some(clash)) => self.fail(clash),
            _ if self.status == Status::Multiple => self.fail("the puzzle has more than one solution"),
            _ => self.fail("the puzzle has no solution"),
        }
    }

    fn fail(&mut self, cause: impl Display) {
        let exit = if self.status == Status::Malformed { Exit::Trouble } else { Exit::Failure };
        self.page
            .say(exit, format_args!("{}:{}: {}: {cause}", self.file, self.record.line, self.status.word()));
    }
}
