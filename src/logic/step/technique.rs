//! The techniques by name, and what their steps can rate.

use crate::logic::step::scale::{Difficulty, Rating};

/// Declares each technique once: its name, and its lowest and highest rating in tenths.
macro_rules! techniques {
    ($($technique:ident $name:literal $least:literal $most:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Technique {
            $($technique,)*
        }

        impl Technique {
            /// From the easiest to the hardest. `technique as usize` is the index.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$technique),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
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
    FullHouse "full-house" 10 10,
    HiddenSingle "hidden-single" 12 15,
    DirectPointing "direct-pointing" 17 17,
    DirectClaiming "direct-claiming" 19 19,
    DirectHiddenPair "direct-hidden-pair" 20 20,
    NakedSingle "naked-single" 23 23,
    DirectHiddenTriple "direct-hidden-triple" 25 25,
    Pointing "pointing" 26 26,
    Claiming "claiming" 28 28,
    NakedPair "naked-pair" 30 30,
    XWing "x-wing" 32 32,
    HiddenPair "hidden-pair" 34 34,
    NakedTriple "naked-triple" 36 36,
    Swordfish "swordfish" 38 38,
    HiddenTriple "hidden-triple" 40 40,
    XyWing "xy-wing" 42 42,
    XyzWing "xyz-wing" 44 44,
    UniqueRectangle "unique-rectangle" 45 48,
    UniqueLoop "unique-loop" 46 53,
    NakedQuad "naked-quad" 50 50,
    Jellyfish "jellyfish" 52 52,
    HiddenQuad "hidden-quad" 54 54,
    BivalueGrave "bivalue-universal-grave" 56 62,
    AlignedPair "aligned-pair-exclusion" 62 62,
    XCycle "x-cycle" 65 70,
    YCycle "y-cycle" 65 72,
    XChain "x-chain" 66 71,
    MixedCycle "mixed-cycle" 70 77,
    ForcingChain "forcing-chain" 70 78,
    AlignedTriple "aligned-triple-exclusion" 75 75,
    Nishio "nishio" 75 84,
    MultipleChains "multiple-chains" 80 90,
    DynamicChains "dynamic-chains" 85 99,
    // No deduction, but a look at the solution. It rates what the next step would at least.
    Reveal "reveal" 90 90,
    // The rest are deep, and have no highest rating.
    DynamicPlus "dynamic-chains-plus" 90 255,
    NestedChains "nested-chains" 95 255,
    NestedMultiple "nested-multiple-chains" 100 255,
    NestedDynamic "nested-dynamic-chains" 105 255,
}

impl Technique {
    /// All but the deep ones.
    pub const USUAL: &[Self] = Self::ALL.split_at(Self::DynamicPlus as usize).0;

    /// Whether it is tried only on request.
    pub fn is_deep(self) -> bool {
        self as usize >= Self::USUAL.len()
    }

    /// The exact ratings that a puzzle can have when this is its hardest technique, and no deep one
    /// is tried.
    pub fn ratings(self) -> Difficulty {
        let only = |rating| Difficulty::between(rating, rating);
        match self {
            Self::HiddenSingle => only(self.least()) | only(self.most()),
            // Direct claiming is on the scale, but an easier technique always comes first.
            Self::DirectClaiming | Self::Reveal => Difficulty::NONE,
            _ if self.is_deep() => Difficulty::NONE,
            _ => Difficulty::between(self.least(), self.most()),
        }
    }

    /// Whether this can be the hardest technique of a puzzle of that difficulty.
    pub fn can_rate(self, difficulty: Difficulty) -> bool {
        self.ratings() & difficulty != Difficulty::NONE
    }
}
