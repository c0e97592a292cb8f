//! The three standard streams, made to lose nothing in silence.

#[cfg(unix)]
mod signals;

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::thread;
use std::time::Duration;

use anstream::AutoStream;
use clap::ColorChoice;

/// A stream that waits, even if another program has left it in non-blocking mode.
pub struct Blocking<S>(pub S);

impl<S> Blocking<S> {
    fn retry<T>(&mut self, mut call: impl FnMut(&mut S) -> io::Result<T>) -> io::Result<T> {
        let mut delay = Duration::from_micros(50);
        loop {
            match call(&mut self.0) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(delay),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
            delay = Duration::from_millis(10).min(2 * delay);
        }
    }
}

impl<S: Read> Read for Blocking<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(|stream| stream.read(buffer))
    }
}

impl<S: Write> Write for Blocking<S> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.retry(|stream| stream.write(text))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(S::flush)
    }
}

/// Stdin at a terminal, where a read that ends in no line end is ended by Ctrl-D. One is enough.
#[derive(Default)]
pub struct Typed {
    is_ended: bool,
}

impl Read for Typed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.is_ended { 0 } else { Blocking(io::stdin()).read(buffer)? };
        self.is_ended = count < buffer.len() && !matches!(buffer[..count], [.., b'\n' | b'\r']);
        Ok(count)
    }
}

/// A standard stream as a file. Unlike the stream, it fails if it is open only the other way.
#[cfg(unix)]
pub fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Does the work before Ctrl-C or `kill` may end the program. One thread at a time may call this.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let _held = signals::Hold::new();
    work()
}

/// Writes to stdout, with no buffer.
#[cfg(unix)]
pub fn print(text: &[u8]) -> io::Result<()> {
    let stdout = as_file(io::stdout())?;
    // A pipe may wait for its reader without end, and Ctrl-C must still get through.
    let _held = stdout.metadata()?.is_file().then(signals::Hold::new);
    Blocking(stdout).write_all(text)
}

/// Writes to stdout, and has a console act on colour codes.
#[cfg(windows)]
pub fn print(text: &[u8]) -> io::Result<()> {
    let mut stdout = AutoStream::always(io::stdout().lock());
    stdout.write_all(text).and_then(|()| stdout.flush())
}

/// Writes to stderr. If that fails there is nobody left to tell.
pub fn tell(text: &str) {
    let _ = Blocking(io::stderr()).write_all(text.as_bytes());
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
