//! The three standard streams, made to lose nothing in silence.

use std::io::{self, ErrorKind, Write};
use std::thread;
use std::time::Duration;

use anstream::AutoStream;
use clap::ColorChoice;

use crate::platform;
pub use crate::platform::is_output;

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
    stream.flush()
}

/// Writes to stdout, with no buffer.
pub fn print(text: &[u8]) -> io::Result<()> {
    write_all(platform::stdout()?, text)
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
