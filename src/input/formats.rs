//! The start of a file decides its format, after any titles. No format hands over to another.

use super::fault::Notice;
use super::fields::Field;
use super::reader::Reader;
use super::record::{InputFormat, Original};
use super::text::TextReader;
use super::text::passages::named_grids_in;
use super::{json, table};

/// Reads the whole file. Returns whether the run goes on.
pub fn read(mut reader: Reader) -> bool {
    let outcome = match reader.records.options.format {
        InputFormat::Lines => read_lines(&mut reader),
        InputFormat::Json => json::read(&mut reader),
        InputFormat::Auto | InputFormat::Csv | InputFormat::Text => read_as_it_starts(&mut reader),
    };
    let Reader { stream, records } = reader;
    let notice = stream.failure.or(outcome.err());
    let goes_on = !notice.as_ref().is_some_and(Notice::ends_run);
    if matches!(notice, Some(Notice::WhichAttempt(_))) {
        // Their verdicts may be those of the answer key.
        records.batches.borrow_mut().discard();
    }
    match notice {
        Some(notice @ (Notice::Unreadable(_) | Notice::NoPuzzle)) => records.notice(0, notice),
        Some(notice) if !goes_on => records.notice(records.line, notice),
        Some(notice) => records.notice(stream.line, notice),
        None if records.has_records => {}
        None => records.notice(0, Notice::Empty),
    }
    goes_on
}

fn read_as_it_starts(reader: &mut Reader) -> Result<(), Notice> {
    let format = reader.records.options.format;
    let mut text = TextReader::new(reader.records.options);
    while format != InputFormat::Text && text.has_only_titles(reader) && reader.start_line()? {
        if format == InputFormat::Auto && json::starts(reader, text.has_titles()) {
            return json::read(reader);
        } else if let Some(table) = table::starts(reader) {
            return table.read(reader);
        }
        text.read_line(reader)?;
    }
    text.read(reader)
}

/// With `--from lines`, a line is a record whatever it holds.
fn read_lines(reader: &mut Reader) -> Result<(), Notice> {
    while reader.start_line()?
        && let Some(line) = reader.stream.line_at(0)
    {
        let Reader { stream, records } = reader;
        let columns = &records.options.columns;
        let bytes = &stream.unread()[..line.next];
        let value = json::readable(bytes);
        let (fields, original): (_, fn(_) -> _) = match json::fields_of_line(&value, columns) {
            Some(fields) => (fields, Original::object),
            None => (Field::of_grids(named_grids_in(&stream.text(0..line.end), columns)), Original::line),
        };
        let original = records.options.keeps_text.then(|| original(bytes.to_vec()));
        records.add_alone(stream.line, &fields, original)?;
        stream.take_lines(line.next, 1);
    }
    Ok(())
}
