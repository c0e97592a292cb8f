//! What `hint`, `explain` and `coach` share: where the player of each record stands.

use crate::input::{Attempt, Batch};
use crate::output::{Page, Reply};
use crate::search::{Search, Status, verdict};
use crate::tools::repair::Diagnosis;
use crate::tools::standing::{Assessment, Standing};

/// For each puzzle in turn: its standing, or else why its attempt cannot be read.
pub fn of<'a>(
    batch: &'a Batch,
    search: &mut dyn Search,
) -> impl Iterator<Item = Result<Standing<'a>, String>> + use<'a> {
    let mut solutions = Vec::new();
    let counts = verdict::solve(search, batch, &mut solutions);
    batch.puzzles.iter().enumerate().map(move |(index, puzzle)| {
        let status = Status::of(puzzle, counts[index]);
        let puzzle_marks = batch.marks_of(index);
        let (played, played_marks) = match &batch.attempts[index] {
            Attempt::Damaged(fault) => return Err(format!("in the attempt, {fault}")),
            Attempt::Grid(attempt) if status == Status::Unique => (attempt.over(puzzle), None),
            Attempt::Marks(attempt, marks) if status == Status::Unique => {
                (attempt.over(puzzle), Some(&**marks))
            }
            _ => (*puzzle, None),
        };
        let assessment = match status {
            Status::Unique => Assessment::of_attempt(&played, played_marks, solutions[index]),
            _ => Assessment::Improper(Diagnosis::new(puzzle, puzzle_marks, status)),
        };
        Ok(Standing { puzzle, puzzle_marks, status, played, played_marks, assessment })
    })
}

/// Has `answer` reply to each standing, and fails the improper puzzles.
pub fn each(
    batch: &Batch,
    search: &mut dyn Search,
    page: &mut Page,
    malformed: impl Fn(&mut Reply),
    answer: impl Fn(&Standing, &mut Reply),
) {
    let mut standings = of(batch, search);
    page.reply_or(batch, malformed, |_, _, reply| {
        match standings.next().expect("each puzzle has a standing") {
            Err(cause) => reply.reject(cause),
            Ok(standing) => {
                answer(&standing, reply);
                reply.count(standing.status);
                match standing.status {
                    Status::Unique => {}
                    // The usual message would send the user here.
                    Status::Unsolvable => {
                        reply.fail_with(standing.status.word(), "the puzzle has no solution")
                    }
                    status => reply.fail_as_improper(status),
                }
            }
        }
    });
}
