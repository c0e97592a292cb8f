//! Every operation against a version that takes one lane at a time, on each instruction set.

use std::array::from_fn;

use fastrand::Rng;

use super::transpose::{BITS, Packed, Transposer};
use super::vector::{SEGMENT, SegmentPair};
use super::*;

impl InstructionSet {
    pub const ALL: [Self; 3] = [Self::Portable, Self::Avx2, Self::Avx512];
}

/// Builds for every vector type that this CPU can run, worthwhile or not.
pub fn build_all<B: Build>() -> Vec<B::Output> {
    let narrow = [InstructionSet::Portable, InstructionSet::Avx2].map(InstructionSet::build::<B>).into_iter();
    #[cfg(target_arch = "x86_64")]
    if avx::has_avx512() {
        return narrow.chain([B::build::<avx::Avx<true>>(), B::build::<full_width::FullWidth>()]).collect();
    }
    narrow.collect()
}

/// A test whose body runs for every vector type `L` that this CPU can run.
macro_rules! lanes_test {
    (fn $name:ident<$lanes:ident>($rng:ident) $body:block) => {
        #[test]
        fn $name() {
            struct Test;
            impl Build for Test {
                type Output = ();
                fn build<$lanes: Lanes>() {
                    let $rng = &mut Rng::with_seed(1);
                    for _ in 0..8 $body
                }
            }
            build_all::<Test>();
        }
    };
}

fn random<L: Lanes>(rng: &mut Rng) -> L {
    L::from_words(|_| rng.u64(..))
}

fn is_set<L: Lanes>(vector: L, lane: usize) -> bool {
    vector.words().nth(lane / 64).unwrap() >> (lane % 64) & 1 == 1
}

fn value<L: Lanes, const N: usize>(number: Number<L, N>, lane: usize) -> usize {
    (0..N).map(|bit| usize::from(is_set(number.0[bit], lane)) << bit).sum()
}

#[track_caller]
fn assert_lanes<L: Lanes>(vector: L, expected: impl Fn(usize) -> bool) {
    (0..L::COUNT).for_each(|lane| assert_eq!(is_set(vector, lane), expected(lane), "lane {lane}"));
}

#[track_caller]
fn assert_values<L: Lanes, const N: usize>(number: Number<L, N>, expected: impl Fn(usize) -> usize) {
    (0..L::COUNT).for_each(|lane| assert_eq!(value(number, lane), expected(lane), "lane {lane}"));
}

lanes_test! {
    fn bit_operators_work_lane_by_lane<L>(rng) {
        let [a, b, c]: [L; 3] = each(|_| random(rng));
        assert_lanes(L::NONE, |_| false);
        assert_lanes(L::ALL, |_| true);
        assert_lanes(L::kernel(|| !a), |lane| !is_set(a, lane));
        assert_lanes(a & b, |lane| is_set(a, lane) & is_set(b, lane));
        assert_lanes(a | b, |lane| is_set(a, lane) | is_set(b, lane));
        assert_lanes(a ^ b, |lane| is_set(a, lane) ^ is_set(b, lane));
        assert_lanes(a.select(b, c), |lane| is_set(if is_set(a, lane) { b } else { c }, lane));
        assert_lanes(a.unless_both(b, c), |lane| is_set(a, lane) && !is_set(b & c, lane));
    }
}

lanes_test! {
    fn lanes_are_counted_and_listed<L>(rng) {
        let vector: L = random(rng);
        let expected: Vec<_> = (0..L::COUNT).filter(|&lane| is_set(vector, lane)).collect();
        let mut listed = Vec::new();
        vector.for_each(|lane| listed.push(lane));
        assert_eq!(listed, expected);
        assert_eq!(vector.count(), expected.len());
        assert_eq!((vector & !L::first(70)).lowest(), expected.iter().copied().find(|&lane| lane >= 70));
        assert_lanes(vector.filter(|lane| lane % 3 == 0), |lane| is_set(vector, lane) && lane % 3 == 0);
        (0..=L::COUNT).for_each(|count| assert_lanes(L::first(count), |lane| lane < count));
    }
}

lanes_test! {
    fn words_shift_on_their_own<L>(rng) {
        let vector: L = random(rng);
        for bits in 0..64 {
            assert!(vector.shift_up(bits).words().eq(vector.words().map(|word| word << bits)));
            assert!(vector.shift_down(bits).words().eq(vector.words().map(|word| word >> bits)));
        }
    }
}

lanes_test! {
    fn segments_are_gathered_and_scattered<L>(rng) {
        let pairs: Vec<SegmentPair> = (0..L::COUNT / SEGMENT).map(|_| from_fn(|_| rng.u8(..))).collect();
        let vectors = L::gather(|segment| pairs[segment]);
        for (index, &vector) in vectors.iter().enumerate() {
            let byte = |lane: usize| pairs[lane / SEGMENT][16 * index + lane % SEGMENT / 8];
            assert_lanes(vector, |lane| byte(lane) >> (lane % 8) & 1 == 1);
        }
        let mut scattered = vec![[0; 32]; pairs.len()];
        L::scatter(vectors, |segment, pair| scattered[segment] = pair);
        assert_eq!(scattered, pairs);
    }
}

lanes_test! {
    fn bytes_transpose_within_each_segment<L>(rng) {
        let rows: [L; 16] = each(|_| random(rng));
        for (column, &transposed) in L::transpose_bytes(rows).iter().enumerate() {
            assert_lanes(transposed, |lane| {
                is_set(rows[lane % SEGMENT / 8], lane / SEGMENT * SEGMENT + 8 * column + lane % 8)
            });
        }
    }
}

lanes_test! {
    fn the_transpose_gives_each_bit_a_plane_and_back<L>(rng) {
        let packed: Vec<_> = (0..L::COUNT).map(|_| Packed(from_fn(|_| rng.u8(..)))).collect();
        let mut transposer = Transposer::new();
        transposer.packed = packed.clone();
        let mut planes = [L::NONE; BITS];
        transposer.load(&mut planes, L::ALL);
        for (bit, &plane) in planes.iter().enumerate() {
            assert_lanes(plane, |lane| packed[lane].0[bit / 8] >> (bit % 8) & 1 == 1);
        }
        let cleared: L = random(rng);
        transposer.packed.fill(Packed::ZERO);
        transposer.load(&mut planes, cleared);
        transposer.unload(&planes);
        for (lane, back) in transposer.packed.iter().enumerate() {
            assert_eq!(back.0, if is_set(cleared, lane) { Packed::ZERO.0 } else { packed[lane].0 });
        }
    }
}

lanes_test! {
    fn tallies_and_counts_agree_with_counting<L>(rng) {
        let items: [L; 9] = each(|_| random(rng));
        let count = |items: &[L], lane| items.iter().filter(|&&item| is_set(item, lane)).count();
        let counter = Counter::<L, 4>::of(&items);
        (1..=4).for_each(|least| assert_lanes(counter.at_least(least), |lane| count(&items, lane) >= least));
        assert_values(Number::count_three(each(|index| items[index])), |lane| count(&items[..3], lane));
        assert_values(Number::count_nine(items), |lane| count(&items, lane));
        assert_lanes(L::any(items), |lane| count(&items, lane) > 0);
        let counter = Counter::of_nine(items);
        (1..=2).for_each(|least| assert_lanes(counter.at_least(least), |lane| count(&items, lane) >= least));
        let mut firsts = items;
        L::keep_first(&mut firsts);
        for (index, first) in firsts.into_iter().enumerate() {
            assert_lanes(first, |lane| items.iter().position(|&item| is_set(item, lane)) == Some(index));
        }
    }
}

lanes_test! {
    fn numbers_add_and_compare<L>(rng) {
        let [a, b] = from_fn(|_| Number::<L, 4>(each(|_| random(rng))));
        assert_values(a.plus::<4, 5>(b), |lane| value(a, lane) + value(b, lane));
        (0..16).for_each(|other| assert_lanes(a.equals(other), |lane| value(a, lane) == other));
        let mut greatest = a;
        assert_lanes(greatest.raise_to(b), |lane| value(b, lane) > value(a, lane));
        assert_values(greatest, |lane| value(a, lane).max(value(b, lane)));
    }
}

#[test]
fn ones_lists_the_bits_in_order() {
    assert_eq!(ones(0).count(), 0);
    assert_eq!(ones(1 << 63 | 0b1001).collect::<Vec<_>>(), [0, 3, 63]);
}
