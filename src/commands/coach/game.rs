//! A game in progress, and what the coach answers to each line.

use std::path::Path;
use std::{fs, mem};

use anyhow::Result;

use crate::grid::{Cell, Grid, PencilMarks, Posed, counted};
use crate::logic::{self, Candidate, Cells, Deduction, Digit, Digits, Ladder, Marks, Position, StepOrder};
use crate::logic::{Technique, list};
use crate::output::partial::{PartialFile, ensure_free};
use crate::output::prose::nudge;
use crate::output::{Detail, Marked, Prose, candidates};

pub const COMMANDS: &str = "  Enter      the next nudge: where, then how, then the step; once more plays it
  hint       the next step at once
  r2c5=1     place 1 in row 2, column 5
  r2c5-37    strike the candidates 3 and 7 from that cell; r2c5<>37 does too
  singles    play singles until none is left
  marks      show or hide the candidates
  show 5     light up the 5s, and the cells where a 5 can go
  undo       take back the last move; redo makes it again
  save FILE  write the game, for `sudoku coach FILE` to go on with
  help       show this list
  quit       leave, and print the position
";

const ONE_LINE_HELP: &str = "Type r2c5=1, r2c5-3, marks, undo, help or quit, or press Enter for a nudge.";

/// The lines that a screen of 24 has left for words, beside a grid with its key and the prompt.
const LINES_FOR_WORDS: usize = 7;

pub struct Game {
    /// As it was posed, on one line.
    puzzle: String,
    position: Position,
    /// The position before each move.
    history: Vec<Position>,
    /// The position after each move that was taken back.
    undone: Vec<Position>,
    solution: Grid,
    /// How often Enter was pressed since the last move.
    nudges: u8,
    /// Until the player chooses, candidates are shown if any are struck.
    wants_marks: Option<bool>,
    has_colour: bool,
}

impl Game {
    pub fn new(puzzle: Posed, position: Position, solution: Grid, has_colour: bool) -> Self {
        let puzzle = puzzle.to_string();
        let (history, undone) = Default::default();
        Self { puzzle, position, history, undone, solution, nudges: 0, wants_marks: None, has_colour }
    }

    pub fn is_solved(&self) -> bool {
        self.position.grid().is_complete()
    }

    pub fn greeting(&self) -> String {
        self.screen(ONE_LINE_HELP)
    }

    /// The position, in a form that reads back.
    pub fn written(&self) -> String {
        if self.has_struck() {
            format!("{}\n", candidates::framed(&self.position.pencil_marks()))
        } else {
            format!("{}\n", Posed::Givens(self.position.grid()))
        }
    }

    pub fn answer(&mut self, line: &str) -> String {
        let command = line.to_lowercase().replace(char::is_whitespace, "");
        let (verb, path) = line.trim().split_once(' ').unwrap_or((&command, ""));
        let answer = match command.as_str() {
            "" => self.nudge(self.nudges + 1),
            "hint" => self.nudge(3),
            "singles" => self.play_singles(),
            "marks" => {
                self.wants_marks = Some(!self.shows_marks());
                self.screen("")
            }
            "undo" => self.undo(),
            "redo" => self.redo(),
            "help" | "?" => COMMANDS.to_owned(),
            "save" => "Name a file, as in: save game.txt".to_owned(),
            _ if verb.eq_ignore_ascii_case("save") => {
                let outcome = self.save(Path::new(path.trim()));
                Prose::for_stdout(true)
                    .line("", &outcome.unwrap_or_else(|error| format!("Not saved: {error:#}")))
            }
            // The last line of a pasted frame.
            rule if rule.contains("---") || rule.contains("───") => String::new(),
            _ => self.try_with_digits(&command).unwrap_or_else(|| ONE_LINE_HELP.to_owned()),
        };
        format!("{}\n", answer.trim_end())
    }

    /// Replaces no file but an earlier save of this puzzle.
    fn save(&self, path: &Path) -> Result<String> {
        let head = format!("# A game of `sudoku coach`\nPuzzle:\n{}\nAttempt:\n", self.puzzle);
        let is_earlier_save =
            path.is_file() && fs::read(path).is_ok_and(|text| text.starts_with(head.as_bytes()));
        if !is_earlier_save {
            ensure_free(path)?;
        }
        PartialFile::replace(path, (head + &self.attempt()).as_bytes())?;
        Ok(format!("Saved in {}", path.display()))
    }

    /// As [`Self::written`], but exact. A last candidate would read back as a filled cell, so it gets a
    /// second mark that a filled peer rules out.
    fn attempt(&self) -> String {
        if !self.has_struck() {
            return self.written();
        }
        let mut marks = self.position.pencil_marks();
        let [last_candidates, ..] = self.position.cells_by_count();
        for cell in last_candidates.iter() {
            let ruled_out = PencilMarks::ALL_DIGITS & !self.position.grid().valid_digits(cell);
            marks.0[cell.0] |= ruled_out & ruled_out.wrapping_neg();
        }
        candidates::framed(&marks) + "\n"
    }

    fn has_struck(&self) -> bool {
        self.position.marks() != Position::new(self.position.grid()).marks()
    }

    fn shows_marks(&self) -> bool {
        self.wants_marks.unwrap_or_else(|| self.has_struck())
    }

    /// The grid, with some words under it.
    fn screen(&self, words: &str) -> String {
        let grid = Marked::draw_position(&self.position, self.shows_marks(), self.has_colour);
        let end = if self.is_solved() { "Solved!\n" } else { "" };
        format!("\n{grid}{}{end}", Prose::for_stdout(true).line("", words))
    }

    /// What the `count`th Enter since the last move does.
    fn nudge(&mut self, count: u8) -> String {
        let ladder = Ladder::from(self.position.clone()).in_order(StepOrder::PLAYER);
        let next = logic::hint(ladder, &self.solution).swap_remove(0);
        self.nudges = count;
        match count {
            ..3 if next.step.technique == Technique::Reveal => {
                "logic runs out here; Enter leads to a digit".to_owned()
            }
            1 => nudge(&next, Detail::Where),
            2 => nudge(&next, Detail::How),
            3 => self.tell(&next),
            _ => {
                next.step.apply(self.start_move());
                self.screen(&format!("Played: {}", next.action()))
            }
        }
    }

    /// A chain is told a link a line if the grid then stays on the screen.
    fn tell(&self, deduction: &Deduction) -> String {
        let prose = Prose::for_stdout(true);
        let mut words = prose.step("", deduction);
        if words.lines().count() > LINES_FOR_WORDS {
            words = Prose { spells_out_chains: false, ..prose }.step("", deduction);
        }
        format!("\n{}{words}", Marked::of_step(deduction, self.shows_marks()).draw(self.has_colour))
    }

    /// The position to change, once it can be taken back.
    fn start_move(&mut self) -> &mut Position {
        self.history.push(self.position.clone());
        self.undone.clear();
        self.nudges = 0;
        &mut self.position
    }

    fn undo(&mut self) -> String {
        let Some(earlier) = self.history.pop() else { return "There is no move to take back.".to_owned() };
        self.undone.push(mem::replace(&mut self.position, earlier));
        self.nudges = 0;
        self.screen("The last move is taken back.")
    }

    fn redo(&mut self) -> String {
        let Some(later) = self.undone.pop() else { return "There is no move to make again.".to_owned() };
        self.history.push(mem::replace(&mut self.position, later));
        self.nudges = 0;
        self.screen("The move is made again.")
    }

    /// They are one move.
    fn play_singles(&mut self) -> String {
        let kinds = [Technique::HiddenSingle, Technique::NakedSingle];
        let mut position = self.position.clone();
        while let Some(single) = kinds.iter().find_map(|&kind| logic::steps_of(kind, &position).pop()) {
            single.step.apply(&mut position);
        }
        let count = position.grid().givens() - self.position.grid().givens();
        if count == 0 {
            return "No single is open.".to_owned();
        }
        *self.start_move() = position;
        self.screen(&format!("Played: {}", counted(count, "single")))
    }

    /// What comes of `show5`, `r2c5=1`, `r2c5-37` or `r2c5<>37`, if the command is one of these.
    fn try_with_digits(&mut self, command: &str) -> Option<String> {
        if let Some(digit) = command.strip_prefix("show") {
            let digit = digits_in(digit)?.sole()?;
            return Some(format!("\n{}", Marked::draw_digit(&self.position, digit, self.has_colour)));
        }
        let (cell, digits) = command.split_once(['=', '-']).or(command.split_once("<>"))?;
        let (cell, digits): (Cell, _) = (cell.parse().ok()?, digits_in(digits)?);
        Some(match self.position.grid().0[cell.0] {
            0 if command.contains('=') => self.place(Candidate { cell, digit: digits.sole()? }),
            0 => self.strike(cell, digits),
            held => format!("{cell} already holds {held}."),
        })
    }

    fn place(&mut self, candidate @ Candidate { cell, digit }: Candidate) -> String {
        if self.solution.0[cell.0] == digit.value() {
            self.start_move().place(candidate);
            return self.screen(&format!("Right: {candidate}"));
        }
        match self.position.grid().unit_with(digit.value(), cell) {
            Some(unit) => format!("Mistake: {cell} is not {digit}, since {unit} already has one."),
            None => format!("Mistake: {cell} is not {digit}."),
        }
    }

    fn strike(&mut self, cell: Cell, digits: Digits) -> String {
        let struck = digits & self.position.digits(cell);
        if struck.is_empty() {
            return format!("{cell} has no candidate {}.", list(digits.iter(), "or"));
        } else if struck.contains(Digit::of(self.solution.0[cell.0])) {
            return "That strike does not follow, and is not made.".to_owned();
        }
        self.start_move().remove(&Marks::of(struck, Cells::of(cell)));
        self.screen(&format!("Right: {} struck from {cell}", list(struck.iter(), "and")))
    }
}

/// One digit or more, each written once.
fn digits_in(text: &str) -> Option<Digits> {
    let digits = Digits::FULL.filter(|digit| text.contains(&digit.to_string()));
    (!text.is_empty() && digits.len() == text.len()).then_some(digits)
}
