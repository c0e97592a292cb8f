//! Where the pictures of a run go. An SVG document holds just one, so they cannot share a stream.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::partial::PartialFile;

pub struct Pictures {
    /// Without a folder, the one picture goes to stdout.
    folder: Option<PathBuf>,
    answers: u64,
    /// It waits for the end of the run, when it is known to be the only one.
    only: Vec<u8>,
}

impl Pictures {
    pub fn if_wanted(is_svg: bool, folder: Option<PathBuf>) -> Result<Option<Self>> {
        ensure!(is_svg || folder.is_none(), "--out-dir needs --format svg");
        Ok(is_svg.then_some(Self { folder, answers: 0, only: Vec::new() }))
    }

    pub fn ensure_room(&self, answers: u64) -> Result<()> {
        ensure!(
            answers <= 1 || self.folder.is_some(),
            "--format svg draws one grid, and there are several; --out-dir DIR writes a file for each"
        );
        Ok(())
    }

    /// Each line is an answer. An empty one has no picture, but uses up its number.
    pub fn add(&mut self, lines: &[u8]) -> Result<()> {
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            self.answers += 1;
            self.ensure_room(self.answers)?;
            match &self.folder {
                _ if line == b"\n" => {}
                Some(folder) => create(folder, self.answers, line)?,
                None => self.only = line.to_vec(),
            }
        }
        Ok(())
    }

    /// What is left for stdout.
    pub fn finish(self) -> Vec<u8> {
        self.only
    }
}

fn create(folder: &Path, number: u64, picture: &[u8]) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let mut file = PartialFile::create(&folder.join(format!("{number:04}.svg")))?;
    file.write(picture)?;
    PartialFile::finish(vec![file])
}
