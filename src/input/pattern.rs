//! The file of `generate --pattern`: one grid in any layout, in which an `x` is a given and no blank.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::fault::printable;
use super::files::decode;
use super::framer::{Framer, Writer};
use super::record::{Batch, Content, Needs};
use super::relay::Relay;
use crate::grid::Grid;
use crate::output::stdio;

/// Far more bytes than a grid takes. The file may be endless.
const LONGEST: u64 = 1 << 20;

pub fn read_pattern(path: &Path) -> Result<Grid> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".into() } else { printable(path.as_os_str().as_encoded_bytes(), 200) };
    let file = if is_stdin { stdio::as_file(std::io::stdin()) } else { File::open(path) };
    let mut text = Vec::new();
    file.and_then(|file| decode(file).take(LONGEST).read_to_end(&mut text)).context(name.clone())?;
    text.iter_mut().filter(|byte| matches!(byte, b'x' | b'X')).for_each(|byte| *byte = b'1');

    let batch = parse(text);
    for record in &batch.records {
        match &record.content {
            Content::Malformed(fault) => bail!("{name}:{}: malformed: {fault}", record.line),
            Content::Notice(notice) if !notice.is_warning() => bail!("{name}: {notice}"),
            _ => {}
        }
    }
    ensure!(batch.marks.is_empty(), "{name}: a pattern cannot be pencil marks");
    let [grid] = batch.puzzles[..] else {
        bail!("{name}: a pattern is one grid, not {}", batch.puzzles.len())
    };
    Ok(grid)
}

fn parse(text: Vec<u8>) -> Batch {
    let (mut relay, mut batch) = (Relay::new(Needs::default()), Batch::default());
    let mut framer = Framer::new(Box::new(Cursor::new(text)), Writer::File, relay.needs.clone());
    while framer.fill(&mut batch, usize::MAX) {}
    relay.enlist(&mut batch);
    batch.parse();
    batch
}
