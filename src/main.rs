//! A command-line Sudoku solver. Data flows one way: `input`, a search, `task`, `report`.

mod board;
mod cli;
mod grid;
mod input;
mod lanes;
mod output;
mod pipeline;
mod progress;
mod report;
mod run;
mod search;
mod solver;
mod task;
mod trace;

use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser};

use cli::{Algorithm, Cli, Command};
use report::Exit;
use task::Task;

fn main() -> ExitCode {
    let exit = match Cli::try_parse() {
        Ok(cli) => execute(cli.command),
        Err(usage) if usage.use_stderr() => usage.exit(),
        // Left to itself, clap takes a failed write of the help for success.
        Err(help) => help.print().context(report::WRITE_FAILED).map(|()| Exit::Success),
    };
    ExitCode::from(exit.unwrap_or_else(|error| report::give_up(&error)) as u8)
}

fn execute(command: Command) -> anyhow::Result<Exit> {
    Ok(match command {
        Command::Solve(options) => run::solve(&options),
        Command::Check { only, common } => {
            run::answer(only.map_or(Task::Check, |only| Task::Filter { only }), Algorithm::Wide, &common)
        }
        Command::Count { limit, common } => run::answer(Task::Count { limit }, Algorithm::Wide, &common),
        Command::Trace(common) => run::trace(&common),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sudoku", &mut script);
            report::print(&script)?;
            Exit::Success
        }
    })
}
