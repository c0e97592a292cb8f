//! What a command is, and the one driver that runs any of them.
//!
//! The driver reads the input in batches, spreads them over threads, and prints the replies in
//! order. It also owns the diagnostics, the progress line and the exit status.

pub mod canonical;
pub mod check;
pub mod count;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod minimize;
pub mod rate;
pub mod show;
pub mod solve;
pub mod trace;
pub mod verify;

use std::ffi::OsString;
use std::ops::RangeInclusive;

use anyhow::Result;

use crate::echo::Echo;
use crate::input::{Batch, Input, Needs};
use crate::lanes::InstructionSet;
use crate::options::{Attempts, Common};
use crate::output::format::Frame;
use crate::output::page::{Exit, Page, Totals};
use crate::output::progress::Progress;
use crate::output::report::{self, Report};
use crate::pipeline::{self, Settings};
use crate::reply::{Replies, Reply};
use crate::search::Search;
use crate::search::verdict::Status;
use crate::solver::Wide;
use crate::stdio::tell;

pub trait Command: Sync + Sized {
    fn common(&self) -> &Common;

    fn plan(&self) -> Plan;

    /// Works on the well-formed puzzles of a batch, then replies to each with [`Replies::each`].
    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies);

    /// Replies to a malformed record. The driver adds the cause, on stderr.
    fn malformed(&self, reply: &mut Reply) {
        reply.result(Status::Malformed.word());
    }

    fn new_search(&self) -> Box<dyn Search> {
        self.instruction_set().build::<Wide>()
    }

    fn instruction_set(&self) -> InstructionSet {
        self.common().machine.instruction_set()
    }

    /// For `--stats`: how many puzzles were counted as each kind.
    fn kinds(&self, totals: &Totals) -> String {
        totals.list(&Status::ALL.map(Status::word)[..Status::Malformed as usize])
    }

    /// A warning about the run as a whole.
    fn last_word(&self, _: &Totals) -> Option<String> {
        None
    }

    fn run(&self) -> Result<Exit> {
        drive(self)
    }
}

/// What a command asks of the driver.
pub struct Plan {
    pub frame: Frame,
    /// A batch must be large to fill the solver's lanes, but where one puzzle can take long, the
    /// first batches must be small.
    pub batch_sizes: RangeInclusive<usize>,
    pub needs: Needs,
    /// The file that holds the attempts, if the records do not.
    pub answers: Option<OsString>,
    pub echo: Echo,
    /// Nothing is printed about the records.
    pub is_quiet: bool,
}

impl Plan {
    /// Each puzzle comes with its attempt.
    pub fn with(Attempts { column, answers }: &Attempts) -> Self {
        let needs = Needs { attempts: true, column: column.clone(), ..Needs::default() };
        Self { needs, answers: answers.clone(), ..Self::default() }
    }
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            batch_sizes: 512..=4096,
            needs: Needs::default(),
            answers: None,
            echo: Echo::default(),
            is_quiet: false,
        }
    }
}

fn drive(command: &impl Command) -> Result<Exit> {
    let Plan { frame, batch_sizes, needs, answers, echo, is_quiet } = command.plan();
    let Common { files, machine } = command.common();
    let input = Input::new(files, answers, Needs { originals: echo.is_on(), ..needs })?;
    if !is_quiet {
        input.refuse_output()?;
    }
    let is_attended = input.is_typed() || report::is_watched();
    // Input lines come out as they are, whatever format a terminal would otherwise get.
    let frame = if echo.is_on() { Frame::default() } else { frame };
    let mut report =
        Report::begin(frame, if is_quiet && !input.is_typed() { Progress::default() } else { greet(&input) });

    let new_worker = || {
        let (mut search, echo) = (command.new_search(), &echo);
        move |batch: &Batch, page: &mut Page, print_early: &mut dyn FnMut(&Page)| {
            page.clear();
            let malformed = &|reply: &mut Reply| command.malformed(reply);
            let replies = Replies { batch, page, echo, is_attended, is_quiet, malformed, print_early };
            command.answer(batch, &mut *search, replies);
            page.totals.guesses += search.take_guesses();
        }
    };
    let settings = Settings { threads: machine.threads(), batch_sizes };
    pipeline::run(settings, input, new_worker, |page| report.add(page));

    let totals = report.finish();
    if let Some(warning) = command.last_word(totals).filter(|_| !is_quiet) {
        tell(&format!("sudoku: warning: {warning}\n"));
    }
    if machine.stats {
        report.print_stats(&command.kinds(totals), command.instruction_set().name());
    }
    let found_nothing = echo.filter.is_some() && totals.results == 0;
    Ok(totals.exit.max(if found_nothing { Exit::Failure } else { Exit::Success }))
}

/// Tells a person who is to type what to do, and one who is to wait how far the run has come.
fn greet(input: &Input) -> Progress {
    if !input.is_typed() {
        return Progress::start(input.size());
    }
    let end_of_input = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
    tell(&format!(
        "Paste a puzzle or type it, as one line or nine rows, with . or 0 for a blank.\n\
         Waiting for input; {end_of_input} ends.\n"
    ));
    Progress::default()
}
