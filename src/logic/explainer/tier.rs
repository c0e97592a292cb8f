//! The kinds of trial, by the rules that each may use when its singles run out.

use crate::logic::step::Technique;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rule {
    Locked,
    HiddenPairs,
    NakedPairs,
    XWings,
    /// Single chains and cycles.
    Chains,
    MultipleChains,
    /// Dynamic chains whose own trials are of that tier.
    DynamicChains(&'static Tier),
}

impl Rule {
    /// Whether it takes longer than to look up what it found before.
    pub fn is_slow(self) -> bool {
        matches!(self, Self::Chains | Self::MultipleChains | Self::DynamicChains(_))
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct Tier {
    /// The technique of the tier's steps.
    pub technique: Technique,
    /// In the order in which they are tried.
    pub rules: &'static [Rule],
}

/// The deep tiers. Each is tried only when all before it find nothing.
pub const TIERS: [&Tier; 7] = {
    use Rule::{Chains, DynamicChains, HiddenPairs, Locked, MultipleChains, NakedPairs, XWings};

    macro_rules! patterns_and {
        ($technique:ident $(, $rule:expr)*) => {
            &Tier { technique: Technique::$technique, rules: &[Locked, HiddenPairs, NakedPairs, XWings $(, $rule)*] }
        };
    }
    const PLAIN: &Tier = &Tier { technique: Technique::DynamicChains, rules: &[] };
    const PLUS: &Tier = patterns_and!(DynamicPlus);
    const CHAINS: &Tier = patterns_and!(NestedChains, Chains);
    const MULTIPLE: &Tier = patterns_and!(NestedMultiple, Chains, MultipleChains);
    [
        PLUS,
        CHAINS,
        MULTIPLE,
        patterns_and!(NestedDynamic, DynamicChains(PLAIN)),
        patterns_and!(NestedDynamic, DynamicChains(PLUS)),
        patterns_and!(NestedDynamic, DynamicChains(CHAINS)),
        patterns_and!(NestedDynamic, DynamicChains(MULTIPLE)),
    ]
};
