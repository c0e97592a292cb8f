//! All that differs between Unix and Windows: how the standard streams are reached.

use std::fs::Metadata;
use std::io::{self, IsTerminal, Read, Write};
#[cfg(unix)]
use std::{fs::File, os::fd::AsFd, os::unix::fs::MetadataExt};

pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

pub fn stdin() -> io::Result<impl Read + IsTerminal> {
    #[cfg(unix)]
    return as_file(io::stdin());
    // Only the stream decodes what a console sends.
    #[cfg(windows)]
    return Ok(io::stdin());
}

pub fn stdout() -> io::Result<impl Write> {
    #[cfg(unix)]
    return as_file(io::stdout());
    // This has a console act on colour codes.
    #[cfg(windows)]
    return Ok(anstream::AutoStream::always(io::stdout().lock()));
}

pub fn stdin_metadata() -> Option<Metadata> {
    #[cfg(unix)]
    return as_file(io::stdin()).ok()?.metadata().ok();
    // Metadata cannot tell a pipe from a file, so stdin is always read as a pipe.
    #[cfg(windows)]
    return None;
}

/// Whether stdout goes into this regular file.
#[cfg(unix)]
pub fn is_output(file: &Metadata) -> bool {
    let stdout = as_file(io::stdout()).and_then(|stdout| stdout.metadata());
    file.is_file() && stdout.is_ok_and(|stdout| (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()))
}

/// Stable Rust cannot tell the identity of a file on Windows.
#[cfg(windows)]
pub fn is_output(_: &Metadata) -> bool {
    false
}

/// Unlike the stream, the file has no buffer, and fails if it is open only the other way.
#[cfg(unix)]
fn as_file(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}
