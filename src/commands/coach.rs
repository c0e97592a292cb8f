//! `sudoku coach`.

mod game;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::mem;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use signal_hook::consts::SIGINT;

use crate::grid::{Grid, Posed};
use crate::input::{self, Batch, Content, Input, Keyboard, ReadOptions, SecondGrid, Waiting};
use crate::lanes::InstructionSet;
use crate::logic::Position;
use crate::output::{Detail, Exit, Prose, report, stdio};
use crate::platform;
use crate::run::{ASK_FOR_PUZZLE, Colour, standings};
use crate::search::{Wide, verdict};
use crate::tools::standing::{Assessment, Standing};
use game::{COMMANDS, Game};

const HELP: &str = "\
A move that is a mistake is pointed out, and not made. If the puzzle has no
solution or several, you are offered its likely typos, one at a time.

`save` writes the puzzle and your attempt at it, and overwrites no file but an
earlier save of the same puzzle.

On leaving, even by Ctrl-C, the position is printed so that any command reads it
back: as 81 cells, or as pencil marks if some were struck. If that output is
redirected, the dialogue stays on screen.

Examples:
  sudoku coach puzzle.txt
  sudoku coach \"$(sudoku generate --difficulty hard)\"
  > save game.txt           Typed during the game
  sudoku coach game.txt     Go on with that game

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

    /// Take the puzzle from this field: a name, a column's number from 1, or a path such as `doc.quiz`
    #[arg(long, value_name = "FIELD")]
    puzzle_column: Option<String>,

    #[command(flatten)]
    colour: Colour,
}

impl Coach {
    pub fn run(&self) -> Result<Exit> {
        let keyboard = Keyboard::new(Waiting::buffered(platform::stdin()?));
        let batch = match &self.file {
            Some(file) if file != "-" => Some(self.first_batch(file.clone())?),
            _ => self.pasted(&keyboard)?,
        };
        let Some(batch) = batch else { return Ok(Exit::Success) };
        let mut search = InstructionSet::Portable.build::<Wide>();
        let standing = standings::of(&batch, &mut *search).next().context("there is no puzzle")?;
        let standing = standing.map_err(|cause| anyhow!("{}: malformed: {cause}", batch.file))?;
        let has_colour = self.colour.is_on();
        let game = if let Assessment::Sound { solution } = standing.assessment {
            Game::new(standing.posed(), standing.position(), solution, has_colour)
        } else {
            show(&Prose::for_stdout(true).assessment(&standing, Detail::All))?;
            let Some(mended) = offer_typos(&standing, &keyboard)? else { return Ok(Exit::Failure) };
            let mut solutions = Vec::new();
            verdict::solve(&mut *search, &[mended], &mut solutions);
            Game::new(Posed::Givens(&mended), Position::new(&mended), solutions[0], has_colour)
        };
        play(game, keyboard).map(|()| Exit::Success)
    }

    /// Takes lines until they hold a puzzle, and no more, since the moves follow. A person may leave first.
    fn pasted(&self, keyboard: &Keyboard) -> Result<Option<Batch>> {
        show(&format!("{ASK_FOR_PUZZLE}\n"))?;
        let is_typed = io::stdin().is_terminal();
        let mut text = String::new();
        let mut error = anyhow!("there is no whole puzzle in the input");
        while let Some(more) = if is_typed { keyboard.text() } else { keyboard.line() } {
            text += &format!("{more}\n");
            if input::is_meant_as_puzzle(text.as_bytes()) {
                match self.first_batch(text.clone().into()) {
                    Ok(batch) => return Ok(Some(batch)),
                    Err(cause) => error = cause,
                }
                if is_typed {
                    show(&format!("{error}\nType the puzzle again, or `quit`.\n"))?;
                    text.clear();
                }
            }
        }
        if is_typed { Ok(None) } else { Err(error) }
    }

    /// The batch that holds the first puzzle, unless something before that cannot be read.
    fn first_batch(&self, argument: OsString) -> Result<Batch> {
        let mut options = ReadOptions { second_grid: SecondGrid::Played, ..ReadOptions::default() };
        options.columns.puzzle = self.puzzle_column.clone();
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
}

/// The mended puzzle that a player at a terminal accepts.
fn offer_typos(standing: &Standing, keyboard: &Keyboard) -> Result<Option<Grid>> {
    let Assessment::Improper(diagnosis) = &standing.assessment else { return Ok(None) };
    if standing.puzzle_marks.is_some() || !io::stdin().is_terminal() {
        return Ok(None);
    }
    for typo in diagnosis.typos(standing.puzzle) {
        show(&format!("{typo}; mend it? (y, n or quit) "))?;
        let Some(answer) = keyboard.line() else { break };
        if answer.trim().starts_with(['y', 'Y']) {
            return Ok(Some(typo.mended));
        }
    }
    Ok(None)
}

fn play(mut game: Game, keyboard: Keyboard) -> Result<()> {
    // Ctrl-C ends the input, and so loses no work.
    signal_hook::flag::register(SIGINT, keyboard.is_interrupted.clone())?;
    show(&game.greeting())?;
    while !game.is_solved() {
        show("> ")?;
        let Some(line) = keyboard.line() else {
            show("\n")?;
            break;
        };
        show(&game.answer(&line))?;
    }
    report::print(game.written().as_bytes())
}

/// A person who types must see the dialogue, even if stdout goes to a file.
fn show(text: &str) -> Result<()> {
    if io::stdin().is_terminal() && !io::stdout().is_terminal() {
        stdio::tell(text);
        return Ok(());
    }
    report::print(text.as_bytes())
}
