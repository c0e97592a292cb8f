//! The search for n members that have only n options between them.

use crate::logic::position::{Member, Set};
use crate::logic::step::Step;

/// Some members, and all the options that they have between them.
#[derive(Clone, Copy)]
pub struct LockedSet<M: Member, O: Member> {
    pub members: Set<M>,
    pub options: Set<O>,
}

impl<M: Member, O: Member> LockedSet<M, O> {
    /// Offers each lock of `N` members, of which there are nine, until one makes a step.
    pub fn find<const N: usize>(options: [Set<O>; 9], step: impl Fn(Self) -> Option<Step>) -> Option<Step>
    where
        M: Member<Bits = u16>,
        O: Member<Bits = u16>,
    {
        let supersets = options.map(|options| SUPERSETS[N - 2][usize::from(options.0) % 512]);
        // For all sets of N options at once: those that hold the options of one member, of two...
        let mut holding = [0; N];
        for sets in supersets {
            (1..N).rev().for_each(|count| holding[count] |= holding[count - 1] & sets);
            holding[0] |= sets;
        }
        if holding[N - 1] == 0 {
            return None;
        }
        let pool = Set::FULL.filter(|member: M| supersets[member.bit()] & holding[N - 1] != 0);
        let start = Self { members: Set::EMPTY, options: Set::EMPTY };
        start.grow(N, pool, N, &|member| options[member.bit()], &step)
    }

    /// Offers each way to add so many `more` members from the `pool` and have `size` options,
    /// until one makes a step. Each new member has several options.
    pub fn grow(
        self,
        more: usize,
        mut pool: Set<M>,
        size: usize,
        options: &impl Fn(M) -> Set<O>,
        step: &impl Fn(Self) -> Option<Step>,
    ) -> Option<Step> {
        if more == 0 {
            return if self.options.len() == size { step(self) } else { None };
        }
        while pool.len() >= more {
            let member = pool.pop()?;
            let grown = Self { members: self.members.with(member), options: self.options | options(member) };
            if options(member).has_several()
                && grown.options.len() <= size
                && let Some(step) = grown.grow(more - 1, pool, size, options, step)
            {
                return Some(step);
            }
        }
        None
    }
}

/// By size from 2, and by a set of several options: a bit for each set of that size which holds it.
static SUPERSETS: [[u128; 512]; 3] = {
    let (mut table, mut counts) = ([[0; 512]; 3], [0; 3]);
    let mut set = 0_usize;
    while set < 512 {
        if let size @ 2..=4 = set.count_ones() as usize {
            let mut part = set;
            while part != 0 {
                table[size - 2][part] |= (!part.is_power_of_two() as u128) << counts[size - 2];
                part = (part - 1) & set;
            }
            counts[size - 2] += 1;
        }
        set += 1;
    }
    table
};
