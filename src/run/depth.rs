//! `--deep`: how far the commands that rate go, and what they say where that is not far enough.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;

use super::options::Machine;
use super::pipeline::Workers;
use crate::grid::counted;
use crate::logic::{Ladder, Position};
use crate::output::stdio::tell;
use crate::output::{Reply, Totals};

#[derive(Args)]
pub struct Depth {
    /// Go on with nested chains where logic would run out; a puzzle can then take seconds
    #[arg(long = "deep")]
    pub is_deep: bool,

    /// With --deep, give up on a puzzle after so long; its rating is then a floor
    ///
    /// This is the only result that depends on the machine, so there is no default.
    #[arg(long, value_name = "SECONDS", requires = "is_deep", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl Depth {
    /// With `--deep` each puzzle is a batch of its own.
    pub fn workers(&self, machine: &Machine, batch_sizes: RangeInclusive<usize>) -> Workers {
        Workers { is_slow: self.is_deep, ..machine.workers(if self.is_deep { 1..=1 } else { batch_sizes }) }
    }

    /// The time starts now.
    pub fn ladder(&self, position: Position) -> Ladder {
        if self.is_deep { Ladder::from(position).deep(self.timeout) } else { position.into() }
    }

    /// Logic has run out on this puzzle.
    pub fn report_floor(&self, reply: &mut Reply) {
        match self.timeout {
            Some(timeout) => reply.warn_now(format_args!("out of time after {} s", timeout.as_secs_f64())),
            None => reply.warn_later(),
        }
    }

    /// Says once a run that there is more to be had.
    pub fn note_floors(&self, totals: &Totals) {
        if !self.is_deep
            && let Some(warned) = &totals.warned
        {
            let puzzles = counted(warned.count, "puzzle");
            tell(&format!(
                "sudoku: note: logic ran out on {puzzles}, {}; --deep goes further\n",
                warned.place()
            ));
        }
    }
}
