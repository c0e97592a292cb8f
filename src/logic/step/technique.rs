//! The techniques by name, and what their steps can rate.

use crate::logic::step::scale::{Difficulty, Rating};

/// Declares each technique once: its name, its lowest and highest rating in tenths, and what it is.
macro_rules! techniques {
    ($($technique:ident $name:literal $least:literal $most:literal $summary:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Technique {
            $($technique,)*
        }

        impl Technique {
            /// The Explainer's from the easiest, and then those of players. `technique as usize` is the index.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$technique),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// What it is, in at most 44 columns.
            pub fn summary(self) -> &'static str {
                [$($summary),*][self as usize]
            }

            pub const fn least(self) -> Rating {
                Rating([$($least),*][self as usize])
            }

            pub fn most(self) -> Rating {
                Rating([$($most),*][self as usize])
            }
        }
    };
}

techniques! {
    FullHouse "full-house" 10 10 "the last empty cell of a unit",
    HiddenSingle "hidden-single" 12 15 "a digit's only place in a unit",
    DirectPointing "direct-pointing" 17 17 "pointing that leaves a hidden single",
    DirectClaiming "direct-claiming" 19 19 "claiming that leaves a hidden single",
    DirectHiddenPair "direct-hidden-pair" 20 20 "a hidden pair that leaves a hidden single",
    NakedSingle "naked-single" 23 23 "a cell's only candidate",
    DirectHiddenTriple "direct-hidden-triple" 25 25 "a hidden triple that leaves a hidden single",
    Pointing "pointing" 26 26 "a box has a digit on one line only",
    Claiming "claiming" 28 28 "a line has a digit in one box only",
    NakedPair "naked-pair" 30 30 "2 cells of a unit hold only 2 digits",
    XWing "x-wing" 32 32 "2 lines have a digit in 2 crossing lines",
    HiddenPair "hidden-pair" 34 34 "2 digits fit only 2 cells of a unit",
    NakedTriple "naked-triple" 36 36 "3 cells of a unit hold only 3 digits",
    Swordfish "swordfish" 38 38 "3 lines have a digit in 3 crossing lines",
    HiddenTriple "hidden-triple" 40 40 "3 digits fit only 3 cells of a unit",
    XyWing "xy-wing" 42 42 "a cell xy sees cells xz and yz: one is z",
    XyzWing "xyz-wing" 44 44 "a cell xyz sees cells xz and yz: one is z",
    UniqueRectangle "unique-rectangle" 45 48 "4 corners must not be left with 2 digits",
    UniqueLoop "unique-loop" 46 53 "a unique rectangle of 6 cells or more",
    NakedQuad "naked-quad" 50 50 "4 cells of a unit hold only 4 digits",
    Jellyfish "jellyfish" 52 52 "4 lines have a digit in 4 crossing lines",
    HiddenQuad "hidden-quad" 54 54 "4 digits fit only 4 cells of a unit",
    BivalueGrave "bivalue-universal-grave" 56 62 "not every cell can be left with 2 digits",
    AlignedPair "aligned-pair-exclusion" 62 62 "try every way to fill 2 cells",
    XCycle "x-cycle" 65 70 "a loop of links on one digit",
    YCycle "y-cycle" 65 72 "a loop of cells with 2 candidates",
    XChain "x-chain" 66 71 "a chain of links on one digit",
    MixedCycle "mixed-cycle" 70 77 "a loop of links of any kind",
    ForcingChain "forcing-chain" 70 78 "a chain from a guess to its opposite",
    AlignedTriple "aligned-triple-exclusion" 75 75 "try every way to fill 3 cells",
    Nishio "nishio" 75 84 "a guess leaves its digit no place in a unit",
    MultipleChains "multiple-chains" 80 90 "all options of a cell or a digit agree",
    DynamicChains "dynamic-chains" 85 99 "chains that use what they have ruled out",
    // No deduction, but a look at the solution. It rates what the next step would at least.
    Reveal "reveal" 90 90 "logic runs out: a digit of the solution",
    // These four are deep, and have no highest rating.
    DynamicPlus "dynamic-chains-plus" 90 255 "dynamic chains that use simple patterns",
    NestedChains "nested-chains" 95 255 "dynamic chains with chains inside",
    NestedMultiple "nested-multiple-chains" 100 255 "dynamic chains with multiple chains inside",
    NestedDynamic "nested-dynamic-chains" 105 255 "dynamic chains with dynamic chains inside",
    // The Explainer does not know the rest, so each has a fixed weight and rates no puzzle.
    Skyscraper "skyscraper" 40 40 "2 parallel links on a digit, with one base",
    TwoStringKite "two-string-kite" 41 41 "a row's and a column's link meet in a box",
    TurbotFish "turbot-fish" 42 42 "any other 2 joined links on one digit",
    EmptyRectangle "empty-rectangle" 42 42 "a link, and a box with the digit in a cross",
    WWing "w-wing" 44 44 "2 cells xy, joined by a link on x: one is y",
    RemotePairs "remote-pairs" 39 39 "a chain of cells with the same 2 digits",
    HiddenRectangle "hidden-rectangle" 48 48 "a unique rectangle hidden by other digits",
    FinnedXWing "finned-x-wing" 57 57 "an X-wing with extra places in one box",
    FinnedSwordfish "finned-swordfish" 59 59 "a swordfish with extra places in one box",
    FinnedJellyfish "finned-jellyfish" 61 61 "a jellyfish with extra places in one box",
    SueDeCoq "sue-de-coq" 63 63 "cells of a box and a line share out digits",
    XyChain "xy-chain" 67 67 "a chain of cells with 2 candidates",
    Aic "aic" 70 70 "a chain of strong and weak links in turn",
    GroupedAic "grouped-aic" 72 72 "such a chain through groups of cells",
    AlsXz "als-xz" 73 73 "2 linked sets of n cells with n + 1 digits",
    AlsXyWing "als-xy-wing" 74 74 "3 linked sets of n cells with n + 1 digits",
    AlsChain "als-chain" 75 75 "any other chain through such sets",
}

impl Technique {
    /// The Explainer's, without the deep ones.
    pub const USUAL: &[Self] = Self::ALL.split_at(Self::DynamicPlus as usize).0;

    /// Another name by which players ask for it.
    pub fn alias(self) -> Option<&'static str> {
        match self {
            Self::XyWing => Some("y-wing"),
            Self::BivalueGrave => Some("bug"),
            Self::TwoStringKite => Some("kite"),
            _ => None,
        }
    }

    /// Whether it is tried only on request.
    pub fn is_deep(self) -> bool {
        (Self::DynamicPlus..=Self::NestedDynamic).contains(&self)
    }

    pub fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle)
    }

    /// Whether it is a chain of a fixed shape, with a name of its own.
    pub fn is_short_chain(self) -> bool {
        (Self::Skyscraper..=Self::RemotePairs).contains(&self)
    }

    /// Whether it is a single, locked candidates or a subset.
    pub fn is_basic(self) -> bool {
        (self <= Self::HiddenTriple && !matches!(self, Self::XWing | Self::Swordfish))
            || matches!(self, Self::NakedQuad | Self::HiddenQuad)
    }

    /// The exact ratings that a puzzle can have when this is its hardest technique, and no deep one
    /// is tried.
    pub fn ratings(self) -> Difficulty {
        let only = |rating| Difficulty::between(rating, rating);
        match self {
            Self::HiddenSingle => only(self.least()) | only(self.most()),
            // Direct claiming is on the scale, but an easier technique always comes first.
            Self::DirectClaiming | Self::Reveal => Difficulty::NONE,
            _ if !Self::USUAL.contains(&self) => Difficulty::NONE,
            _ => Difficulty::between(self.least(), self.most()),
        }
    }

    /// Whether this can be the hardest technique of a puzzle of that difficulty.
    pub fn can_rate(self, difficulty: Difficulty) -> bool {
        self.ratings() & difficulty != Difficulty::NONE
    }
}
