//! What every command shares: its options, and the one function that reads, works and prints.

pub mod depth;
pub mod forms;
pub mod options;
pub mod pipeline;
pub mod solutions;
pub mod standings;
pub mod whose_steps;

pub use depth::Depth;
pub use options::{
    Append, Attempts, Colour, Common, DifficultyParser, Machine, Presentation, Quiet, Selection,
};
pub use pipeline::{HandOver, Workers};
pub use whose_steps::WhoseSteps;

use std::io::{self, IsTerminal};

use crate::input::{Batch, Input};
use crate::output::stdio::tell;
use crate::output::{Buffer, Exit, Frame, Output, Page, Progress, Totals, report};
use crate::platform::END_OF_INPUT;
use crate::search::Search;

pub const ASK_FOR_PUZZLE: &str =
    "Paste a puzzle or type it, as one line or nine rows, with . or 0 for a blank.";

/// Reads the input in batches, and prints a page for each.
///
/// `work` runs on any thread. `in_order` then gets its result, one batch after the other in input
/// order, so it may keep state. Either may write on the page.
pub fn run<T: Send>(
    input: Input,
    workers: Workers,
    mut output: Output,
    work: impl Fn(&Batch, &mut dyn Search, &mut Page) -> T + Sync,
    mut in_order: impl FnMut(&Batch, T, &mut Page) + Send,
) -> Totals {
    // Input lines come out as they are, whatever format a terminal would otherwise get.
    if output.echo.is_on {
        output.frame = Frame::default();
    }
    output.is_interactive = input.is_typed() || report::is_watched();
    let is_silent = output.is_quiet && !input.is_typed();
    let progress = if is_silent { Progress::default() } else { greet(&input, workers.is_slow) };
    let is_filtered = output.echo.filter.is_some();
    let read = |size, hand_over: HandOver<Batch>| {
        input.read(size, &mut |batch| hand_over(batch.records.len(), batch));
    };
    let mut has_printed_last = false;
    let mut in_order = |batch: &Batch, result: T, page: &mut Page| {
        if has_printed_last && !batch.late_lines.is_empty() && !page.output.is_quiet {
            (page.print_early)(&mut Buffer { out: batch.late_lines.clone(), ..Buffer::default() });
        }
        in_order(batch, result, page);
        has_printed_last = page.buffer.has_printed_last.take().unwrap_or(has_printed_last);
    };
    let mut totals = pipeline::run(Box::new(read), workers, output, progress, &work, &mut in_order);
    if is_filtered && totals.results == 0 {
        totals.exit = totals.exit.max(Exit::Failure);
    }
    totals
}

/// As [`run`], for a command that carries nothing over from one batch to the next.
pub fn answer(
    input: Input,
    workers: Workers,
    output: Output,
    work: impl Fn(&Batch, &mut dyn Search, &mut Page) + Sync,
) -> Totals {
    run(input, workers, output, work, |_, (), _| ())
}

/// Tells a person who is to type what to do, and one who is to wait how far the run has come.
pub fn greet(input: &Input, is_slow: bool) -> Progress {
    if input.is_typed() {
        tell(&format!("{ASK_FOR_PUZZLE}\nWaiting for input; `quit` or {END_OF_INPUT} ends.\n"));
        Progress::default()
    } else if is_slow || !io::stdout().is_terminal() {
        Progress::start(input.size())
    } else {
        // The answers themselves show the progress.
        Progress::default()
    }
}
