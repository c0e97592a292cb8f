//! A command-line Sudoku solver. Data flows one way: `input`, one of the `commands`, `output`.

mod boards;
mod commands;
mod grid;
mod input;
mod lanes;
mod logic;
mod output;
mod platform;
mod run;
mod search;
mod solver;
mod tools;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{Args, ColorChoice, CommandFactory, Parser};
use clap_complete::Shell;

use crate::output::{Exit, report, stdio};

fn main() -> ExitCode {
    let exit = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(usage) => show_usage(usage),
    };
    ExitCode::from(exit.unwrap_or_else(|error| report::give_up(&error)) as u8)
}

macro_rules! commands {
    ($($(#[$about:meta])* $name:ident($options:ty),)*) => {
        // Building the options of every command would take longer than solving a puzzle.
        #[derive(clap::Subcommand)]
        #[command(defer = true)]
        enum Subcommand {
            $($(#[$about])* $name($options),)*
        }

        impl Subcommand {
            fn run(&self) -> Result<Exit> {
                match self {
                    $(Self::$name(command) => command.run(),)*
                }
            }
        }
    };
}

commands! {
    /// Print the solution of each puzzle, and prove it the only one
    Solve(commands::solve::Solve),
    /// Print the status of each puzzle: unique, multiple, unsolvable, conflict or malformed
    Check(commands::check::Check),
    /// Print the number of solutions of each puzzle
    Count(commands::count::Count),
    /// Judge each attempt: correct, incomplete, wrong, missing or malformed
    Verify(commands::verify::Verify),
    /// Print how hard each puzzle is for a person, as in `2.6 hard`
    Rate(commands::rate::Rate),
    /// Print facts about each puzzle: its status, solution, clues, symmetry, rating and more
    Info(commands::info::Info),
    /// Print the next digit of each puzzle and the reason for it, or find its typo
    Hint(commands::hint::Hint),
    /// Print every step that a person would take to the solution, or find the typo in a puzzle
    Explain(commands::explain::Explain),
    /// Solve a puzzle at the terminal, with a nudge whenever you want one
    Coach(commands::coach::Coach),
    /// Print new puzzles, each with exactly one solution
    Generate(commands::generate::Generate),
    /// Remove givens from each puzzle until none can go
    Minimize(commands::minimize::Minimize),
    /// Print the unique puzzles that differ from each by a few givens
    Neighbors(commands::neighbors::Neighbors),
    /// Print each puzzle unsolved, as a line, a grid, pencil marks, an array, a page or a picture
    Show(commands::show::Show),
    /// Write a book of the puzzles and their solutions, as HTML to print
    Book(commands::book::Book),
    /// Print the form of each puzzle that all its disguised copies share
    Canonical(commands::canonical::Canonical),
    /// Print each record unless an earlier one has the same puzzle, in any disguise
    Dedupe(commands::dedupe::Dedupe),
    /// Divide the records among files, with all copies of a puzzle in the same file
    Split(commands::split::Split),
    /// Print disguised copies of each puzzle, and of its solution
    Shuffle(commands::shuffle::Shuffle),
    /// Print every step of the textbook algorithm
    Trace(commands::trace::Trace),
    /// Print a completion script for a shell
    Completions(Completions),
}

const OVERVIEW: &str = "\
Examples:
  sudoku solve puzzle.txt                 Solve a file of lines or grids
  sudoku solve                            Paste a puzzle into the terminal
  sudoku solve < list.txt > answers.txt   One line of output for each puzzle
  sudoku check --only unique list.txt     Keep the proper puzzles
  sudoku hint puzzle.txt                  Get the next step, not the whole grid
  sudoku verify answers.csv               Judge the attempts beside the puzzles
  sudoku rate --append list.csv           Add a column with the difficulty
  sudoku generate --difficulty hard       Make a new puzzle
  sudoku book list.txt > book.html        Make a book to print

Exit codes:
  0  Success
  1  A puzzle failed; each command's --help says when
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// Solve, check, rate, explain and generate 9x9 Sudoku puzzles
#[derive(Parser)]
#[command(version, after_help = OVERVIEW, max_term_width = 80)]
struct Cli {
    #[command(subcommand)]
    command: Subcommand,
}

#[derive(Args)]
struct Completions {
    /// The shell, in any letter case
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    fn run(&self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sudoku", &mut script);
        report::print(&script).map(|()| Exit::Success)
    }
}

/// Prints the help, the version, or what is wrong with the arguments.
fn show_usage(mut usage: clap::Error) -> Result<Exit> {
    if usage.use_stderr() {
        suggest_solve(&mut usage);
        usage.exit();
    }
    // Left to itself, clap takes a failed write for success.
    let help = usage.render();
    let text = if stdio::has_colour(ColorChoice::Auto) { help.ansi().to_string() } else { help.to_string() };
    report::print(text.as_bytes()).map(|()| Exit::Success)
}

/// Whoever starts with a puzzle or a file in place of a command wants it solved.
fn suggest_solve(usage: &mut clap::Error) {
    let Some(first) = std::env::args_os().nth(1) else { return };
    let text = first.to_string_lossy();
    let is_file = text.contains(['.', '/', '\\']) || Path::new(&first).is_file();
    let is_input = input::is_meant_as_puzzle(text.as_bytes()) || is_file && !text.starts_with('-');
    if is_input && Cli::command().find_subcommand(&first).is_none() {
        let dashes = if text.starts_with('-') { "-- " } else { "" };
        let tip = format!("to solve it, run 'sudoku solve {dashes}{}'", text.escape_debug());
        usage.remove(ContextKind::SuggestedSubcommand);
        usage.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}
