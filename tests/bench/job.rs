//! What each job times, and on how many puzzles.

use std::env;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Job {
    /// Against the portable path
    Solve,
    /// Solving one puzzle, against `cat`
    One,
    /// Solving a file, against a pipe
    Pipe,
    /// Every command on lines, CSV and JSON, from a file and a pipe, on one puzzle and many
    Commands,
    /// Solving bare lines, against reading other layouts
    Layouts,
    /// Solving, against `info` with its cheap fields and `shuffle`
    Datasets,
    /// Solving, against `show --format marks`
    Marks,
    /// Shuffling CSV, against the same with --keep-fields
    KeepFields,
    /// The depth of trial and error, against solving
    Depth,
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
const SKFR: &str = "skfr -i{stem}";
const SERATE: &str = "serate --threads=1 --input={in} --output={out}";

/// All that read puzzles, but for `coach`, which waits for a person.
const EVERY_COMMAND: &[&str] = &[
    SOLVE,
    "{sudoku} solve -j1 --append {in}",
    "{sudoku} solve -j1 --format csv {in}",
    "{sudoku} solve -j1 --format json {in}",
    "{sudoku} solve -j1 --format grid {in}",
    "{sudoku} check -j1 {in}",
    "{sudoku} count -j1 {in}",
    "{sudoku} verify -j1 --answers {solved} {in}",
    "{sudoku} rate -j1 {in}",
    "{sudoku} info -j1 {in}",
    "{sudoku} hint -j1 {in}",
    "{sudoku} explain -j1 {in}",
    "{sudoku} minimize -j1 {in}",
    "{sudoku} neighbors -j1 {in}",
    "{sudoku} show -j1 {in}",
    "{sudoku} show -j1 --format marks {in}",
    "{sudoku} show -j1 --format html {in}",
    "{sudoku} book -j1 {in}",
    "{sudoku} canonical -j1 {in}",
    "{sudoku} dedupe -j1 {in}",
    "{sudoku} split -j1 --out {out}:1 {in}",
    "{sudoku} shuffle -j1 {in}",
    "{sudoku} trace -j1 --limit 100 {in}",
];

/// What a job does unless an option says otherwise.
pub struct Settings {
    pub lists: &'static [&'static str],
    pub seed: u32,
    pub first: usize,
    pub seconds: f64,
    pub runs: usize,
}

impl Job {
    pub fn settings(self) -> Settings {
        let usual = Settings { lists: &["typical"], seed: 1, first: 20_000, seconds: 0.2, runs: 7 };
        // Slow peers would take minutes on a list made longer, and `dedupe` and gridchecker would
        // skip the copies.
        let once = |first| Settings { first, seconds: 0.0, ..usual };
        match self {
            Self::Solve => Settings { lists: &["easy", "typical"], ..usual },
            Self::One => Settings { runs: 501, ..once(1) },
            Self::Commands => Settings { seed: fastrand::u32(..), seconds: 0.02, runs: 3, ..usual },
            Self::Layouts => Settings { lists: &["easy"], seconds: 0.03, ..usual },
            Self::Marks | Self::KeepFields => Settings { seconds: 0.05, ..usual },
            Self::Explain => Settings { first: 1000, ..usual },
            Self::Rate | Self::RateDeep => once(2000),
            Self::Depth => once(20_000),
            Self::Dedupe => once(300_000),
            Self::Neighbors => once(40),
            Self::NeighborsTwoOut => once(5),
            _ => usual,
        }
    }

    /// Ours, then the peers that can be run here.
    pub fn commands(self) -> Vec<&'static str> {
        let commands: &[&str] = match self {
            Self::Solve => &[SOLVE, "{sudoku} solve -j1 --simd portable {in}"],
            Self::One => &["{sudoku} solve {in}", "cat {in}"],
            Self::Pipe => &[SOLVE, "cat {in} | {sudoku} solve -j1"],
            Self::Commands => EVERY_COMMAND,
            Self::Layouts => &[
                SOLVE,
                "{sudoku} solve -j1 {csv}",
                "{sudoku} verify -j1 {csv}",
                "{sudoku} solve -j1 {jsonl}",
                "{sudoku} solve -j1 {rows}",
                "{sudoku} solve -j1 {arrays}",
                "{sudoku} solve -j1 {keyed}",
                "{sudoku} solve -j1 {keyed-with-id}",
            ],
            Self::Datasets => &[
                SOLVE,
                "{sudoku} info -j1 --fields status,solution,clues {in}",
                "{sudoku} shuffle -j1 --seed 1 {in}",
            ],
            Self::Marks => &[SOLVE, "{sudoku} show -j1 --format marks {in}"],
            Self::KeepFields => {
                &["{sudoku} shuffle -j1 --seed 1 {csv}", "{sudoku} shuffle -j1 --seed 1 --keep-fields {csv}"]
            }
            Self::Depth => &["{sudoku} info -j1 --fields depth {in}", SOLVE],
            Self::Canonical => &["{sudoku} canonical -j1 {in}", SOLVE],
            Self::CanonicalSolved => &["{sudoku} canonical -j1 {solved}", SOLVE],
            Self::Generate => &[
                "{sudoku} generate -j1 --seed 1 -n {n}",
                "{sudoku} generate -j1 --simd portable --seed 1 -n {n}",
            ],
            Self::Minimize => {
                &["{sudoku} minimize -j1 {solved}", "{sudoku} minimize -j1 --simd portable {solved}"]
            }
            Self::Rate => &["{sudoku} rate -j1 {in}", SKFR, SERATE],
            Self::RateDeep => &["{sudoku} rate -j1 --deep {in}", SKFR, SERATE],
            Self::Explain => &[
                "{sudoku} explain -j1 --format json {in}",
                "{sudoku} explain -j1 --format json --steps explainer {in}",
            ],
            Self::Dedupe => &["{sudoku} canonical -j1 {in}", "{sudoku} dedupe -j1 {in}"],
            Self::Neighbors => {
                &["{sudoku} neighbors -j1 --minimal {in}", "gridchecker --similar --minusandup 11"]
            }
            Self::NeighborsTwoOut => &[
                "{sudoku} neighbors -j1 --minimal --remove 2 --format csv {in}",
                "gridchecker --similar --minusandup 21",
            ],
        };
        let can_run = |command: &&str| command.split(' ').next().is_some_and(is_installed);
        commands.iter().copied().filter(can_run).collect()
    }
}

fn is_installed(program: &str) -> bool {
    let (path, file) = (env::var_os("PATH").unwrap_or_default(), [program, env::consts::EXE_SUFFIX].concat());
    program == "{sudoku}" || env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}
