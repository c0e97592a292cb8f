//! Lets the workers parse their batches all at once, and then number their records in turn.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};

use super::block::{self, Block};
use super::csv::Table;
use super::pose::Poser;
use super::record::{Batch, Needs};
use super::sequence::Sequence;

pub struct Relay {
    pub needs: Arc<Needs>,
    /// The columns of the last table so far.
    table: Option<Arc<Table>>,
    /// Where the last batch will leave the sequence.
    last: Receiver<Sequence>,
}

/// What a batch needs from those before it, and owes to the next.
pub struct Turn {
    needs: Arc<Needs>,
    table: Option<Arc<Table>>,
    before: Receiver<Sequence>,
    after: SyncSender<Sequence>,
}

impl Relay {
    pub fn new(needs: Needs) -> Self {
        let (first, last) = mpsc::sync_channel(1);
        first.send(Sequence::default()).expect("the receiver is at hand");
        Self { needs: needs.into(), table: None, last }
    }

    /// Gives a batch the next turn.
    pub fn enlist(&mut self, batch: &mut Batch) {
        let (after, last) = mpsc::sync_channel(1);
        let before = std::mem::replace(&mut self.last, last);
        batch.turn = Some(Turn { needs: self.needs.clone(), table: self.table.clone(), before, after });
        for block in &batch.blocks {
            if let Block::Table(table) = block {
                self.table = Some(table.clone());
            }
        }
    }
}

impl Batch {
    /// Turns its blocks into records, unless that is done.
    pub(super) fn parse(&mut self) {
        let Some(Turn { needs, table, before, after }) = self.turn.take() else { return };
        let mut poser = Poser::new(&needs, Vec::with_capacity(self.blocks.len()));
        block::parse(self.blocks.drain(..), table, &mut poser);
        self.attempt_fields = poser.attempt_fields;
        self.skipped_lines += poser.skipped;
        let mut sequence = before.recv().expect("an earlier batch has failed");
        sequence.complete(self, poser.entries.into_iter(), &needs);
        // The last batch has nobody to hand on to.
        let _ = after.send(sequence);
    }
}
