//! A game in progress, and what the coach answers to each line.

use crate::grid::{Cell, Grid, Posed};
use crate::logic::{self, Candidate, Deduction, Digit, Ladder, Position, StepOrder, Technique};
use crate::output::prose::nudge;
use crate::output::{Detail, Marked, Prose, candidates};

pub const COMMANDS: &str = "  Enter    the next nudge: where, then how, then the step; once more plays it
  r2c5=1   place 1 in row 2, column 5
  r2c5-3   strike the candidate 3 from that cell
  marks    show or hide the candidates
  undo     take back the last move
  help     show this list
  quit     leave, and print the position
";

const ONE_LINE_HELP: &str = "Type r2c5=1, r2c5-3, marks, undo, help or quit, or press Enter for a nudge.";

/// The lines that a screen of 24 has left for words, beside a grid with its key and the prompt.
const LINES_FOR_WORDS: usize = 7;

pub struct Game {
    position: Position,
    /// The position before each move.
    history: Vec<Position>,
    solution: Grid,
    /// How often Enter was pressed since the last move.
    nudges: u8,
    /// Until the player chooses, candidates are shown if any are struck.
    wants_marks: Option<bool>,
    has_colour: bool,
}

impl Game {
    pub fn new(position: Position, solution: Grid, has_colour: bool) -> Self {
        Self { position, history: Vec::new(), solution, nudges: 0, wants_marks: None, has_colour }
    }

    pub fn is_solved(&self) -> bool {
        self.position.grid().is_complete()
    }

    pub fn greeting(&self) -> String {
        self.screen(ONE_LINE_HELP)
    }

    /// The position, in a form that reads back.
    pub fn saved(&self) -> String {
        if self.has_struck() {
            format!("{}\n", candidates::framed(&self.position.pencil_marks()))
        } else {
            format!("{}\n", Posed::Givens(self.position.grid()))
        }
    }

    /// The answer to a line, unless the player leaves.
    pub fn answer(&mut self, line: &str) -> Option<String> {
        let command = line.to_lowercase().replace(char::is_whitespace, "");
        let answer = match command.as_str() {
            "" => self.nudge(),
            "marks" => {
                self.wants_marks = Some(!self.shows_marks());
                self.screen("")
            }
            "undo" => self.undo(),
            "help" | "?" => COMMANDS.to_owned(),
            // The last line of a pasted frame.
            rule if rule.contains("---") || rule.contains("───") => String::new(),
            "quit" | "q" | "exit" => return None,
            _ => self.try_move(&command).unwrap_or_else(|| ONE_LINE_HELP.to_owned()),
        };
        Some(format!("{}\n", answer.trim_end()))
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

    fn nudge(&mut self) -> String {
        let ladder = Ladder::from(self.position.clone()).in_order(StepOrder::PLAYER);
        let next = logic::hint(ladder, &self.solution).swap_remove(0);
        self.nudges += 1;
        match self.nudges {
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
        self.nudges = 0;
        &mut self.position
    }

    fn undo(&mut self) -> String {
        let Some(earlier) = self.history.pop() else { return "There is no move to take back.".to_owned() };
        self.position = earlier;
        self.nudges = 0;
        self.screen("The last move is taken back.")
    }

    /// What comes of `r2c5=1` or `r2c5-3`. Any other command is no move.
    fn try_move(&mut self, command: &str) -> Option<String> {
        let (cell, digit) = command.split_once(['=', '-'])?;
        let cell: Cell = cell.parse().ok()?;
        let digit = digit.parse().ok().filter(|digit| (1..=9).contains(digit))?;
        let candidate = Candidate { cell, digit: Digit::of(digit) };
        let grid = *self.position.grid();
        let is_true = self.solution.0[cell.0] == digit;
        Some(match (command.contains('='), is_true) {
            _ if grid.0[cell.0] != 0 => format!("{cell} already holds {}.", grid.0[cell.0]),
            (true, true) => {
                self.start_move().place(candidate);
                self.screen(&format!("Right: {candidate}"))
            }
            (true, false) => match grid.unit_with(digit, cell) {
                Some(unit) => format!("Mistake: {cell} is not {digit}, since {unit} already has one."),
                None => format!("Mistake: {cell} is not {digit}."),
            },
            (false, true) => format!("Mistake: {cell} must keep its {digit}."),
            (false, false) if self.position.digits(cell).contains(candidate.digit) => {
                self.start_move().remove(&candidate.into());
                self.screen(&format!("Right: {digit} is struck from {cell}"))
            }
            (false, false) => format!("{cell} has no candidate {digit}."),
        })
    }
}
