//! A file that has another name until it is whole, so that no kill leaves a part of it under its own.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result, ensure};

/// If it is dropped unfinished, it is removed.
pub struct PartialFile {
    target: PathBuf,
    path: PathBuf,
    /// Until it is closed.
    file: Option<File>,
}

impl PartialFile {
    pub fn create(target: &Path) -> Result<Self> {
        ensure_free(target)?;
        Self::beside(target)
    }

    /// Puts a new file in the place of an old one, which stays whole if that fails.
    pub fn replace(target: &Path, bytes: &[u8]) -> Result<()> {
        let mut partial = Self::beside(target)?;
        partial.write(bytes)?;
        partial.file = None;
        fs::rename(&partial.path, target).with_context(|| format!("cannot rename {}", partial.path.display()))
    }

    fn beside(target: &Path) -> Result<Self> {
        let mut path = target.to_owned();
        path.as_mut_os_string().push(format!(".{}.partial", process::id()));
        let file = File::create_new(&path).with_context(|| format!("cannot create {}", target.display()))?;
        Ok(Self { target: target.to_owned(), path, file: Some(file) })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let file = self.file.as_mut().expect("a file is closed only to be renamed");
        file.write_all(bytes).with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Gives the files their own names. If that fails, they are kept under the names that they have.
    pub fn finish(mut files: Vec<Self>) -> Result<()> {
        // Windows does not rename an open file.
        files.iter_mut().for_each(|partial| partial.file = None);
        for Self { target, path, .. } in &files {
            let renamed = ensure_free(target).and_then(|()| Ok(fs::rename(path, target)?));
            renamed.with_context(|| format!("cannot rename {}, which is kept", path.display()))?;
        }
        Ok(())
    }
}

impl Drop for PartialFile {
    fn drop(&mut self) {
        if self.file.take().is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

pub fn ensure_free(path: &Path) -> Result<()> {
    ensure!(path.symlink_metadata().is_err(), "{} exists already, and is not overwritten", path.display());
    Ok(())
}
