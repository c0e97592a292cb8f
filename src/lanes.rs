//! A vector of 128 to 512 bits, each a lane of its own, and what can be computed in all lanes at
//! once. Nothing here knows about Sudoku.

#[cfg(target_arch = "x86_64")]
mod avx;
mod counting;
#[cfg(target_arch = "x86_64")]
mod full_width;
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    path = "lanes/neon.rs"
)]
mod portable;
#[cfg(test)]
mod tests;
pub mod transpose;
mod vector;

pub use counting::{Counter, Number};
pub use portable::Portable;
#[cfg(test)]
pub use tests::build_all;
pub(crate) use vector::kernel;
pub use vector::{Lanes, each, ones};

/// Something to be built for whichever vector type an [`InstructionSet`] stands for.
pub trait Build {
    type Output;
    fn build<L: Lanes>() -> Self::Output;
}

#[derive(Clone, Copy)]
pub enum InstructionSet {
    /// What every CPU of the target has, which on AArch64 includes NEON.
    Portable,
    Avx2,
    Avx512,
}

impl InstructionSet {
    /// The best that this CPU has, up to `self`.
    pub fn available(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 if avx::has_avx512() => Self::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 | Self::Avx2 if avx::has_avx2() => Self::Avx2,
            _ => Self::Portable,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx2+avx512",
        }
    }

    pub fn build<B: Build>(self) -> B::Output {
        match self.available() {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 if full_width::is_worthwhile() => B::build::<full_width::FullWidth>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => B::build::<avx::Avx<true>>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => B::build::<avx::Avx<false>>(),
            _ => B::build::<Portable>(),
        }
    }
}
