//! What the readers of all formats work on: the bytes of one file, and the records made of them.

use super::builder::RecordBuilder;
use super::fault::{Fault, Notice};
use super::record::Original;
use super::stream::{InputKind, Stream};

/// A stream with no puzzle in so many bytes may be endless.
const MOST_BYTES_WITHOUT_PUZZLE: u64 = 32 << 20;

pub struct Reader<'a> {
    pub stream: Stream<'a>,
    pub records: RecordBuilder<'a>,
}

impl Reader<'_> {
    /// Returns whether the file has another line.
    #[inline]
    pub fn start_line(&mut self) -> Result<bool, Notice> {
        if self.records.advance(self.stream.position) > MOST_BYTES_WITHOUT_PUZZLE
            && self.stream.kind != InputKind::File
        {
            return Err(Notice::LongWait);
        }
        if self.stream.start_line() {
            self.records.byte_order_mark();
        }
        Ok(self.stream.failure.is_none() && self.stream.byte(0).is_some())
    }

    /// Takes so many bytes as one malformed record.
    pub fn reject(&mut self, length: usize, fault: Fault) -> Result<(), Notice> {
        let bytes = &self.stream.unread()[..length];
        if bytes.contains(&0) {
            return Err(Notice::Binary);
        }
        let original = self.records.options.keeps_text.then(|| Original::line(bytes.to_vec()));
        self.records.reject(self.stream.line, fault, original);
        self.stream.take(length);
        Ok(())
    }
}
