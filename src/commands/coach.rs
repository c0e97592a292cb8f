//! `sudoku coach`.

mod game;

use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::{mem, thread};

use anyhow::{Context, Result, anyhow};
use clap::Args;

use crate::input::{self, Batch, Content, Input, ReadOptions, SecondGrid, Waiting};
use crate::lanes::InstructionSet;
use crate::output::{Detail, Exit, Prose, report, stdio};
use crate::run::{ASK_FOR_PUZZLE, Colour, standings};
use crate::search::Wide;
use crate::tools::standing::Assessment;
use game::{COMMANDS, Game};

const HELP: &str = "\
A move that is a mistake is pointed out, and not made. On leaving, the position
is printed so that any command reads it back: as 81 cells, or as pencil marks if
some were struck. If that output is redirected, the dialogue stays on screen.

Examples:
  sudoku coach puzzle.txt
  sudoku coach \"$(sudoku generate --difficulty hard)\" > saved.txt
  sudoku coach saved.txt

Exit codes:
  0  The puzzle is solved, or the player has left
  1  The puzzle has no solution or several, or its attempt has a mistake
  2  Malformed input, a file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = format!("Type a line at a time:\n{COMMANDS}\n{HELP}"))]
pub struct Coach {
    /// A file, whose first puzzle is played, or a puzzle itself; with none, you are asked to paste one
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<OsString>,

    #[command(flatten)]
    colour: Colour,
}

impl Coach {
    pub fn run(&self) -> Result<Exit> {
        let lines = typed_lines();
        let batch = match &self.file {
            Some(file) if file != "-" => first_batch(file.clone())?,
            _ => pasted(&lines)?,
        };
        let mut search = InstructionSet::Portable.build::<Wide>();
        let standing = standings::of(&batch, &mut *search).next().context("there is no puzzle")?;
        let standing = standing.map_err(|cause| anyhow!("{}: malformed: {cause}", batch.file))?;
        let Assessment::Sound { solution } = standing.assessment else {
            show(&Prose::for_stdout(true).assessment(&standing, Detail::All))?;
            return Ok(Exit::Failure);
        };
        let mut game = Game::new(standing.position(), solution, self.colour.is_on());
        show(&game.greeting())?;
        while !game.is_solved() {
            show("> ")?;
            let Some(answer) = lines.recv()?.and_then(|line| game.answer(&line)) else {
                show("\n")?;
                break;
            };
            show(&answer)?;
        }
        report::print(game.saved().as_bytes())?;
        Ok(Exit::Success)
    }
}

/// A person who types must see the dialogue, even if stdout goes to a file.
fn show(text: &str) -> Result<()> {
    if io::stdin().is_terminal() && !io::stdout().is_terminal() {
        stdio::tell(text);
        return Ok(());
    }
    report::print(text.as_bytes())
}

/// Each line of stdin, and `None` at its end or at Ctrl-C, which thus loses no work.
fn typed_lines() -> Receiver<Option<String>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGINT]) {
        let sender = sender.clone();
        thread::spawn(move || signals.forever().try_for_each(|_| sender.send(None)));
    }
    thread::spawn(move || {
        let stdin = input::as_file(io::stdin()).map(Waiting::buffered);
        for line in stdin.into_iter().flat_map(|stdin| stdin.split(b'\n')).map_while(Result::ok) {
            sender.send(Some(String::from_utf8_lossy(&line).into_owned()))?;
        }
        sender.send(None)
    });
    receiver
}

/// Takes lines until they hold a puzzle, and no more, since the moves follow.
fn pasted(lines: &Receiver<Option<String>>) -> Result<Batch> {
    show(&format!("{ASK_FOR_PUZZLE}\n"))?;
    let mut text = String::new();
    let mut outcome = Err(anyhow!("there is no whole puzzle in the input"));
    while let Some(line) = lines.recv()? {
        text += &format!("{line}\n");
        if input::is_meant_as_puzzle(text.as_bytes()) {
            outcome = first_batch(text.clone().into());
            // An empty line gives up on a grid that is mistyped.
            if outcome.is_ok() || line.trim().is_empty() && io::stdin().is_terminal() {
                break;
            }
        }
    }
    outcome
}

/// The batch that holds the first puzzle, unless something before that cannot be read.
fn first_batch(argument: OsString) -> Result<Batch> {
    let options = ReadOptions { second_grid: SecondGrid::Played, ..ReadOptions::default() };
    let mut first = Batch::default();
    let is_telling = |content: &Content| match content {
        Content::Puzzle | Content::Malformed(_) => true,
        Content::Notice(notice) => !notice.is_warning(),
        _ => false,
    };
    Input::new(&[argument], None, options)?.read(1, &mut |batch| {
        if !first.records.iter().any(|record| is_telling(&record.content)) {
            first = mem::take(batch);
        }
        4096
    });
    let record =
        first.records.iter().find(|record| is_telling(&record.content)).context("there is no puzzle")?;
    record.ensure_readable(&first.file)?;
    Ok(first)
}
