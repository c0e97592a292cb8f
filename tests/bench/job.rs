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
    /// A player's steps, against the Explainer's
    Explain,
    /// Finding the canonical forms, against `dedupe`
    Dedupe,
    /// The minimal ones at one given out and one in, against gridchecker
    Neighbors,
    /// The same with two givens out
    NeighborsTwoOut,
}

const SOLVE: &str = "{sudoku} solve -j1 {in}";

impl Job {
    pub fn ours(self) -> &'static str {
        match self {
            Self::Solve | Self::Layouts | Self::Datasets => SOLVE,
            Self::Canonical | Self::Dedupe => "{sudoku} canonical -j1 {in}",
            Self::CanonicalSolved => "{sudoku} canonical -j1 {solved}",
            Self::Generate => "{sudoku} generate -j1 --seed 1 -n {n}",
            Self::Minimize => "{sudoku} minimize -j1 {solved}",
            Self::Rate => "{sudoku} rate -j1 {in}",
            Self::RateDeep => "{sudoku} rate -j1 --deep {in}",
            Self::Explain => "{sudoku} explain -j1 --format json {in}",
            Self::Neighbors => "{sudoku} neighbors -j1 --minimal {in}",
            Self::NeighborsTwoOut => "{sudoku} neighbors -j1 --minimal --remove 2 --format csv {in}",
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
            Self::Explain => &["{sudoku} explain -j1 --format json --steps explainer {in}"],
            Self::Dedupe => &["{sudoku} dedupe -j1 {in}"],
            Self::Neighbors => &["gridchecker --similar --minusandup 11"],
            Self::NeighborsTwoOut => &["gridchecker --similar --minusandup 21"],
        };
        peers.iter().copied().filter(|peer| peer.split(' ').next().is_some_and(is_installed)).collect()
    }

    /// How long our command should take. Slow peers would take minutes on a list made longer, and
    /// `dedupe` and gridchecker would skip the copies.
    pub fn seconds(self) -> f64 {
        match self {
            Self::Rate | Self::RateDeep | Self::Dedupe | Self::Neighbors | Self::NeighborsTwoOut => 0.0,
            _ => 0.2,
        }
    }
}

fn is_installed(program: &str) -> bool {
    let (path, file) = (env::var_os("PATH").unwrap_or_default(), [program, env::consts::EXE_SUFFIX].concat());
    program == "{sudoku}" || env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}
