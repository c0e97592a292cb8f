//! A player who has only the words: each step is acted on, and each link of a chain is first checked
//! on their own grid.

use super::*;

/// A cell, a digit, and whether the cell holds it.
type Claim = (Cell, u8, bool);

/// The candidates that are left. A filled cell keeps its digit.
struct Player(Vec<(Cell, u8)>);

#[test]
fn a_player_follows_every_puzzle_to_its_end_by_the_words_alone() {
    let mut links = 0;
    for (puzzle, solution) in solved_puzzles() {
        let mut player = Player::new(&puzzle);
        for lines in explain(&puzzle, &solution).map(|deduction| deduction.lines()) {
            player.take(&lines);
            links += lines.len() - 1;
        }
        assert!(player.0.into_iter().eq(Cell::all().zip(solution.0)));
    }
    assert!(links > 1000);
}

/// A hint leaves out removals, so its words must not lean on them.
#[test]
fn a_player_follows_hint_after_hint_by_the_words_alone() {
    for (puzzle, solution) in solved_puzzles().step_by(2) {
        let (mut player, mut position) = (Player::new(&puzzle), Position::new(&puzzle));
        while !position.grid().is_complete() {
            for deduction in hint(position.clone(), &solution) {
                player.take(&deduction.lines());
                deduction.step.apply(&mut position);
            }
        }
        assert!(player.0.into_iter().eq(Cell::all().zip(solution.0)));
    }
}

impl Player {
    fn new(puzzle: &Grid) -> Self {
        let mut player = Self(Cell::all().flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).collect());
        let givens = Cell::all().zip(puzzle.0).filter(|&(_, digit)| digit != 0);
        givens.for_each(|(cell, digit)| player.learn((cell, digit, true)));
        player
    }

    /// Does what the first line says, once the lines under it have proved it.
    fn take(&mut self, lines: &[String]) {
        let action = action(lines[0].split([':', '(']).next().unwrap());
        if lines.len() > 1 {
            let proved = self.follow(&lines[1..]);
            assert!(action.iter().all(|claim| proved.contains(claim)), "{lines:#?}");
        }
        action.into_iter().for_each(|claim| self.learn(claim));
    }

    fn learn(&mut self, claim @ (cell, digit, is_true): Claim) {
        self.0.retain(|&(other, its)| match is_true {
            true => !excludes(claim, (other, its, false)),
            false => (other, its) != (cell, digit),
        });
    }

    /// What the lines of an argument prove.
    fn follow(&self, lines: &[String]) -> Vec<Claim> {
        // What is known in each case, starting with its supposition.
        let (mut cases, mut options, mut proved) = (Vec::<Vec<Claim>>::new(), Vec::new(), Vec::new());
        for line in lines.iter().map(|line| line.trim()).take_while(|line| !line.starts_with('(')) {
            let known = cases.last().cloned().unwrap_or_default();
            if let Some(supposed) = line.strip_prefix("suppose ") {
                cases.push(claims(supposed));
            } else if line.starts_with("if ") {
                let (premises, outcome) = self.link(line);
                if cases.is_empty() {
                    cases.push(premises);
                } else {
                    assert!(premises.iter().all(|premise| known.contains(premise)), "{line}");
                }
                cases.last_mut().unwrap().push(outcome);
            } else if let Some((either, ruled_out)) = line.split_once(", and either way ") {
                let (one, other) = either.split_once(" or ").unwrap();
                let [one, other] = [format!("{one} {other}"), other.into()]
                    .map(|text| (cells(&text)[0], digits(&text)[0], true));
                let is_loop = known.first() == known.last();
                assert!(known[0] == opposite(one) || is_loop && known.contains(&opposite(one)), "{line}");
                assert!(known.contains(&other), "{line}");
                assert!(
                    claims(ruled_out).iter().all(|&claim| excludes(one, claim) && excludes(other, claim))
                );
                proved.extend(claims(ruled_out));
            } else if line.starts_with("but ") || line.ends_with(" after all") {
                let said: Vec<Claim> =
                    claims(line).into_iter().map(|(cell, digit, _)| (cell, digit, true)).collect();
                assert!(said.iter().all(|claim| known.contains(claim)), "{line}");
                assert!(if let [one, other] = said[..] {
                    excludes(one, other)
                } else {
                    said == [opposite(known[0])]
                });
                proved.push(opposite(known[0]));
            } else if line.starts_with("so in each case") {
                let supposed: Vec<Claim> = cases.iter().map(|case| case[0]).collect();
                assert!(supposed == options || supposed == [supposed[0], opposite(supposed[0])], "{line}");
                proved.extend(known.iter().filter(|claim| cases.iter().all(|case| case.contains(claim))));
            } else if line.contains(" or ") && !line.starts_with("so ") {
                options = claims(line);
                assert_eq!(self.choice(options[0], line), options, "{line}");
            }
        }
        proved
    }

    /// The premises and the outcome of `if ..., then ...: ...`, once its reason is found true.
    fn link(&self, line: &str) -> (Vec<Claim>, Claim) {
        let (premise, rest) = line.split_once(", then ").unwrap();
        let ((outcome, reason), premises) = (rest.split_once(": ").unwrap(), claims(premise));
        let cell = *cells(outcome).first().unwrap_or(&premises[0].0);
        let outcome = (cell, *digits(outcome).first().unwrap_or(&premises[0].1), !outcome.contains(" not"));
        let (choice, said) = (self.choice(outcome, reason), [&premises[..], &[outcome]].concat());
        assert!(said.iter().all(|&(cell, digit, _)| choice.contains(&(cell, digit, true))), "{line}");
        assert!(premises.iter().all(|premise| premise.2 != outcome.2), "{line}");
        assert!(
            if outcome.2 { said.len() == choice.len() } else { excludes(premises[0], outcome) },
            "{line}"
        );
        (premises, outcome)
    }

    /// The places of the claim's digit in the unit that the text names, or else the digits of its cell.
    fn choice(&self, (cell, digit, _): Claim, text: &str) -> Vec<Claim> {
        let unit = Unit::all().find(|unit| text.contains(&unit.to_string()));
        let is_in = |&&(other, its): &&(Cell, u8)| {
            unit.map_or(other == cell, |unit| its == digit && other.units().contains(&unit))
        };
        self.0.iter().filter(is_in).map(|&(cell, digit)| (cell, digit, true)).collect()
    }
}

/// Of `r1c1 = 5` or `remove 1 and 2 from r1c1, and 3 from r1c2`.
fn action(text: &str) -> Vec<Claim> {
    let is_placing = text.contains('=');
    text.split(", and ").flat_map(claims).map(|(cell, digit, _)| (cell, digit, is_placing)).collect()
}

/// Each digit of a phrase in each of its cells.
fn claims(text: &str) -> Vec<Claim> {
    let in_cell = |cell| digits(text).into_iter().map(move |digit| (cell, digit, !text.contains(" not ")));
    cells(text).into_iter().flat_map(in_cell).collect()
}

fn cells(text: &str) -> Vec<Cell> {
    text.split([' ', ','])
        .filter_map(|word| match *word.as_bytes() {
            [b'r', row, b'c', column] => Some(Cell(usize::from(9 * (row - b'1') + (column - b'1')))),
            _ => None,
        })
        .collect()
}

/// The numbers that are not those of units.
fn digits(text: &str) -> Vec<u8> {
    let words: Vec<&str> = text.split([' ', ',']).collect();
    words
        .windows(2)
        .filter(|pair| !["row", "column", "box"].contains(&pair[0]))
        .filter_map(|pair| pair[1].parse().ok())
        .chain(words[0].parse())
        .collect()
}

fn opposite((cell, digit, is_true): Claim) -> Claim {
    (cell, digit, !is_true)
}

/// Whether the two candidates cannot both be true.
fn excludes((cell, digit, _): Claim, (other, its, _): Claim) -> bool {
    let are_peers = cell != other && cell.units().iter().any(|unit| other.units().contains(unit));
    if digit == its { are_peers } else { cell == other }
}
