//! How a command that reads puzzles becomes a job for the driver.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, bail};

use crate::input::{Batch, Companion, Input, ReadOptions};
use crate::lanes::InstructionSet;
use crate::output::stdio::{self, tell};
use crate::output::{Echo, Exit, Frame, Page, Progress, Statuses, Summary, Tally, Totals, report};
use crate::run::depth::Depth;
use crate::run::driver::{Driver, InTurn, Job, PrintEarly};
use crate::run::options::{Attempts, Common};
use crate::run::reply::{Replies, Reply};
use crate::search::{Search, Status, Wide};

pub const ASK_FOR_PUZZLE: &str =
    "Paste a puzzle or type it, as one line or nine rows, with . or 0 for a blank.";

/// A command that replies to each record of its input, and keeps a tally `T` of them.
pub trait Command<T: Tally = Statuses>: Sync + Sized {
    fn common(&self) -> &Common;

    /// Refuses options that are at odds in a way that clap cannot tell.
    fn check_usage(&self) -> Result<()> {
        Ok(())
    }

    /// Does what must be done before any input is read.
    fn prepare(&self) -> Result<()> {
        Ok(())
    }

    fn plan(&self) -> Plan;

    /// Works on the well-formed puzzles of a batch, then replies to each with [`Replies::each`].
    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies<T>);

    /// Replies to a malformed record. The driver adds the cause, on stderr.
    fn malformed(&self, reply: &mut Reply<T>) {
        reply.result(Status::Malformed.word());
    }

    /// Sees each page with its own tally, in order, and may rewrite it before it is printed.
    fn in_turn(&self, _: &mut Page, _: &mut T) {}

    fn new_search(&self) -> Box<dyn Search> {
        self.instruction_set().build::<Wide>()
    }

    fn instruction_set(&self) -> InstructionSet {
        self.common().machine.instruction_set()
    }

    /// The depth of a command that takes logical steps.
    fn depth(&self) -> Option<&Depth> {
        None
    }

    /// A warning about the run as a whole.
    fn last_word(&self, _: &Totals, _: &T) -> Option<String> {
        None
    }

    /// Prints what has had to wait for the last record.
    fn finish(&self, _: &Totals, _: &T) -> Result<()> {
        Ok(())
    }

    fn run(&self) -> Result<Exit> {
        self.check_usage()?;
        let Plan { frame, batch_sizes, reading, answers, echo, is_quiet, seed } = self.plan();
        let Common { files, from, machine } = self.common();
        let reading = ReadOptions { format: *from, keeps_text: echo.is_on(), ..reading };
        let input = Input::new(files, answers, reading)?;
        if !is_quiet {
            refuse_output(&input)?;
        }
        self.prepare()?;
        let is_slow = self.depth().is_some_and(|depth| depth.is_deep);
        let driver = Driver {
            machine,
            batch_sizes: if is_slow { 1..=1 } else { batch_sizes },
            // Input lines come out as they are, whatever format a terminal would otherwise get.
            frame: if echo.is_on() { Frame::default() } else { frame },
            progress: if is_quiet && !input.is_typed() {
                Progress::default()
            } else {
                greet(&input, is_slow)
            },
            instruction_set: self.instruction_set(),
            seed,
        };
        let is_attended = input.is_typed() || report::is_watched();
        let job = Answering { command: self, echo, is_attended, is_quiet, tally: Mutex::default() };
        Ok(driver.run(&job, Box::new(|size, hand_over| input.read(size, hand_over))))
    }
}

/// What a command asks of the driver.
pub struct Plan {
    pub frame: Frame,
    /// A batch must be large to fill the solver's lanes, but where one puzzle can take long, the
    /// first batches must be small.
    pub batch_sizes: RangeInclusive<usize>,
    pub reading: ReadOptions,
    /// The file that holds the attempts, if the records do not.
    pub answers: Option<OsString>,
    pub echo: Echo,
    /// Nothing is printed about the records.
    pub is_quiet: bool,
    /// For `--stats`: the seed, if the command may have made one up.
    pub seed: Option<u64>,
}

impl Plan {
    /// Each puzzle comes with its attempt.
    pub fn with(companion: Companion, Attempts { column, answers }: &Attempts) -> Self {
        let reading = ReadOptions { companion, column: column.clone(), ..ReadOptions::default() };
        Self { reading, answers: answers.clone(), ..Self::default() }
    }
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            batch_sizes: 512..=4096,
            reading: ReadOptions::default(),
            answers: None,
            echo: Echo::default(),
            is_quiet: false,
            seed: None,
        }
    }
}

/// The job of answering the input with a command.
struct Answering<'a, C, T> {
    command: &'a C,
    echo: Echo,
    is_attended: bool,
    is_quiet: bool,
    tally: Mutex<T>,
}

impl<C, T> Answering<'_, C, T> {
    fn tally(&self) -> MutexGuard<'_, T> {
        self.tally.lock().expect("no other thread has panicked")
    }
}

impl<C: Command<T>, T: Tally> Job<Batch> for Answering<'_, C, T> {
    fn new_search(&self) -> Box<dyn Search> {
        self.command.new_search()
    }

    fn work(
        &self,
        batch: &Batch,
        search: &mut dyn Search,
        page: &mut Page,
        print_early: PrintEarly,
    ) -> InTurn<'_> {
        let &Self { command, ref echo, is_attended, is_quiet, .. } = self;
        let mut tally = T::default();
        let malformed = &|reply: &mut Reply<T>| command.malformed(reply);
        let replies =
            Replies { batch, page, tally: &mut tally, echo, is_attended, is_quiet, malformed, print_early };
        command.answer(batch, search, replies);
        Box::new(move |page| {
            let length = page.out.len();
            command.in_turn(page, &mut tally);
            if page.out.len() != length {
                page.messages.iter_mut().for_each(|(place, _)| *place = page.out.len());
            }
            self.tally().add(&tally);
        })
    }

    fn summary(&self, totals: &Totals) -> Summary {
        self.tally().summary(totals)
    }

    fn conclude(&self, totals: &Totals) -> Exit {
        let tally = &*self.tally();
        if let Some(warning) = self.command.last_word(totals, tally).filter(|_| !self.is_quiet) {
            tell(&format!("sudoku: warning: {warning}\n"));
        } else if let Some(depth) = self.command.depth() {
            depth.note_floors(totals);
        }
        if let Err(error) = self.command.finish(totals, tally) {
            return report::give_up(&error).max(totals.exit);
        }
        let found_nothing = self.echo.filter.is_some() && totals.results == 0;
        totals.exit.max(if found_nothing { Exit::Failure } else { Exit::Success })
    }
}

/// A run that read its own answers would never end.
pub fn refuse_output(input: &Input) -> Result<()> {
    match input.find(stdio::is_output) {
        Some(name) => bail!("{name}: the input file is also the output"),
        None => Ok(()),
    }
}

/// Tells a person who is to type what to do, and one who is to wait how far the run has come.
pub fn greet(input: &Input, is_slow: bool) -> Progress {
    if !input.is_typed() {
        return if is_slow {
            Progress::start_among_answers(input.size())
        } else {
            Progress::start(input.size())
        };
    }
    let end_of_input = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
    tell(&format!("{ASK_FOR_PUZZLE}\nWaiting for input; {end_of_input} ends.\n"));
    Progress::default()
}
