//! The commands that are timed when none are given.

use std::env;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Job {
    /// Against the portable path
    Solve,
    /// Solving bare lines, against reading other layouts
    Layouts,
    /// Solving, against `info` with its cheap fields and `shuffle`
    Datasets,
    /// Against solving the same puzzles
    Canonical,
    /// The forms of the solutions, against solving the puzzles
    CanonicalSolved,
    /// As many puzzles as the list has, against the portable path
    Generate,
    /// The solutions, against the portable path
    Minimize,
    /// Against skfr and serate
    Rate,
    /// With --deep, against the same
    RateDeep,
}

const SOLVE: &str = "{sudoku} solve -j1 {in}";

impl Job {
    pub fn ours(self) -> &'static str {
        match self {
            Self::Solve | Self::Layouts | Self::Datasets => SOLVE,
            Self::Canonical => "{sudoku} canonical -j1 {in}",
            Self::CanonicalSolved => "{sudoku} canonical -j1 {solved}",
            Self::Generate => "{sudoku} generate -j1 --seed 1 -n {n}",
            Self::Minimize => "{sudoku} minimize -j1 {solved}",
            Self::Rate => "{sudoku} rate -j1 {in}",
            Self::RateDeep => "{sudoku} rate -j1 --deep {in}",
        }
    }

    /// Those that can be run here.
    pub fn peers(self) -> Vec<&'static str> {
        let peers: &[&str] = match self {
            Self::Solve => &["{sudoku} solve -j1 --simd portable {in}"],
            Self::Layouts => &[
                "{sudoku} solve -j1 {csv}",
                "{sudoku} verify -j1 {csv}",
                "{sudoku} solve -j1 {jsonl}",
                "{sudoku} solve -j1 {arrays}",
                "{sudoku} solve -j1 {rows}",
            ],
            Self::Datasets => &[
                "{sudoku} info -j1 --fields status,solution,clues {in}",
                "{sudoku} shuffle -j1 --seed 1 {in}",
            ],
            Self::Canonical | Self::CanonicalSolved => &[SOLVE],
            Self::Generate => &["{sudoku} generate -j1 --simd portable --seed 1 -n {n}"],
            Self::Minimize => &["{sudoku} minimize -j1 --simd portable {solved}"],
            Self::Rate | Self::RateDeep => {
                &["skfr -i{stem}", "serate --threads=1 --input={in} --output={out}"]
            }
        };
        peers.iter().copied().filter(|peer| peer.split(' ').next().is_some_and(is_installed)).collect()
    }

    /// How long our command should take. The other raters would take minutes on a list made longer.
    pub fn seconds(self) -> f64 {
        if matches!(self, Self::Rate | Self::RateDeep) { 0.0 } else { 0.2 }
    }
}

fn is_installed(program: &str) -> bool {
    let (path, file) = (env::var_os("PATH").unwrap_or_default(), [program, env::consts::EXE_SUFFIX].concat());
    program == "{sudoku}" || env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}
