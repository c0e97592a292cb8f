//! The three standard streams, made to lose nothing in silence.

use std::fs::Metadata;
use std::io::{self, ErrorKind, Write};
use std::thread;
use std::time::Duration;

use anstream::AutoStream;
use clap::ColorChoice;

#[cfg(unix)]
use crate::input::as_file;

/// Writes all of a text, and waits even if another program has left the stream in non-blocking mode.
fn write_all(mut stream: impl Write, mut text: &[u8]) -> io::Result<()> {
    while !text.is_empty() {
        match stream.write(text) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(written) => text = &text[written..],
            Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(Duration::from_millis(1)),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Writes to stdout, with no buffer.
#[cfg(unix)]
pub fn print(text: &[u8]) -> io::Result<()> {
    write_all(as_file(io::stdout())?, text)
}

/// Writes to stdout, and has a console act on colour codes.
#[cfg(windows)]
pub fn print(text: &[u8]) -> io::Result<()> {
    let mut stdout = AutoStream::always(io::stdout().lock());
    stdout.write_all(text).and_then(|()| stdout.flush())
}

/// Writes to stderr. If that fails there is nobody left to tell.
pub fn tell(text: &str) {
    let _ = write_all(io::stderr(), text.as_bytes());
}

/// Warns of something that concerns the run as a whole.
pub fn warn(warning: &str) {
    tell(&format!("sudoku: warning: {warning}\n"));
}

pub fn has_colour(choice: ColorChoice) -> bool {
    match choice {
        ColorChoice::Auto => AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        ColorChoice::Always => true,
        ColorChoice::Never => false,
    }
}

/// Whether stdout goes into this regular file.
#[cfg(unix)]
pub fn is_output(file: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    let stdout = as_file(io::stdout()).and_then(|stdout| stdout.metadata());
    file.is_file() && stdout.is_ok_and(|stdout| (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()))
}

/// Stable Rust cannot tell the identity of a file on Windows.
#[cfg(windows)]
pub fn is_output(_: &Metadata) -> bool {
    false
}
