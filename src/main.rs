//! A command-line Sudoku solver. Data flows one way: `input`, one of the `commands`, `output`.

mod board;
mod canonical;
mod cli;
mod commands;
mod depth;
mod disguise;
mod driver;
mod echo;
mod fields;
mod generate;
mod grid;
mod input;
mod judge;
mod lanes;
mod logic;
mod minimize;
mod options;
mod output;
mod pencil;
mod pipeline;
mod plural;
mod posed;
mod random;
mod repair;
mod reply;
mod search;
mod solutions;
mod solver;
mod standing;
mod stdio;
mod symmetry;

use std::process::ExitCode;

use clap::Parser;

use cli::Cli;
use output::report;

fn main() -> ExitCode {
    let exit = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(usage) => cli::show_usage(usage),
    };
    ExitCode::from(exit.unwrap_or_else(|error| report::give_up(&error)) as u8)
}
