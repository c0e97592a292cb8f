//! The random numbers behind `--seed`.
//!
//! A seed must give the same puzzles in every release, so nothing here may ever change its results.

use std::hash::{BuildHasher, RandomState};

/// A seed for a run that was given none. It is below 2^53, so that it survives JSON and other tools
/// that count in floating point.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

/// SplitMix64, by Steele, Lea and Flood: a counter, scrambled.
#[derive(Clone)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A stream of its own for each key. With one for each puzzle, it does not matter which thread
    /// makes a puzzle, or when.
    pub fn fork(&self, key: u64) -> Self {
        Self(Self(self.clone().next() ^ key).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Any number below `limit`, or 0 if there is none. For our small limits the bias is under 2^-57.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.next()) * limit as u128) >> 64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut random = Random::new(1_234_567);
        let known = [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
        assert_eq!(known.map(|_| random.next()), known);
    }

    #[test]
    fn forks_of_nearby_seeds_and_keys_share_no_numbers() {
        let forks = (0..50).flat_map(|seed| (0..50).map(move |key| Random::new(seed).fork(key)));
        let numbers: HashSet<u64> = forks.flat_map(|mut fork| [(); 20].map(|()| fork.next())).collect();
        assert_eq!(numbers.len(), 50 * 50 * 20);
    }

    #[test]
    fn every_order_of_a_shuffle_is_as_likely() {
        let (mut random, mut counts) = (Random::new(1), HashMap::new());
        for _ in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            random.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
